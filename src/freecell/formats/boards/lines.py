"""Free text: says what each line is, and puts its cards on a sheet."""

import re

from freecell.errors import BoardError
from freecell.formats.boards.sheet import Line, Sheet
from freecell.formats.boards.tokens import Scan, fold, scan_foundations, starts_with_card
from freecell.formats.source import numbered_lines
from freecell.support.text import quoted

_LONGEST_LINE = 2000  # A whole deck in words takes under a thousand characters.
_MOST_LINES = 1000  # Blank lines and comments aside.

PART_NAMES = (
    r"(?P<home>foundations?|founds?|home(?: ?cells?)?)|(?P<cells>free[ _-]?cells?|cells?|fc|free|reserves?)"
    r"|(?P<spares>spares?|talon)|(?P<columns>columns|tableau(?:[ _]piles)?|cascades|stacks|piles)"
    r"|(?P<rows>rows)"
)
_FIRST_LABEL = re.compile(rf"[\s\"'*|,;>-]*(?:{PART_NAMES})\b[\"'*]*(?P<colon> ?[:=]\**)?")
_LATER_LABEL = re.compile(rf"\**\b(?:{PART_NAMES}) ?[:=]\**")
_NUMBERING = re.compile(
    r"[\s\"'*|>-]*(?:(?:(?P<columns>col(?:umn)?|cascade|stack|pile)|(?P<rows>row))[ .#]*|#|\(|c(?=[0-9]+:))?"
    r"(?P<number>[0-9]{1,2})(?![^\s\"'*:.),;|\t])[\"'*]*(?: *[:.)=])?[\"'*]*(?: *[,;|\t])?"
)
_RULE = re.compile(r"[\s|:+,;]*(?:[-=_*~─━═]{3,}(?![-=_*~─━═])[\s|:+,;]*)+|\|[\s|:-]*:-[\s|:-]*")
_RULER_NAME = re.compile(r"(?:(?:col(?:umn)?|cascade|stack|pile|c)[ ._#]*)?([0-9]+)")
# The heading of the table that `show` draws on a terminal.
_LEGEND = re.compile(r"(?!home$) *((?:[a-gi] +)*)home( +x +y +z)?\s*")
# What may part the columns when they share one line, most telling first.
_GROUP_BREAKS = (r"\]\s*,?\s*\[", r"\)\s*,?\s*\(", "/", r"\|", ";", ":", ",", "\t")


def text_sheet(text: str) -> Sheet:
    reader = _Reader()
    for number, line in numbered_lines(text.rstrip(" ").removesuffix("\n")):
        reader.read(f"line {number}", line.rstrip(" "))
    return reader.finish()


def checked(scan: Scan, where: str) -> Scan:
    if scan.words:
        raise BoardError(f"{where}: {quoted(scan.words[0])} is not a card")
    return scan


def add_part(sheet: Sheet, part: str, line: Line) -> None:
    """Record the cells, the spares or the foundations."""
    earlier = getattr(sheet, part)
    if earlier:
        name = "foundations" if part == "home" else part
        raise BoardError(f"{line.where}: the {name} are given twice, here and at {earlier.where}")
    setattr(sheet, part, line)


class _Reader:
    def __init__(self) -> None:
        self.sheet = Sheet()
        self.texts: list[str] = []  # Of each of the sheet's lines.
        self.lines_read = 0
        self.blanks = 0
        self.follows_cards = False  # The last line that was not blank is one of the sheet's lines.
        self.under_rule = False
        self.legend: re.Match[str] | None = None
        self.open_part: str | None = (
            None  # A label with nothing after it, whose cards may be on the next line.
        )
        self.lines_before_label = 0

    def read(self, where: str, text: str) -> None:
        if not text.strip(' \t,;"'):
            self.blanks += 1
            self.sheet.blanks_after += self.follows_cards
            return
        self.follows_cards = False
        self.lines_read += 1
        if self.lines_read > _MOST_LINES:
            raise BoardError(f"{where}: there are too many lines for one board")
        if len(text) > _LONGEST_LINE:
            self.skip(where, text[:_LONGEST_LINE])
            return
        folded = fold(text)
        if self.legend:
            self.read_top_row(where, text, self.legend)
        elif legend := _LEGEND.fullmatch(folded):
            self.legend = legend
        elif _RULE.fullmatch(folded) or self.read_ruler(folded):
            self.under_rule = True
        elif self.read_labelled(where, text):
            self.sheet.margin = len(text) - len(text.lstrip(" "))
        else:
            self.read_cards(where, text)

    def skip(self, where: str, text: str) -> None:
        # Words such as "as" and "Ah" are cards only by accident.
        mentioned = Scan(re.sub(r"\b[A-Za-z][a-z]+\b", "", text)).cards
        if mentioned:
            self.sheet.skipped.append(Line(where, [*mentioned]))
        self.blanks = 0

    def read_ruler(self, folded: str) -> bool:
        names = list(_RULER_NAME.finditer(folded))
        numbers = [name[1][-1] for name in names]
        if len(names) < 4 or "".join(numbers) != "12345678901234567890"[: len(names)]:
            return False
        # Only the cells and the foundations can come before it.
        if len(self.sheet.lines) > 2 or Scan(_RULER_NAME.sub("", folded)).cards:
            return False
        self.sheet.ruler = [name.span() for name in names]
        self.blanks = 0
        return True

    def read_top_row(self, where: str, text: str, legend: re.Match[str]) -> None:
        slots, cells = checked(Scan(text), where).slots, len(legend[1].split())
        add_part(self.sheet, "cells", Line(where, slots[:cells], exact=True))
        add_part(self.sheet, "home", Line(where, slots[cells : cells + 4]))
        if slots[cells + 4 :]:
            add_part(self.sheet, "spares", Line(where, slots[cells + 4 :]))
        self.legend, self.sheet.layout = None, "rows"

    def read_labelled(self, where: str, text: str) -> bool:
        """Read a line such as "Freecells: 4D - - -", which may go on to another label."""
        folded = fold(text)
        first = _FIRST_LABEL.match(folded)
        if not first:
            return False
        labels = [first, *_LATER_LABEL.finditer(folded, first.end())]
        ends = [label.start() for label in labels[1:]] + [len(text)]
        for label, end in zip(labels, ends, strict=True):
            part = next(name for name in ("home", "cells", "spares", "columns", "rows") if label[name])
            rest = re.sub(r"^[\"*]* ?[,;|\t]", "", text[label.end() : end])
            scan = scan_foundations(rest) if part == "home" else Scan(rest)
            if label is first and _is_title(label[part], bool(first["colon"]), scan):
                return False
            self.close_label()
            if part in ("columns", "rows"):
                # "Tableau" heads either layout, and so does "Columns" in a picture of them.
                if scan.cards:
                    self.read_cards(where, rest)
                continue
            add_part(self.sheet, part, Line(where, _held_slots(checked(scan, where))))
            self.open_part = None if scan.slots else part
            self.lines_before_label = len(self.sheet.lines)
        self.blanks = 0
        return True

    def close_label(self) -> None:
        """One line between a bare label and the next label holds the first one's cards."""
        if self.open_part and len(self.sheet.lines) == self.lines_before_label + 1:
            self.texts.pop()
            setattr(self.sheet, self.open_part, self.sheet.lines.pop())
        self.open_part = None

    def read_cards(self, where: str, text: str) -> None:
        numbering = _NUMBERING.match(fold(text))
        if numbering and starts_with_card(text[numbering.start("number") :]):
            numbering = None  # The 2 of "2 of clubs".
        rest = " " * numbering.end() + text[numbering.end() :] if numbering else text
        if not numbering and rest.lstrip().startswith("|"):
            rest = rest.replace("|", " ", 1)
        scan, marked = Scan(rest), text.lstrip(' \t"').startswith(":")
        if self.open_part == "home" and len(self.sheet.lines) == self.lines_before_label and scan.words:
            counts = scan_foundations(text)
            if not counts.words:
                self.sheet.home, self.open_part = Line(where, counts.slots), None
                return
        if scan.is_prose() and not marked:
            self.skip(where, text)
            return
        if not (checked(scan, where).slots or marked or numbering):
            return
        line = Line(where, scan.slots)
        line.spans = [] if scan.delimited else scan.spans
        line.marked, line.blanks_before, self.blanks = marked, self.blanks, 0
        line.under_rule, self.under_rule = self.under_rule, False
        self.follows_cards, self.sheet.blanks_after = True, 0
        if numbering:
            line.number = int(numbering["number"])
            if numbering["columns"] or numbering["rows"]:
                self.sheet.layout = "columns" if numbering["columns"] else "rows"
        self.sheet.lines.append(line)
        self.texts.append(rest)

    def finish(self) -> Sheet:
        lines = self.sheet.lines
        if self.sheet.layout == "columns" and _has_headings(lines):
            lines[:] = _under_headings(lines)
        elif any(line.cards and line.number is None for line in lines):
            # Among lines that have no numbers, a number by itself is a title or a page number.
            kept = [i for i, line in enumerate(lines) if line.slots or line.number is None]
            lines[:], self.texts = [lines[i] for i in kept], [self.texts[i] for i in kept]
        if len(lines) == 1:
            self.split_line(lines[0], self.texts[0])
        return self.sheet

    def split_line(self, line: Line, text: str) -> None:
        for group_break in _GROUP_BREAKS:
            scans = [Scan(group) for group in re.split(group_break, text.strip().strip(":"))]
            if len(scans) > 1 and any(len(scan.cards) > 1 for scan in scans):
                if not scans[-1].slots:
                    scans.pop()
                self.sheet.lines = [Line(line.where, checked(scan, line.where).slots) for scan in scans]
                return


def _has_headings(lines: list[Line]) -> bool:
    """Whether each "Column 3" stands alone, with its cards on the lines below."""
    numbered = [line for line in lines if line.number is not None]
    return len(numbered) > 1 and numbered[0] is lines[0] and not any(line.slots for line in numbered)


def _under_headings(lines: list[Line]) -> list[Line]:
    columns: list[Line] = []
    for line in lines:
        if line.number is not None:
            columns.append(line)
        else:
            columns[-1].slots += line.slots
    return columns


def _is_title(label: str, has_colon: bool, rest: Scan) -> bool:
    """Whether a line that begins with a label's word is a title, such as "FreeCell: game 617"."""
    if label in ("freecell", "free cell"):
        return rest.is_prose() or not (has_colon or rest.slots)
    return rest.is_prose() and not has_colon


def _held_slots(scan: Scan) -> list[str | None]:
    """fc-solve gives each cell four characters, and leaves an empty one blank."""
    ends = [end for _, end in scan.spans]
    if scan.delimited or not ends or not all(scan.slots) or any(end % 4 for end in ends):
        return scan.slots
    by_end = dict(zip(ends, scan.slots, strict=True))
    return [by_end.get(end) for end in range(4, ends[-1] + 1, 4)]
