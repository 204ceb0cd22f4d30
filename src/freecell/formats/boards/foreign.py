"""Says what a text seems to be, once it has failed to be a board."""

import re

from freecell.support.text import encoding_of

_SAMPLE = 20_000  # Characters, which is ample to tell.
_WRITE_CARDS = "write each card with its rank and its suit, as in AH or 10S"


def what_it_seems(source: str | bytes) -> str | None:
    text = (
        source[:_SAMPLE]
        if isinstance(source, str)
        else source[:_SAMPLE].decode(encoding_of(source), "replace")
    )
    words = re.findall(r"[\w♣♦♥♠♧♢♡♤❤]+", text.upper())

    def mostly(pattern: str) -> bool:
        found = sum(bool(re.fullmatch(pattern, word)) for word in words)
        return 12 <= found <= 300 and 4 * found > 3 * len(words)

    if not isinstance(source, str) and re.match(rb"(?s)(?:\x80.{1,16}|[SUVX].{0,4})PySol", source):
        return "this is a saved game of PySolFC, a pickle, which is unsafe to open; export its layout as text"
    if not isinstance(source, str) and source.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
        return "this is a picture, not text; type its cards, a column a line"
    if re.search(r"<dealer\b", text):
        return "this is KPatience's old form of saved game; open it in KPatience and save it again"
    if len(re.findall(r"H-\w+ +C-\w+ +D-\w+ +S-\w+", text)) > 1 and "=" * 20 in text:
        return "this is fc-solve's output, with several positions; keep just one, or give it to verify"
    if number := re.fullmatch(r"(?:[A-Za-z]+ +){0,3}#?((?:ms)?[0-9]{1,20})", text.strip()):
        name = f"pysol:{number[1]}" if number[1].isdigit() and len(number[1]) > 10 else number[1]
        return f"this is the number of a deal, not its cards; give {name} itself as the board"
    if mostly("[0-9]{1,2}[CDHS]|[CDHS][0-9]{1,2}") and _counts_from_zero(words):
        return "the ranks seem to be counted from zero; write an ace as A or 1, and a king as K or 13"
    if mostly("1[0-3]|[0-9ATJQK]"):
        return f"the cards seem to have no suits; {_WRITE_CARDS}"
    if mostly("[0-4]?[0-9]|5[0-2]") and len(set(words)) > 40:
        return f"the cards seem to be numbered, which programs do in different orders; {_WRITE_CARDS}"
    if mostly("[1-8A-D][1-8A-DH](?:V[1-9A-D])?") and not any(word[-1] == "S" for word in words):
        return "this seems to be a solution, not a board; the board comes first"
    return None


def _counts_from_zero(words: list[str]) -> bool:
    ranks = {word.strip("CDHS") for word in words if re.fullmatch("[0-9]+[CDHS]|[CDHS][0-9]+", word)}
    return bool(ranks & {"0", "00"}) and "1" in {rank.lstrip("0") for rank in ranks} and "13" not in ranks
