"""The first release's pickles look for this here."""

from freecell.solver.result import Result  # noqa: F401
