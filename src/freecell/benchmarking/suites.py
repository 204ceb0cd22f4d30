"""Named benchmarks, so that two people can quote the same figure. A suite never changes once released."""

from typing import Any

from freecell.errors import InputError
from freecell.support.text import quoted

# Each is keywords of `benchmark`.
SUITES: dict[str, dict[str, Any]] = {
    "classic": {"deals": "1-32000", "timeout": 10},
    "few-cells": {"deals": "1-1000", "cells": 2, "timeout": 10},
    "lost": {"deals": "1-2000", "cells": 0, "timeout": 10},
    "short": {"deals": "1-1000", "short": True, "timeout": 10},
    "shortest": {"deals": "1-100", "optimal": True, "timeout": 60},
}
_MEMORY = "4GB"


def with_suite(name: str | None, options: dict[str, Any]) -> dict[str, Any]:
    """The options that a suite fixes. Any that the caller has set would make it another benchmark."""
    if name is None:
        return options
    if name not in SUITES:
        raise InputError(f"there is no suite {quoted(str(name))}; they are {', '.join(SUITES)}")
    if given := [key for key, value in options.items() if value is not None and value is not False]:
        raise InputError(f"a suite fixes the deals, rules, goal and limits: leave out {given[0]}")
    return options | SUITES[name] | {"max_memory": _MEMORY}
