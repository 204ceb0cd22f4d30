"""A board as fc-solve's text, as a table on a terminal, and as a picture."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from freecell._core import Board
from freecell.formats.cards import (
    CELL_NAMES,
    COLUMN_NAMES,
    RANKS,
    SPARE_NAMES,
    SUIT_SYMBOLS,
    SUITS,
    face,
    is_red,
)

_SLOT = 5  # Characters from one column of the table to the next.
_RED_CARD, _BLACK_CARD, _FAINT, _PLAIN = "\x1b[31;107m", "\x1b[30;107m", "\x1b[2m", "\x1b[0m"

_CARD_WIDTH, _CARD_HEIGHT, _GAP, _FAN = 46, 62, 8, 21


def board_text(board: Board) -> str:
    """fc-solve's format: one column a line, with the exposed card last."""
    home = board.foundations
    lines = [
        ["Foundations:", *(f"{suit}-{('0' + RANKS)[home[suit]]}" for suit in "HCDS")],
        ["Freecells:", *(card or "-" for card in board.cells)],
    ]
    if board.spares:
        lines.append(["Spares:", *(card or "-" for card in board.spares)])
    lines += [[":", *column] for column in board.columns]
    return "\n".join(" ".join(line) for line in lines)


def _home_tops(board: Board) -> list[str | None]:
    home = board.foundations
    return [RANKS[home[suit] - 1] + suit if home[suit] else None for suit in SUITS]


def board_table(board: Board, *, symbols: bool = True, colour: bool = False) -> str:
    """The table as a player sees it, with each place under its name in the notation."""

    def paint(text: str, style: str) -> str:
        return style + text + _PLAIN if colour else text

    def names(labels: Iterable[str]) -> str:
        return "".join(paint(f"{label:>3} ", _FAINT) + " " for label in labels)

    def cards(row: Iterable[str | None], blank: str = "--") -> str:
        return "".join(
            paint(f"{face(card, symbols):>3} ", _RED_CARD if is_red(card) else _BLACK_CARD) + " "
            if card
            else f"{blank:>3}".ljust(_SLOT)
            for card in row
        )

    between = "  " if board.cells else ""
    legend = names(CELL_NAMES[: len(board.cells)]) + between + paint(" home".ljust(4 * _SLOT), _FAINT)
    top = cards(board.cells) + between + cards(_home_tops(board))
    if any(board.spares):
        legend += "  " + names(SPARE_NAMES)
        top += "  " + cards(board.spares)
    rows = list(zip_longest(*board.columns)) or [(None,) * len(board.columns)]
    lines = [legend, top, "", names(COLUMN_NAMES[: len(board.columns)]), cards(rows[0])]
    lines += [cards(row, blank="") for row in rows[1:]]
    return "\n".join(line.rstrip() for line in lines)


def _svg_slot(x: int, y: int, label: str) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="5" fill="#175c38"/>'
        f'<text x="{x + _CARD_WIDTH // 2}" y="{y + 38}" text-anchor="middle" font-size="20" fill="#6fb08d">'
        f"{label}</text>"
    )


def _svg_card(x: int, y: int, card: str) -> str:
    return (
        f'<g fill="{"#c4161c" if is_red(card) else "#16181d"}">'
        f'<rect x="{x}" y="{y}" width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="5" fill="#fff" '
        f'stroke="#777"/><text x="{x + 4}" y="{y + 16}" font-size="15" font-weight="bold">{face(card)}</text>'
        f'<text x="{x + _CARD_WIDTH // 2}" y="{y + 52}" text-anchor="middle" font-size="28">'
        f"{SUIT_SYMBOLS[card[1]]}</text></g>"
    )


def board_svg(board: Board) -> str:
    """A picture of the table, for a notebook."""
    step = _CARD_WIDTH + _GAP
    groups: list[tuple[Iterable[str], Sequence[str | None]]] = [
        (CELL_NAMES, board.cells),
        (SUIT_SYMBOLS.values(), _home_tops(board)),
        (SPARE_NAMES, board.spares if any(board.spares) else ()),
    ]
    shapes, x = [], _GAP
    for labels, cards in groups:
        for label, card in zip(labels, cards, strict=False):
            shapes.append(_svg_card(x, _GAP, card) if card else _svg_slot(x, _GAP, label))
            x += step
        if cards:
            x += 2 * _GAP
    width = max(x - 2 * _GAP, _GAP + step * len(board.columns))
    x, y = (width + _GAP - step * len(board.columns)) // 2, _CARD_HEIGHT + 3 * _GAP
    for label, column in zip(COLUMN_NAMES, board.columns, strict=False):
        if not column:
            shapes.append(_svg_slot(x, y, label))
        shapes += [_svg_card(x, y + _FAN * i, card) for i, card in enumerate(column)]
        x += step
    height = y + _FAN * (max(1, *map(len, board.columns)) - 1) + _CARD_HEIGHT + _GAP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" font-family="sans-serif" role="img" aria-label="A board of {board.game}">'
        f'<rect width="{width}" height="{height}" rx="8" fill="#1f7a4a"/>{"".join(shapes)}</svg>'
    )
