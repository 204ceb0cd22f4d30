"""One solver on one board: what it said, what that cost, and how it was judged."""

from dataclasses import dataclass

OURS = "freecell"
WRONG = "wrong"

_CLEAR_OF_NOISE = 3  # Standard errors.


@dataclass(slots=True)
class Trial:
    """docs/benchmarking.md describes the fields that a row shows."""

    text: str = ""
    seconds: float = 0.0  # A command's is the difference of two runs, and so may be below 0.
    noise: float = 0.0  # The standard error of that difference.
    startup: float | None = None
    memory: int | None = None
    limit: str | None = None
    reason: str | None = None
    states: int | None = None
    claims_optimal: bool = False
    verdict: str = "unknown"
    length: int | None = None
    card_moves: int | None = None
    decided: bool = False
    unconfirmed: bool = False

    def resolved_seconds(self) -> float | None:
        """Its time, unless the noise of starting a process hides it."""
        return self.seconds if self.seconds >= _CLEAR_OF_NOISE * self.noise else None

    def refute(self, reason: str) -> None:
        self.verdict, self.reason, self.length, self.card_moves = WRONG, reason, None, None
