"""KPatience's saved game: XML that lists each state as the cards that moved, from the deal on.

The file calls all of its variants "freecell" and stores no rules, so only the deal and the moves can tell.
"""

import re
from xml.etree import ElementTree

from freecell._core import describe_rules
from freecell.errors import BoardError
from freecell.formats.boards.sheet import Line, Sheet
from freecell.formats.boards.tokens import Scan
from freecell.formats.cards import builds_on
from freecell.support.text import quoted

_PILE = re.compile(r"(store|freecell|target)([0-9]{1,2})")
_GAMES_BY_CELLS_DEALT = {0: ["freecell", "bakers"], 2: ["seahaven"], 4: ["eight-off", "forecell"]}

_Piles = dict[tuple[str, int], list[str]]
_Laid = tuple[str, str | None]  # A card that was moved to a column, and the card that it then lay on.


def kpatience_sheet(text: str, game: str | None) -> Sheet:
    """The position that the player saw. States after it are moves that were taken back."""
    piles: _Piles = {}
    laid: dict[_Laid, None] = {}
    sheet, cells_dealt = None, 0
    for i, state in enumerate(_root(text).findall("state")):
        moved = {card for move in state.findall("move") for card in _make(move, piles)}
        if i == 0:
            cells_dealt = sum(map(len, _each(piles, "freecell")))
        else:
            for column in _each(piles, "store"):
                laid |= {
                    pair: None for pair in zip(column, [None, *column], strict=False) if pair[0] in moved
                }
        if state.get("current") == "true" and not sheet:
            sheet = _sheet_of(piles)
    sheet = sheet or _sheet_of(piles)
    if game is None:
        sheet.game = _game_shown(list(laid), cells_dealt, len(_each(piles, "freecell")))
    elif fault := _forbidden(list(laid), game):
        raise BoardError(f"KPatience's saved game is not one of {game}: {fault}")
    return sheet


def _forbidden(laid: list[_Laid], game: str) -> str | None:
    """The first move that the game does not allow."""
    rules = describe_rules(game)
    for card, base in laid:
        if base and not builds_on(card, base, bool(rules["by_suit"])):
            return f"it lays {card} on {base}"
        if not base and rules["kings_only"] and card[0] != "K":
            return f"it moves {card} to an empty column"
    return None


def _game_shown(laid: list[_Laid], cells_dealt: int, cells_used: int) -> str:
    games = [game for game in _GAMES_BY_CELLS_DEALT.get(cells_dealt, []) if not _forbidden(laid, game)]
    if not games:
        raise BoardError("the moves of KPatience's saved game follow the rules of no game that we play")
    games = [game for game in games if cells_used <= describe_rules(game)["cells"]] or games
    if len(games) > 1:
        flags = " or ".join(f"--game {game}" for game in games)
        raise BoardError(
            f"KPatience's saved game does not name its rules, nor do its moves tell; give {flags}"
        )
    return games[0]


def _each(piles: _Piles, kind: str) -> list[list[str]]:
    count = max((index + 1 for other, index in piles if other == kind), default=0)
    return [piles.get((kind, index), []) for index in range(count)]


def _sheet_of(piles: _Piles) -> Sheet:
    if any(len(cell) > 1 for cell in _each(piles, "freecell")):
        raise BoardError("KPatience's saved game has two cards in one cell")
    columns = [Line(f"store{i}", [*cards]) for i, cards in enumerate(_each(piles, "store"))]
    sheet = Sheet(columns, has_counts=True)
    # The file names only the cells that have been used, so an empty one at the end says nothing.
    held = [cell[0] if cell else None for cell in _each(piles, "freecell")]
    while held and not held[-1]:
        held.pop()
    sheet.cells = Line("the cells", held)
    sheet.home = Line("the foundations", [card for cards in _each(piles, "target") for card in cards])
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
    target, moved = piles.setdefault((name[1], int(name[2])), []), []
    for index, element in enumerate(move.findall("card"), int(position)):
        words = f"{element.get('rank')} of {element.get('suit')}"
        cards = Scan(words).cards
        if len(cards) != 1:
            raise BoardError(f"KPatience's saved game has {quoted(words)}, which is not a card")
        for pile in piles.values():
            if cards[0] in pile:
                pile.remove(cards[0])
        target.insert(index, cards[0])
        moved += cards
    return moved
