import subprocess
import sys

import pytest

from freecell import MissingExtraError
from freecell.support.extras import require


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("raise ImportError('libx.so: failed to map segment from shared object')", "is memory short"),
        ("raise SystemError('error return without exception set')", "is memory short"),
        ("import a_module_that_it_needs", "No module named 'a_module_that_it_needs'"),
    ],
)
def test_a_library_that_fails_to_load_is_not_called_missing(tmp_path, monkeypatch, code, cause):
    (tmp_path / "fragile.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(MissingExtraError, match=f"installed but failed to load.*{cause}"):
        require("fragile", "extra", "this")


def test_a_missing_library():
    with pytest.raises(MissingExtraError, match=r'needs absent: run pip install "\.\[extra\]"'):
        require("absent.part", "extra", "this")


@pytest.mark.skipif(sys.platform != "linux", reason="others do not enforce the limit")
@pytest.mark.parametrize("megabytes", [100, 200])
def test_a_library_that_does_not_fit_is_one_line(tmp_path, megabytes):
    line = f"ulimit -v {megabytes}000; exec {sys.executable} -m freecell analyze 1 --out out.parquet"
    done = subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "limit on memory" in done.stderr
