"""Optional libraries, imported when first needed."""

import importlib
from typing import Any

from freecell.errors import MissingExtraError


def require(module: str, extra: str, purpose: str) -> Any:
    """Import a module that comes with an extra, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"{purpose} needs {module.partition('.')[0]}: "
            f'run pip install ".[{extra}]" in your clone of freecell'
        ) from error
