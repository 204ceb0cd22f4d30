"""Strict readers for the text that programs write. Each gives None for any other text."""

import re

from freecell.formats.boards.sheet import Line, Sheet
from freecell.formats.source import numbered_lines

_RANK = "(?:10|[2-9ATJQK])"
_CARD = f"{_RANK}[CDHS]"
_TOPS = rf"(?: +[CDHS]-(?:0|{_RANK}))*"
_HEADER = re.compile(
    rf"(?:Foundations|Founds?):(?P<home>{_TOPS}) *"
    rf"|(?:Freecells|FC):(?P<cells>(?: +(?:{_CARD}|-))* *)|Spares:(?P<spares>(?: +(?:{_CARD}|-))*) *"
)
_PYSOLFC_LABELS = re.compile(r"(?:(?:Founds|FC):.*\n)+")
_KPATIENCE_LABELS = re.compile(r"(?:Foundations:(?!.*-0).*\n)?Freecells: .*\n")
# What people do not type: PySolFC's word for the foundations, and the space that ends KPatience's cells.
_PROGRAMS_MARK = re.compile(r"Founds:|Freecells: .* \n")
_COLUMN = re.compile(rf"(?::(?: +{_CARD})*|{_CARD}(?: {_CARD})*|) *")
_FRAME = re.compile(r"(?:-=){4,}-?|={20}| *")  # What fc-solve prints around a position.

_FIELD = 4  # fc-solve's width for a card.
_HOME_AT = 6 * _FIELD  # Where its default display has the foundations.
_TOP_ROW = re.compile(rf"(?P<cells>.*?)(?P<home>H-(?:0|{_RANK}){_TOPS}) *")
_CELL_RULE = re.compile(r"(?:--- ?){0,4} *")
_COLUMN_RULE = re.compile(r"(?: -- ?(?= |$)){4,10} *")


def _card(text: str) -> str | None:
    return None if text in ("", "-") else text.replace("10", "T")


def _home(where: str, text: str) -> Line:
    return Line(where, [_card(top[2:] + top[0]) for top in text.split() if top[2:] != "0"])


def _fields(text: str) -> list[str | None] | None:
    """The cards of a line that gives each place four characters, and leaves an empty one blank."""
    fields = [text[start : start + _FIELD].strip() for start in range(0, len(text), _FIELD)]
    return list(map(_card, fields)) if all(re.fullmatch(f"{_CARD}|", field) for field in fields) else None


def _unframed(text: str) -> list[tuple[str, str]]:
    """Each line with its name, from the first that is part of the board."""
    lines = [(f"line {number}", line) for number, line in numbered_lines(text.removesuffix("\n"))]
    lines = [(where, "" if _FRAME.fullmatch(line) else line) for where, line in lines]
    return lines[next((i for i, (_, line) in enumerate(lines) if line), len(lines)) :]


def column_lines(text: str, count: int) -> Sheet | None:
    """A line for each of `count` columns, under the foundations and the cells.

    Ours and those of `fc-solve -p` begin with a colon. PySolFC's and KPatience's do not, so an empty column
    is a blank line.
    """
    lines = _unframed(text)
    margin = len(lines[0][1]) - len(lines[0][1].lstrip(" ")) if lines else 0
    lines = [(where, line.removeprefix(" " * margin)) for where, line in lines]
    sheet, labels = Sheet([]), ""
    while lines and (header := _HEADER.fullmatch(lines[0][1])):
        where, part = lines.pop(0)[0], str(header.lastgroup)
        if getattr(sheet, part):
            return None
        setattr(sheet, part, _home(where, header[part]) if part == "home" else _held(where, header[part]))
        labels += header[0] + "\n"

    written = [(where, line) for where, line in lines if line]
    if written and all(line.startswith(":") for _, line in written):
        lines, is_complete = written, len(written) == count
    elif _PYSOLFC_LABELS.fullmatch(labels) or _KPATIENCE_LABELS.fullmatch(labels):
        # Blank lines at the end are easily lost, or added.
        lines = lines[:count] + [(where, line) for where, line in lines[count:] if line]
        is_marked = len(lines) == count and _PROGRAMS_MARK.search(labels)
        is_exact = len(lines) == count or (len(lines) < count and "FC:" in labels)
        is_complete = is_exact and bool(is_marked or not _could_be_rows([line for _, line in lines]))
    else:
        return None
    if not (is_complete and all(_COLUMN.fullmatch(line) for _, line in lines)):
        return None
    sheet.lines = [Line(where, list(map(_card, line.lstrip(":").split()))) for where, line in lines]
    return sheet


def _could_be_rows(lines: list[str]) -> bool:
    """Rows never grow longer, and people leave at most a blank line before them and one after."""
    widths = [len(line.split()) for line in lines]
    widths = widths[1:] if widths[:1] == [0] else widths
    return widths == sorted(widths, reverse=True) and widths.count(0) < 2


def _held(where: str, text: str) -> Line:
    """The cells or the spares: with a dash for each empty one, or in fc-solve's fields."""
    fields = _fields(text) if len(text.rstrip()) % _FIELD == 0 == len(text) % _FIELD else None
    return Line(where, fields or list(map(_card, text.split())), exact=bool(fields))


def fc_solve_table(text: str) -> Sheet | None:
    """fc-solve's default display: the cells, four to a line over their rules, and the rows under theirs."""
    lines = _unframed(text) if " -- " in text else []
    top = _TOP_ROW.fullmatch(lines[0][1]) if lines else None
    rule = next((i for i, (_, line) in enumerate(lines) if _COLUMN_RULE.fullmatch(line)), None)
    if not (top and rule and len(top["cells"]) <= _HOME_AT):
        return None
    # Copying can lose the spaces that the text begins with.
    above = [top["cells"].rjust(_HOME_AT), *(line for _, line in lines[1:rule]), ""]
    cells: list[str | None] = []
    for held, underline in zip(above[::2], above[1::2], strict=False):
        slots, count = _fields(held), len(underline.split())
        if slots is None or any(slots[count:]) or not _CELL_RULE.fullmatch(underline):
            return None
        cells += (slots + [None] * count)[:count]

    columns: list[list[str | None]] = [[] for _ in lines[rule][1].split()]
    for depth, (_, line) in enumerate(lines[rule + 1 :]):
        row = _fields(line.rstrip())
        if row is None or len(row) > len(columns):
            return None
        for column, card in zip(columns, row, strict=False):
            if card and len(column) != depth:
                return None
            column += [card] if card else []
    sheet = Sheet([Line(f"column {i}", cards) for i, cards in enumerate(columns, 1)], has_counts=True)
    sheet.cells, sheet.home = Line(lines[0][0], cells, exact=True), _home(lines[0][0], top["home"])
    return sheet
