"""A board as fc-solve's text, as a table on a terminal, and as a picture."""

from collections.abc import Iterable
from itertools import starmap, zip_longest
from math import ceil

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

CARD_WIDTH, CARD_HEIGHT, _GAP, _FAN = 48, 64, 8, 20  # In pixels.
TABLE_HEIGHT = 480
_BLOCK = 16  # Video encoders want both sides to be a multiple of this.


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


def layout_of(board: Board) -> tuple[int, list[tuple[str, int, int]]]:
    """A picture's width; and each card, or the name or suit of an empty place, with its top left corner."""
    groups = [(CELL_NAMES, board.cells), (SUITS, _home_tops(board)), (SPARE_NAMES, board.spares)]
    top = [[card or name for name, card in zip(*group, strict=False)] for group in groups]
    step, places = CARD_WIDTH + _GAP, sum(map(len, top))
    width = ceil((max(places, len(board.columns)) * step + 5 * _GAP) / _BLOCK) * _BLOCK
    pieces, x = [], (width - places * step - _GAP * (3 if board.spares else 1)) // 2
    for group in top:
        pieces += [(name, x + i * step, _GAP) for i, name in enumerate(group)]
        x += len(group) * step + 2 * _GAP
    x, y = (width - len(board.columns) * step + _GAP) // 2, CARD_HEIGHT + 3 * _GAP
    for i, column in enumerate(board.columns):
        fan = min(_FAN, (TABLE_HEIGHT - y - CARD_HEIGHT - _GAP) // max(len(column) - 1, 1))
        pieces += [(name, x + i * step, y + fan * row) for row, name in enumerate(column or COLUMN_NAMES[i])]
    return width, pieces


def _svg_piece(name: str, x: int, y: int) -> str:
    frame = f'<rect x="{x}" y="{y}" width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="5"'
    centred = f'<text x="{x + CARD_WIDTH // 2}" text-anchor="middle"'
    if len(name) == 1:
        label = SUIT_SYMBOLS.get(name, name)
        return f'{frame} fill="#175c38"/>{centred} y="{y + 38}" font-size="20" fill="#6fb08d">{label}</text>'
    return (
        f'<g fill="{"#c4161c" if is_red(name) else "#16181d"}">{frame} fill="#fff" stroke="#777"/>'
        f'<text x="{x + 4}" y="{y + 16}" font-size="15" font-weight="bold">{face(name)}</text>'
        f'{centred} y="{y + 52}" font-size="28">{SUIT_SYMBOLS[name[1]]}</text></g>'
    )


def board_svg(board: Board) -> str:
    """A picture of the table, for a notebook."""
    width, pieces = layout_of(board)
    height, shapes = max(y for _, _, y in pieces) + CARD_HEIGHT + _GAP, "".join(starmap(_svg_piece, pieces))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" font-family="sans-serif" role="img" aria-label="A board of {board.game}">'
        f'<rect width="{width}" height="{height}" rx="8" fill="#1f7a4a"/>{shapes}</svg>'
    )
