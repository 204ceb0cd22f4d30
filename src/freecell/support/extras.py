"""Optional libraries, imported when first needed."""

import importlib
from typing import Any

from freecell.errors import MissingExtraError


def require(module: str, extra: str, purpose: str) -> Any:
    """Import a module that comes with an extra, or say how to install it, or why it does not load."""
    library = module.partition(".")[0]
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
