"""Free text: says what each line is, and puts its cards on a sheet."""

import re

from freecell.errors import BoardError
from freecell.formats.boards.sheet import Line, Sheet
from freecell.formats.boards.tokens import Scan, fold, plain_line, scan_foundations, starts_with_card
from freecell.formats.source import numbered_lines
from freecell.support.text import quoted

_LONGEST_LINE = 2000  # A whole deck in words takes under a thousand characters.
_MOST_LINES = 1000  # Blank lines and comments aside.

PART_NAMES = (
    r"(?P<home>foundations?|founds?|home(?:s| ?cells?)?)|(?P<cells>free[ _-]?cells?|cells?|fc|free|reserves?)"
    r"|(?P<spares>spares?|talon)|(?P<columns>columns|tableau(?:[ _]piles)?|cascades|stacks|piles)"
    r"|(?P<rows>rows)"
)
_FIRST_LABEL = re.compile(
    rf"[\s\"'*|,;>=-]*(?:{PART_NAMES})(?P<number> ?[0-9](?= ?:))?\b[\"'*]*(?P<colon> ?[:=]\**)?"
)
_LATER_LABEL = re.compile(rf"\*?\*?\b(?:{PART_NAMES}) ?[:=]\**")
_NUMBERING = re.compile(
    r"[\s\"'*|>-]*(?:(?P<name>col(?:umn)?|cascade|stack|pile|tableau|row)[ .#]*|#|\()?"
    r"(?:(?P<number>[0-9]{1,2})(?![^\s\"'*:.),;|\t])|(?(name)(?=:)|(?!)))"
    r"[\"'*]*(?: *[:.)=])?[\"'*]*(?: *[,;|\t])?"
)
# Piles named by a letter and a number. F and C each have two meanings, so the letters together must tell.
_LETTERED = re.compile(r"^ *([cfhot])([0-9]{1,2}):", re.IGNORECASE | re.MULTILINE)
_LETTERINGS = (
    {"f": "home", "o": "cell", "c": "column"},
    {"h": "home", "f": "cell", "c": "column"},
    {"f": "home", "c": "cell", "t": "column"},
)
_RULE = re.compile(r"[^\w\s,;|\[\]()\"']{3}|___|:-")
_RULER_NAME = re.compile(r"(?:(?:col(?:umn)?|cascade|stack|pile|c)[ ._#]*)?([0-9]+)")
# The heading of the table that `show` draws on a terminal.
_LEGEND = re.compile(r"(?!home$) *((?:[a-gi] +)*)home( +x +y +z)?\s*")
# What may part the columns when they share one line, most telling first.
_GROUP_BREAKS = (r"\]\s*,?\s*\[", r"\)\s*,?\s*\(", "/", r"\|", ";", ":", ",", "\t")


def text_sheet(text: str) -> Sheet:
    reader = _Reader()
    for number, line in numbered_lines(_with_labels_spelt(text).rstrip(" ").removesuffix("\n")):
        reader.read(f"line {number}", line.rstrip(" "))
    return reader.finish()


def _with_labels_spelt(text: str) -> str:
    letters = {letter.lower() for letter, _ in _LETTERED.findall(text)}
    fitting = [words for words in _LETTERINGS if letters <= words.keys()]
    if len(letters) > 1 and len(fitting) != 1:
        names = ", ".join(sorted(letters)).upper()
        raise BoardError(f"it is not clear what {names} stand for; write 'Cell 1:', 'Home 1:' or 'Column 1:'")
    words = fitting[0] if len(letters) > 1 else {"c": "column", "t": "column"}
    return _LETTERED.sub(lambda label: f"{words.get(label[1].lower(), label[1])} {label[2]}:", text)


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
        self.last_text = ""  # Of the last line that had cards.
        self.lines_read = 0
        self.blanks = 0
        self.follows_cards = False  # The last line that was not blank is one of the sheet's lines.
        self.legend: re.Match[str] | None = None
        self.bare_label: str | None = None  # A part whose cards may be on the line after its label.
        self.lines_before_label = 0
        self.headed: list[tuple[str, Line]] = []
        self.has_tableau_label = False

    def read(self, where: str, text: str) -> None:
        if not text.strip(' \t,;"'):
            self.read_blank()
            return
        self.lines_read += 1
        if self.lines_read > _MOST_LINES:
            raise BoardError(f"{where}: there are too many lines for one board")
        if len(text) > _LONGEST_LINE:
            self.skip(where, text[:_LONGEST_LINE])
        elif self.legend:
            self.read_top_row(where, text, self.legend)
        elif line := plain_line(where, text):
            self.add(line, text)
        elif legend := _LEGEND.fullmatch(folded := fold(text)):
            self.legend = legend
        elif _is_rule(folded) or self.read_ruler(folded):
            self.follows_cards = False
        elif self.read_labelled(where, text):
            self.sheet.margin, self.follows_cards = len(text) - len(text.lstrip(" ")), False
        else:
            self.read_cards(where, text)

    def read_blank(self) -> None:
        self.blanks += 1
        if self.follows_cards:
            self.sheet.blanks_after += 1

    def add(self, line: Line, text: str) -> None:
        line.blanks_before, self.blanks, self.sheet.blanks_after = self.blanks, 0, 0
        self.follows_cards, self.last_text = True, text
        self.sheet.lines.append(line)

    def skip(self, where: str, text: str) -> None:
        # Words such as "as" and "Ah" are cards only by accident.
        mentioned = Scan(re.sub(r"\b[A-Za-z][a-z]+\b", "", text)).cards
        if mentioned:
            self.sheet.skipped.append(Line(where, [*mentioned]))
        self.blanks, self.follows_cards = 0, False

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
        if not first or (first["columns"] and _NUMBERING.match(folded)):
            return False
        labels = [first, *_LATER_LABEL.finditer(folded, first.end())]
        ends = [label.start() for label in labels[1:]] + [len(text)]
        for label, end in zip(labels, ends, strict=True):
            part = next(name for name in ("home", "cells", "spares", "columns", "rows") if label[name])
            rest = re.sub(r"^[\"*]* ?[,;|\t]", "", text[label.end() : end])
            if not first["colon"] and _is_rule(rest):
                rest = ""
            scan = scan_foundations(rest) if part == "home" else Scan(rest)
            if label is first and _is_title(label[part], bool(first["colon"]), scan):
                return False
            self.close_label()
            if part in ("columns", "rows"):
                self.has_tableau_label = True
                # These words head either layout, except in Solvitaire's display.
                if folded.startswith("--- tableau piles -"):
                    self.sheet.layout = "rows"
                if scan.cards:
                    self.read_cards(where, rest)
            elif first["number"]:
                slots = earlier.slots if (earlier := getattr(self.sheet, part)) else []
                setattr(self.sheet, part, Line(where, slots + (checked(scan, where).slots or [None])))
            else:
                add_part(self.sheet, part, Line(where, _held_slots(checked(scan, where))))
                self.bare_label = None if scan.slots else part
                self.lines_before_label = len(self.sheet.lines)
        self.blanks = 0
        return True

    def close_label(self) -> None:
        """A line that stands alone under a bare label holds its cards. The first of several may."""
        below = self.sheet.lines[self.lines_before_label :]
        if self.bare_label and len(below) == 1:
            self.headed.append((self.bare_label, self.sheet.lines.pop()))
        elif self.bare_label and below:
            self.sheet.heading = self.bare_label, below[0]
        self.bare_label = None

    def read_cards(self, where: str, text: str) -> None:
        numbering = _NUMBERING.match(fold(text))
        if numbering and numbering["number"] and starts_with_card(text[numbering.start("number") :]):
            numbering = None  # The 2 of "2 of clubs".
        if numbering and numbering["name"]:
            self.close_label()
        rest = " " * numbering.end() + text[numbering.end() :] if numbering else text
        if not numbering and rest.lstrip().startswith("|"):
            rest = rest.replace("|", " ", 1)
        scan, marked = Scan(rest), text.lstrip(' \t"').startswith(":")
        is_headed = self.bare_label and len(self.sheet.lines) == self.lines_before_label
        if is_headed and self.bare_label == "home" and scan.words and not scan_foundations(text).words:
            self.sheet.home, self.bare_label = Line(where, scan_foundations(text).slots), None
        elif scan.is_prose() and not marked:
            self.skip(where, text)
        elif checked(scan, where).cards or marked or numbering or len(scan.slots) == 1 or is_headed:
            line = Line(where, scan.slots)
            line.spans = [] if scan.delimiters else scan.spans
            line.marked, line.delimiters = marked, scan.delimiters
            if numbering:
                line.number = int(numbering["number"] or 1 + sum(each.is_tagged for each in self.sheet.lines))
                # "Tableau:" may also stand once, before the first line of either layout.
                if numbering["name"] and (numbering["number"] or self.sheet.lines):
                    self.sheet.layout = "rows" if numbering["name"] == "row" else "columns"
            self.add(line, rest)
        elif scan.slots:
            self.read_blank()

    def finish(self) -> Sheet:
        lines = self.sheet.lines
        if self.bare_label and lines[self.lines_before_label :]:
            self.sheet.heading = self.bare_label, lines[self.lines_before_label]
        if self.headed and not (lines or self.has_tableau_label):
            # With no other line, the last of them may be all that is left of the tableau.
            self.sheet.heading = self.headed.pop()
            lines.append(self.sheet.heading[1])
        for part, line in self.headed:
            setattr(self.sheet, part, line)
        if self.sheet.layout == "columns" and _has_headings(lines):
            lines[:] = _under_headings(lines)
        elif any(line.cards and line.number is None for line in lines):
            # Among lines that have no numbers, a number by itself is a title or a page number.
            lines[:] = [line for line in lines if line.slots or line.number is None]
        if len(lines) == 1:
            lines[:] = _split(lines[0], self.last_text)
        return self.sheet


def _is_rule(text: str) -> bool:
    """Whether it is decoration: punctuation alone, and more in a row than stands for a gap."""
    return bool(_RULE.search(text)) and not re.search(r"[^\W_]", text) and not Scan(text).cards


def _split(line: Line, text: str) -> list[Line]:
    """The groups of a board that is written on one line."""
    for group_break in _GROUP_BREAKS:
        scans = [Scan(group) for group in re.split(group_break, text.strip().strip(":"))]
        if len(scans) > 1 and any(len(scan.cards) > 1 for scan in scans):
            if not scans[-1].slots:
                scans.pop()
            groups = [Line(line.where, checked(scan, line.where).slots) for scan in scans]
            if [card for group in groups for card in group.cards] == line.cards:
                return groups
    return [line]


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
            columns[-1].cards += line.cards
    return columns


def _is_title(label: str, has_colon: bool, rest: Scan) -> bool:
    """Whether a line that begins with a label's word is a title, such as "FreeCell: game 617"."""
    if label in ("freecell", "free cell"):
        return rest.is_prose() or not (has_colon or rest.slots)
    return rest.is_prose() and not has_colon


def _held_slots(scan: Scan) -> list[str | None]:
    """fc-solve gives each cell four characters, and leaves an empty one blank."""
    ends = [end for _, end in scan.spans]
    if scan.delimiters or not ends or not all(scan.slots) or any(end % 4 for end in ends):
        return scan.slots
    by_end = dict(zip(ends, scan.slots, strict=True))
    return [by_end.get(end) for end in range(4, ends[-1] + 1, 4)]
