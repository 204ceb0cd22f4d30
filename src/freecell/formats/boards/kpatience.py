"""KPatience's saved game: XML that lists each state as the cards that moved, from the deal on.

The file calls all of its variants "freecell" and stores no rules. Only presets deal cards to the cells, and
the moves can tell those apart. Any other game may be a custom one, whose count of cells no move can show.
"""

import re
from collections.abc import Iterable
from itertools import chain
from xml.etree import ElementTree

from freecell.errors import BoardError
from freecell.formats.boards.placing import Given
from freecell.formats.boards.sheet import Line, Sheet
from freecell.formats.boards.tokens import scan
from freecell.formats.cards import builds_on
from freecell.support.text import quoted

_PILE = re.compile(r"(store|freecell|target)([0-9]{1,2})")
_PRESETS_BY_CELLS_DEALT = {2: ["seahaven"], 4: ["eight-off", "forecell"]}

_Piles = dict[str, list[list[str]]]  # By KPatience's name for their kind, up to the last that was used.
_Laid = tuple[str, str | None]  # A card that was moved to a column, and the card that it then lay on.


def kpatience_sheet(text: str, given: Given) -> Sheet:
    """The position that the player saw. States after it are moves that were taken back."""
    piles: _Piles = {"store": [], "freecell": [], "target": []}
    laid: dict[_Laid, None] = {}
    sheet, cells_dealt = None, 0
    for i, state in enumerate(_root(text).findall("state")):
        moved = {card for move in state.findall("move") for card in _make(move, piles)}
        if i == 0:
            cells_dealt = sum(map(len, piles["freecell"]))
        else:
            pairs = (pair for pile in piles["store"] for pair in zip(pile, [None, *pile], strict=False))
            laid |= {pair: None for pair in pairs if pair[0] in moved}
        if state.get("current") == "true" and not sheet:
            sheet = _sheet_of(piles)
    sheet = sheet or _sheet_of(piles)
    games = [given.game] if given.game else _PRESETS_BY_CELLS_DEALT.get(cells_dealt, ["freecell", "bakers"])
    faults = {game: _fault(laid, piles, given._replace(game=game)) for game in games}
    if all(faults.values()):
        causes = ", nor of ".join(f"{game}: {fault}" for game, fault in faults.items())
        raise BoardError(f"KPatience's saved game is not one of {causes}")
    games = [game for game in games if not faults[game]]
    if len(games) > 1 or not (given.game or cells_dealt in _PRESETS_BY_CELLS_DEALT):
        flags = " or ".join(f"--game {game}" for game in games)
        raise BoardError(
            f"KPatience's saved game does not show its rules; give {flags}, with --cells for a custom game"
        )
    sheet.game = games[0]
    return sheet


def _fault(laid: Iterable[_Laid], piles: _Piles, given: Given) -> str | None:
    """Something in the moves that the rules do not allow."""
    rules, cells = given.rules(), len(piles["freecell"])
    for card, base in laid:
        if base and not builds_on(card, base, bool(rules["by_suit"])):
            return f"it lays {card} on {base}"
        if not base and rules["kings_only"] and card[0] != "K":
            return f"it moves {card} to an empty column"
    return f"it uses {cells} cells (see --cells)" if given.cells is None and cells > rules["cells"] else None


def _sheet_of(piles: _Piles) -> Sheet:
    if any(len(cell) > 1 for cell in piles["freecell"]):
        raise BoardError("KPatience's saved game has two cards in one cell")
    sheet = Sheet([Line(f"store{i}", [*cards]) for i, cards in enumerate(piles["store"])])
    # The file names only the cells that have been used, so an empty one at the end says nothing.
    held = [cell[0] if cell else None for cell in piles["freecell"]]
    while held and not held[-1]:
        held.pop()
    sheet.cells = Line("the cells", held)
    sheet.home = Line("the foundations", [card for cards in piles["target"] for card in cards])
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


def _make(move: ElementTree.Element, piles: _Piles) -> list[str]:
    """Make a move, and return its cards."""
    name, position = _PILE.fullmatch(move.get("pile", "")), move.get("position", "")
    if not name or not re.fullmatch("[0-9]{1,3}", position):
        raise BoardError(f"KPatience's saved game has a bad move, to the pile {quoted(move.get('pile', ''))}")
    kind, number, moved = piles[name[1]], int(name[2]), []
    kind += [[] for _ in range(len(kind), number + 1)]
    for index, element in enumerate(move.findall("card"), int(position)):
        words = f"{element.get('rank')} of {element.get('suit')}"
        cards = scan("", words).cards
        if len(cards) != 1:
            raise BoardError(f"KPatience's saved game has {quoted(words)}, which is not a card")
        for pile in chain(*piles.values()):
            if cards[0] in pile:
                pile.remove(cards[0])
        kind[number].insert(index, cards[0])
        moved += cards
    return moved
