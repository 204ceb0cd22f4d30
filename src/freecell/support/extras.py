"""Optional libraries, imported when first needed."""

from __future__ import annotations

import importlib
import sys

from freecell.errors import MissingExtraError
from freecell.support.records import Any
from freecell.support.system import address_space_limit, python_command

_TRIAL_SECONDS = 60
_SPARE_BYTES = 48 << 20  # What a trial holds, in place of this program and its work.


def require(module: str, extra: str, purpose: str) -> Any:
    """Import a module that comes with an extra, or say how to install it, or why it does not load."""
    library = module.partition(".")[0]
    if library not in sys.modules and (limit := address_space_limit()) and _fails_to_load(module):
        cause = f"failed to load within the limit on memory (ulimit -v) of {limit // 10**6:,} MB"
        raise MissingExtraError(f"{purpose} needs {library}, which is installed but {cause}")
    try:
        return importlib.import_module(module)
    except MemoryError:
        raise
    except Exception as error:  # Short of memory, a library's own start-up may raise anything.
        if isinstance(error, ModuleNotFoundError) and (error.name or "").partition(".")[0] == library:
            advice = f'run pip install ".[{extra}]" in your clone of freecell'
            raise MissingExtraError(f"{purpose} needs {library}: {advice}") from error
        cause = [type(error).__name__, *str(error).strip().splitlines()][-1]
        hint = "; is memory short?" if "map segment" in cause or not isinstance(error, ImportError) else ""
        raise MissingExtraError(
            f"{purpose} needs {library}, which is installed but failed to load ({cause}){hint}"
        ) from error


def _fails_to_load(module: str) -> bool:
    """Short of memory, NumPy and PyArrow may end or hang the process as they load. So a child tries first."""
    import subprocess
    from importlib.util import find_spec

    if not sys.executable or getattr(sys, "frozen", False) or not find_spec(module.partition(".")[0]):
        return False
    spare = _SPARE_BYTES
    if module.startswith("pyarrow"):
        # It starts threads as it works. And it loads NumPy where it can, so a trial might pass without that.
        spare *= 3
        module = f"numpy, {module}" if find_spec("numpy") else module
    line = python_command(f"import mmap; spare = mmap.mmap(-1, {spare}); import {module}")
    try:
        subprocess.run(
            line, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TRIAL_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        return True
    return False
