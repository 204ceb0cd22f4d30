"""The commands of census/, on short lists of easy deals; and the lists that it holds."""

import json
import subprocess
import sys

import pytest

import freecell


@pytest.fixture
def census(checkout, tmp_path):
    """Runs a command for three cells, with parts of 40 deals."""
    (tmp_path / "undecided-3-cells.txt").write_text("".join(f"{deal}\n" for deal in range(71, 171)))

    def command(name, *words):
        code = f"import sys, run, {name}; run.PART = 40; sys.exit({name}.main())"
        line = [sys.executable, "-c", code, tmp_path, "--cells", 3, "--census", tmp_path, "--jobs", 1, *words]
        return subprocess.run(list(map(str, line)), cwd=checkout / "census", capture_output=True, text=True)

    return command


def test_a_run_is_gathered_checked_and_never_passed_for_whole_before_it_is(census, tmp_path):
    work, won = tmp_path / "work", tmp_path / "won-3-cells.txt"
    expected = [
        result.deal for result in freecell.analyze("71-170", cells=3, jobs=1) if result.verdict == "solved"
    ]
    assert census("run", "--work", work).returncode == 0
    assert list(map(int, won.read_text().split())) == expected
    assert census("check").returncode == 0

    (work / "3-cells-02.csv").unlink()
    assert "40 of 100 searched" in census("run", "--work", work, "--gather").stdout
    assert not won.exists()
    assert (tmp_path / "won-3-cells.partial.txt").read_text().split() == [
        str(n) for n in expected if n <= 110
    ]

    assert "finished 3-cells-02.csv" in census("run", "--work", work).stdout
    (lost,) = set(range(71, 171)) - set(expected)
    won.write_text("\n".join(map(str, [lost, *expected[1:]])))
    checked = census("check")
    assert checked.returncode == 1
    assert f"{lost} has another verdict" in checked.stdout
    assert f" {expected[0]} has another verdict" in checked.stdout


def test_the_lists_agree_with_their_summaries(checkout):
    for path in (checkout / "census").glob("summary-*.json"):
        summary, name = json.loads(path.read_text()), path.stem.removeprefix("summary-")
        ending = ".txt" if summary["searched"] == summary["listed"] else ".partial.txt"
        for kind in ("won", "unknown"):
            assert len(set(path.with_name(f"{kind}-{name}{ending}").read_text().split())) == summary[kind]
        assert summary["won"] + summary["lost"] + summary["unknown"] == summary["searched"]
