"""Sample the scale of difficulty of each game, and write freecell/weights/difficulty.json.

The score counts the states of the searches, so run this after any change to them. It takes about a minute.
"""

from freecell._core import GAMES, Solver, sample_difficulty
from weight_files import write_weights

DEALS = 10_000
FINGERPRINT_DEALS = 5


def scale_of(game: str, deals: int) -> dict[str, list[int]]:
    """The fingerprint lets a test see that the searches have changed since."""
    fingerprint = sorted(set(sample_difficulty(Solver(), game, FINGERPRINT_DEALS)["efforts"]))
    return {"_fingerprint": fingerprint, **sample_difficulty(Solver(), game, deals)}


if __name__ == "__main__":
    scales = [{"_game": game, **scale_of(game, DEALS)} for game in GAMES]
    write_weights("difficulty", {"games": scales}, "tools/scale_difficulty.py")
