"""Checks that the cards are one whole deck, and works out which are home."""

from collections.abc import Iterable

from freecell.errors import BoardError
from freecell.formats.boards.sheet import Line, Sheet
from freecell.formats.cards import DECK, RANKS, SUITS, home_cards, rank_of


def check_deck(sheet: Sheet) -> None:
    places: dict[str, Line] = {}
    repeats: list[tuple[str, Line]] = []
    for line in sheet.lines_in_play():
        for card in line.cards:
            if card in places:
                repeats.append((card, line))
            places.setdefault(card, line)
    if not places and not (sheet.home and sheet.home.cards):
        raise BoardError("the board is empty: no cards were found")

    # A card that is absent because it was typed as another must not be taken to have gone home.
    may_infer = sheet.home is None and len(places) + len(repeats) < len(DECK)
    foundations = inferred_foundations(places) if may_infer else _stated(sheet.home)
    home = {card for suit, count in foundations.items() for card in home_cards(suit, count)}
    missing = [card for card in DECK if card not in places and card not in home]

    if repeats:
        card, line = repeats[0]
        times = 1 + sum(repeat == card for repeat, _ in repeats)
        raise BoardError(
            f"{line.where}: {card} appears {'twice' if times == 2 else f'{times} times'}"
            + (f", and {_are_missing(missing)}" if missing else "")
            + (f" (the first {card} is at {places[card].where})" if places[card].where != line.where else "")
        )
    for card, line in places.items():
        if card in home and sheet.home:
            raise BoardError(f"{line.where}: {card} is in play, but {sheet.home.where} says that it is home")
    for line in sheet.skipped:
        for card in line.cards:
            if card in missing or (may_infer and card in home):
                raise BoardError(
                    f"{line.where}: {card} stands among words that are not cards, and is nowhere else; "
                    "remove the words, or begin a remark with #"
                )
    if missing:
        raise BoardError(_short_line(sheet, len(missing)) + _are_missing(missing))


def _stated(line: Line | None) -> dict[str, int]:
    foundations = dict.fromkeys(SUITS, 0)
    for suit in SUITS:
        ranks = sorted(rank_of(card) for card in line.cards if card[1] == suit) if line else []
        # A foundation is given by its top card, or by all of its cards.
        if line and len(ranks) > 1 and ranks != list(range(1, len(ranks) + 1)):
            cards = " and ".join(RANKS[rank - 1] + suit for rank in ranks[-2:])
            raise BoardError(f"{line.where}: one foundation has two top cards, {cards}")
        foundations[suit] = max(ranks, default=0)
    return foundations


def inferred_foundations(in_play: Iterable[str]) -> dict[str, int]:
    """Each suit is home up to its lowest card in play."""
    counts = dict.fromkeys(SUITS, len(RANKS))
    for card in in_play:
        counts[card[1]] = min(counts[card[1]], rank_of(card) - 1)
    return counts


def _are_missing(cards: list[str]) -> str:
    if len(cards) == 1:
        return f"{cards[0]} is missing"
    names = cards if len(cards) <= 8 else [*cards[:7], f"{len(cards) - 7} more"]
    return f"{', '.join(names[:-1])} and {names[-1]} are missing"


def _short_line(sheet: Sheet, missing: int) -> str:
    """Where a card was left out of a fresh deal, whose lines never grow longer: the line before a rise."""
    lines = sheet.lines
    lengths = [len(line.cards) for line in lines]
    rises = [i for i in range(len(lines) - 1) if lengths[i] < lengths[i + 1]]
    if missing == len(rises) == 1 and sum(lengths) == len(DECK) - 1 and len(set(lengths)) <= 3:
        return f"{lines[rises[0]].where} looks one card short: "
    return ""
