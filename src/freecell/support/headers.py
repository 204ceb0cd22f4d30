"""Where the package keeps its C headers."""

import os


def get_include() -> str:
    """The folder of `freecell.h`, for a C compiler's search path."""
    return os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "include")
