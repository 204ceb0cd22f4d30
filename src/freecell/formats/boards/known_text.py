"""What the texts of fc-solve, PySolFC and KPatience say that the same lines in free text would not."""

import re
from textwrap import dedent

from freecell.formats.boards.grid import could_be_columns
from freecell.formats.boards.lines import text_sheet
from freecell.formats.boards.sheet import Line, Sheet
from freecell.formats.boards.tokens import scan
from freecell.formats.cards import DECK

_LONGEST = 20_000  # Characters, far more than these programs write.
_CARD = "(?:10|[2-9ATJQK])[CDHS]"
_TOPS = "(?: +[CDHS]-(?:10|[02-9ATJQK]))* *"
_HELD = f"(?: +(?:{_CARD}|-))* *"
_COLUMN = rf"(?:{_CARD}(?: {_CARD})*)? *\n"
_BLANKS = r"(?:(?:(?:-=){4,}-?|={20}|#.*| *)\n)*"  # With comments, and what fc-solve puts around a position.
# PySolFC's labels or KPatience's, and then a line for each column, which is blank if the column is empty.
_BARE_COLUMNS = (
    rf"{_BLANKS}(?P<labels>(?:Founds:{_TOPS}\n|FC:{_HELD}\n){{1,2}}"
    rf"|(?:Foundations:(?!.*-0){_TOPS}\n)?Freecells:(?= ){_HELD}\n)(?P<columns>(?:{_COLUMN})*)(?:#.*\n\s*)?"
)
# What people do not type: PySolFC's word for the foundations, and the space that ends KPatience's cells.
_PROGRAMS_MARK = r"Founds:|Freecells: .* \n"

_FIELD = 4  # fc-solve gives each place so many characters, and leaves an empty one blank.
_PARSEABLE_CELLS = r"(?m)^ {0,40}Freecells:((?:    |  [2-9ATJQK][CDHS]| 10[CDHS])+)\n *:"
_ROW = rf"(?: {{1,40}}{_CARD}|{_CARD})* *"
# Its default display: the cells, four to a line over their rules, and the rows under theirs.
_TABLE = (
    rf"{_BLANKS}(?P<cells>.{{0,24}})(?P<home>H-\w+{_TOPS})\n(?P<rules>[- ]*)\n"
    rf"(?:(?P<more_cells>{_ROW})\n(?P<more_rules>---[- ]*)\n)?(?: *\n)*"
    rf"(?P<columns>(?: -- ?){{4,10}}) *\n(?P<rows>(?:(?=.*\S){_ROW}\n)*){_BLANKS}"
)


def sheet_of(text: str, count: int | None) -> Sheet:
    """Read any text. `count` is the game's number of columns, or None if the lines are said to be rows."""
    text = text.rstrip(" ").removesuffix("\n") + "\n"
    if len(text) > _LONGEST:
        return text_sheet(text)
    if " -- " in text and (table := re.fullmatch(_TABLE, text)) and (sheet := _table_sheet(table)):
        return sheet
    if count and ":" in text and "\n:" not in text:
        text = _with_colons(text, count)
    sheet = text_sheet(text)
    if sheet.cells and (cells := re.search(_PARSEABLE_CELLS, text)):
        sheet.cells = Line(sheet.cells.where, _fields(cells[1], len(cells[1]) // _FIELD), exact=True)
    return sheet


def _with_colons(text: str, count: int) -> str:
    """PySolFC's or KPatience's text with a colon before each column, like ours. Any other is unchanged."""
    if not (form := re.fullmatch(_BARE_COLUMNS, dedent(text))):
        return text
    lines = form["columns"].splitlines()
    widths = [len(line.split()) for line in lines]
    # Blank lines at the end are easily added, or lost.
    if any(widths[count:]) or (len(lines) < count and "FC:" not in form["labels"]):
        return text
    is_marked = len(lines) >= count and re.search(_PROGRAMS_MARK, form["labels"])
    may_have_spacer = len(lines) > count and not widths[0]  # A blank line that only parts it from the labels.
    if (may_have_spacer or _could_be_rows(widths[:count])) and not is_marked:
        return text
    return form.string[: form.start("columns")] + "".join(f": {line}\n" for line in lines[:count])


def _could_be_rows(widths: list[int]) -> bool:
    """Rows never grow longer, and people leave at most a blank line before them and one after."""
    widths = widths[1:] if widths[:1] == [0] else widths
    return widths == sorted(widths, reverse=True) and widths.count(0) < 2


def _fields(text: str, count: int) -> list[str | None]:
    fields = (text[start : start + _FIELD].strip() for start in range(0, count * _FIELD, _FIELD))
    return [card if (card := field.replace("10", "T")) in DECK else None for field in fields]


def _table_sheet(table: re.Match[str]) -> Sheet | None:
    """None if any card is out of its field."""
    # Copying can lose the spaces that the text begins with.
    above = table["cells"].rjust(6 * _FIELD), table["more_cells"] or ""
    cells = _fields(above[0], table["rules"].count("---"))
    cells += _fields(above[1], (table["more_rules"] or "").count("---"))
    count = table["columns"].count("--")
    rows = [_fields(row, count) for row in table["rows"].splitlines()]
    columns = [Line(f"column {i + 1}", [row[i] for row in rows]) for i in range(count)]
    sheet = Sheet(columns)
    sheet.cells, sheet.home = Line("the cells", cells, exact=True), scan("the foundations", table["home"])
    is_whole = sum(len(line.cards) for line in sheet.lines_in_play()) == len(re.findall(_CARD, table[0]))
    return sheet if is_whole and could_be_columns(columns) else None
