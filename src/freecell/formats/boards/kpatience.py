"""KPatience's saved game: XML that lists each state as the cards that moved, from the deal on."""

import re
from xml.etree import ElementTree

from freecell.errors import BoardError
from freecell.formats.boards.sheet import Line, Sheet
from freecell.formats.boards.tokens import Scan
from freecell.support.text import quoted

_PILE = re.compile(r"(store|freecell|target)([0-9]{1,2})")


def kpatience_sheet(text: str, game: str | None) -> Sheet:
    """The position that the player saw. States after it are moves that were taken back."""
    piles: dict[tuple[str, int], list[str | None]] = {}
    for i, state in enumerate(_root(text).findall("state")):
        for move in state.findall("move"):
            _make(move, piles)
        if i == 0 and game is None and any(kind == "freecell" for kind, _ in piles):
            raise BoardError(
                "KPatience dealt cards to the cells, and its file does not name the rules; "
                "give --game eight-off, --game seahaven or --game forecell"
            )
        if state.get("current") == "true":
            break

    def each(kind: str) -> list[list[str | None]]:
        count = max((index + 1 for other, index in piles if other == kind), default=0)
        return [piles.get((kind, index), []) for index in range(count)]

    if any(len(cell) > 1 for cell in each("freecell")):
        raise BoardError("KPatience's saved game has two cards in one cell")
    columns = [Line(f"store{i}", cards) for i, cards in enumerate(each("store"))]
    sheet = Sheet.known(columns, has_counts=True)
    # The file names only the cells that have been used.
    if held := [cell[0] if cell else None for cell in each("freecell")]:
        while held and not held[-1]:
            held.pop()
        sheet.cells = Line("the cells", held)
    sheet.home = Line("the foundations", [card for cards in each("target") for card in cards])
    return sheet


def _root(text: str) -> ElementTree.Element:
    try:
        if "<!DOCTYPE" in text:  # It could define entities that expand without end.
            raise ElementTree.ParseError("it has a DOCTYPE")
        root = ElementTree.fromstring(text[text.index("<kpat-game") :])
    except (ElementTree.ParseError, ValueError) as fault:
        raise BoardError(f"KPatience's saved game is damaged: {str(fault).partition(':')[0]}") from None
    if (name := root.get("game-type", "freecell")) != "freecell":
        raise BoardError(f"this is KPatience's saved game of {quoted(name)}, not of FreeCell")
    return root


def _make(move: ElementTree.Element, piles: dict[tuple[str, int], list[str | None]]) -> None:
    name, position = _PILE.fullmatch(move.get("pile", "")), move.get("position", "")
    if not name or not re.fullmatch("[0-9]{1,3}", position):
        raise BoardError(f"KPatience's saved game has a bad move, to the pile {quoted(move.get('pile', ''))}")
    target = piles.setdefault((name[1], int(name[2])), [])
    for index, element in enumerate(move.findall("card"), int(position)):
        words = f"{element.get('rank')} of {element.get('suit')}"
        cards = Scan(words).cards
        if len(cards) != 1:
            raise BoardError(f"KPatience's saved game has {quoted(words)}, which is not a card")
        for pile in piles.values():
            if cards[0] in pile:
                pile.remove(cards[0])
        target.insert(index, cards[0])
