"""Checks that the cards are one whole deck, and works out which are home."""

from collections.abc import Iterable
from itertools import zip_longest

from freecell.errors import BoardError
from freecell.formats.boards.heights import COLUMN_COUNTS, Switches, cards_dealt, cells_dealt, dealt_heights
from freecell.formats.boards.sheet import Line, Sheet
from freecell.formats.cards import DECK, RANKS, SUITS, home_cards, rank_of


def check_deck(sheet: Sheet, rules: Switches) -> None:
    deck, lines = DECK[: len(SUITS) * rules["ranks"]], sheet.lines_in_play()
    cards = [card for line in lines for card in line.cards]
    places = {card: line.where for line in lines for card in line.cards}
    if not places and not (sheet.home and sheet.home.cards):
        raise BoardError("the board is empty: no cards were found")

    # A card that is absent because it was typed as another must not be taken to have gone home.
    may_infer = sheet.home is None and len(cards) < len(deck)
    tops = inferred_tops(lines, rules["ranks"]) if may_infer else _stated_tops(sheet.home)
    home = [card for top in tops for card in home_cards(top[1], rank_of(top))]
    found = {*places, *home}
    missing = [card for card in deck if card not in found]

    if beyond := found.difference(deck):
        raise BoardError(f"{max(beyond, key=DECK.index)} is not in a deck of {rules['ranks']} ranks")
    if len(cards) > len(places):
        card = next(card for i, card in enumerate(cards) if card in cards[:i])
        first, second, *_ = (line.where for line in lines for each in line.cards if each == card)
        lack = f", and {_are_missing(missing)}" if missing else ""
        raise BoardError(f"{second}: {card} appears twice{lack} (the first is at {first})")
    for card in home:
        if card in places and sheet.home:
            raise BoardError(
                f"{places[card]}: {card} is in play, but {sheet.home.where} says that it is home"
            )
    for line in sheet.skipped:
        for card in line.cards:
            if card in missing or (may_infer and card in home):
                raise BoardError(
                    f"{line.where}: {card} stands among words that are not cards, and is nowhere else; "
                    "remove the words, or begin a remark with #"
                )
    if missing:
        ranks = max(map(rank_of, found))
        if len(found) == len(SUITS) * ranks:
            raise BoardError(f"every card above rank {ranks} is missing; for that deck, give --ranks {ranks}")
        raise BoardError(_short_line(sheet, len(missing)) + _are_missing(missing))
    if may_infer and 0 < len(home) <= 2 and _fits_in_opening(lines, rules | {"ranks": len(RANKS)}):
        raise BoardError(f"{_are_missing(home)}; if home, add the line 'Foundations: {' '.join(tops)}'")


def _stated_tops(line: Line | None) -> list[str]:
    """A foundation is given by its top card, or by all of its cards."""
    if line is None:
        return []
    tops = []
    for suit in SUITS:
        cards = sorted((card for card in line.cards if card[1] == suit), key=rank_of)
        if len(cards) > 1 and cards != home_cards(suit, len(cards)):
            raise BoardError(f"{line.where}: one foundation has two top cards, {cards[-2]} and {cards[-1]}")
        tops += cards[-1:]
    return tops


def inferred_tops(in_play: Iterable[Line | None], ranks: int) -> list[str]:
    """The top card of each foundation, if each suit is home up to its lowest card in play."""
    cards = {card for line in in_play if line for card in line.cards}
    counts = {suit: next((i for i in range(ranks) if RANKS[i] + suit in cards), ranks) for suit in SUITS}
    return [RANKS[count - 1] + suit for suit, count in counts.items() if count]


def _fits_in_opening(lines: list[Line], rules: Switches) -> bool:
    """Whether no line is longer than those of a fresh deal, written as columns, as rows or on one line."""
    cards, lengths = cards_dealt(rules), sorted((len(line.cards) for line in lines), reverse=True)
    shapes = [[cards]]
    for count in COLUMN_COUNTS:
        shapes += [dealt_heights(cards, count), [*[count] * (cards // count), cards % count]]
    for shape in shapes:
        dealt = sorted([*shape, cells_dealt(rules), rules["spares"]], reverse=True)
        if all(length <= most for length, most in zip_longest(lengths, dealt, fillvalue=0)):
            return True
    return False


def _are_missing(cards: list[str]) -> str:
    if len(cards) == 1:
        return f"{cards[0]} is missing"
    names = cards if len(cards) <= 8 else [*cards[:7], f"{len(cards) - 7} more"]
    return f"{', '.join(names[:-1])} and {names[-1]} are missing"


def _short_line(sheet: Sheet, missing: int) -> str:
    """Where a card was left out of a fresh deal, whose lines never grow longer: the line before a rise."""
    lengths = [len(line.cards) for line in sheet.lines]
    rises = [i for i in range(len(lengths) - 1) if lengths[i] < lengths[i + 1]]
    if missing == len(rises) == 1 and sum(lengths) == len(DECK) - 1 and len(set(lengths)) <= 3:
        return f"{sheet.lines[rises[0]].where} looks one card short: "
    return ""
