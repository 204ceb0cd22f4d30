"""The first release's pickles look for this here."""

from freecell._old_pickles import Options  # noqa: F401
