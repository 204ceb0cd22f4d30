"""Free text: says what each line is, and puts its cards on a sheet."""

import re

from freecell.errors import BoardError
from freecell.formats.boards.sheet import Line, Sheet
from freecell.formats.boards.tokens import (
    fold,
    is_prose,
    plain_line,
    scan,
    scan_foundations,
    starts_with_card,
)
from freecell.formats.source import numbered_lines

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
_NUMBERING = (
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
    for number, line in numbered_lines(_with_labels_spelt(text).removesuffix("\n")):
        reader.read(f"line {number}", line.rstrip(" "))
    return reader.finish()


def _with_labels_spelt(text: str) -> str:
    letters = {letter.lower() for letter, _ in _LETTERED.findall(text)}
    if not letters:
        return text
    fitting = [words for words in _LETTERINGS if letters <= words.keys()]
    if len(letters) > 1 and len(fitting) != 1:
        names = ", ".join(sorted(letters)).upper()
        raise BoardError(f"it is not clear what {names} stand for; write 'Cell 1:', 'Home 1:' or 'Column 1:'")
    words = fitting[0] if len(letters) > 1 else {"c": "column", "t": "column"}
    return _LETTERED.sub(lambda label: f"{words.get(label[1].lower(), label[1])} {label[2]}:", text)


class _Reader:
    def __init__(self) -> None:
        self.sheet = Sheet()
        self.lines_read = 0
        self.blanks = 0
        self.follows_cards = False  # The last line that was not blank is one of the sheet's lines.
        self.legend: re.Match[str] | None = None
        self.bare_label: str | None = None  # A part whose cards may be on the next line.
        self.alone: list[Line] = []  # Each stands between a bare label and the next label.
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
            self.read_top_row(where, scan(where, text).checked().slots, len(self.legend[1].split()))
        elif (line := plain_line(where, text)) and (line.cards or text == ":"):
            self.add(line, text)
        elif legend := _LEGEND.fullmatch(folded := fold(text)):
            self.legend = legend
        elif self.read_labelled(where, text, folded) or _is_rule(folded) or self.read_ruler(folded):
            self.follows_cards = False
        else:
            self.read_cards(where, text)

    def read_blank(self) -> None:
        self.blanks += 1
        if self.follows_cards:
            self.sheet.blanks_after += 1

    def add(self, line: Line, text: str) -> None:
        line.has_colon, line.under, line.blanks_before = _has_colon(text), self.bare_label, self.blanks
        line.text, self.bare_label, self.follows_cards = text, None, True
        self.blanks = self.sheet.blanks_after = 0
        self.sheet.lines.append(line)

    def skip(self, where: str, text: str) -> None:
        # Words such as "as" and "Ah" are cards only by accident.
        self.sheet.skipped.append(scan(where, re.sub(r"\b[A-Za-z][a-z]+\b", "", text)))
        self.blanks, self.follows_cards = 0, False

    def read_ruler(self, folded: str) -> bool:
        names = list(_RULER_NAME.finditer(folded))
        numbers = [name[1][-1] for name in names]
        if len(names) < 4 or "".join(numbers) != "12345678901234567890"[: len(names)]:
            return False
        # Only the cells and the foundations can come before it.
        if len(self.sheet.lines) > 2 or scan("", _RULER_NAME.sub("", folded)).cards:
            return False
        self.sheet.ruler, self.blanks = [name.span() for name in names], 0
        return True

    def read_top_row(self, where: str, slots: list[str | None], cells: int) -> None:
        self.sheet.add_part("cells", Line(where, slots[:cells], exact=True))
        self.sheet.add_part("home", Line(where, slots[cells : cells + 4]))
        self.sheet.add_part("spares", Line(where, slots[cells + 4 :]))
        self.legend, self.sheet.layout = None, "rows"

    def read_labelled(self, where: str, text: str, folded: str) -> bool:
        """Read a line such as "Freecells: 4D - - -", which may go on to another label."""
        first = _FIRST_LABEL.match(folded)
        if not first or (first["columns"] and re.match(_NUMBERING, folded)):
            return False
        labels = [first, *_LATER_LABEL.finditer(folded, first.end())]
        ends = [label.start() for label in labels[1:]] + [len(text)]
        for label, end in zip(labels, ends, strict=True):
            part = next(name for name in ("home", "cells", "spares", "columns", "rows") if label[name])
            rest = re.sub(r"^[\"*]* ?[,;|\t]", "", text[label.end() : end])
            if not first["colon"] and _is_rule(rest):
                rest = ""
            line = scan_foundations(where, rest) if part == "home" else scan(where, rest)
            if label is first and _is_title(label[part], bool(first["colon"]), line):
                return False
            self.close_label()
            if part in ("columns", "rows"):
                self.has_tableau_label = True
                # These words head either layout, except in Solvitaire's display.
                if folded.startswith("--- tableau piles -"):
                    self.sheet.layout = "rows"
                if line.cards:
                    self.read_cards(where, rest)
            elif first["number"]:
                slots = earlier.slots if (earlier := getattr(self.sheet, part)) else []
                setattr(self.sheet, part, Line(where, slots + (line.checked().slots or [None])))
            else:
                self.sheet.add_part(part, line)
                self.bare_label = None if line.slots else part
        self.sheet.margin, self.blanks = len(text) - len(text.lstrip(" ")), 0
        return True

    def close_label(self) -> None:
        self.alone += [line for line in self.sheet.lines[-1:] if line.under and line not in self.alone]
        self.bare_label = None

    def read_cards(self, where: str, text: str) -> None:
        numbering = re.match(_NUMBERING, fold(text))
        if numbering and numbering["number"] and starts_with_card(text[numbering.start("number") :]):
            numbering = None  # The 2 of "2 of clubs".
        if numbering and numbering["name"]:
            self.close_label()
        rest = " " * numbering.end() + text[numbering.end() :] if numbering else text
        if not numbering and rest.lstrip().startswith("|"):
            rest = rest.replace("|", " ", 1)
        line = scan(where, rest)
        if self.bare_label == "home" and line.words and not (home := scan_foundations(where, text)).words:
            self.sheet.home, self.bare_label = home, None
        elif is_prose(line) and not _has_colon(text):
            self.skip(where, text)
        elif line.checked().cards or _has_colon(text) or numbering or len(line.slots) == 1 or self.bare_label:
            if numbering:
                line.number = int(numbering["number"] or 1 + sum(each.is_tagged for each in self.sheet.lines))
                # "Tableau:" may also stand once, before the first line of either layout.
                if numbering["name"] and (numbering["number"] or self.sheet.lines):
                    self.sheet.layout = "rows" if numbering["name"] == "row" else "columns"
            self.add(line, rest)
        elif line.slots:
            self.read_blank()

    def finish(self) -> Sheet:
        lines = self.sheet.lines
        # A line alone under a label holds its cards, unless it may be all that is left of the tableau.
        for line in self.alone:
            if len(lines) > 1 or self.has_tableau_label:
                setattr(self.sheet, str(line.under), line)
                lines.remove(line)
        headings = [line for line in lines if line.number is not None]
        is_bare = len(headings) > 1 and headings[0] is lines[0] and not any(line.slots for line in headings)
        if self.sheet.layout == "columns" and is_bare:
            # Each "Column 3" stands alone, with its cards on the lines below.
            for line in lines:
                if line.number is not None:
                    column = line
                else:
                    column.cards += line.cards
            lines[:] = headings
        elif any(line.cards and line.number is None for line in lines):
            # Among lines that have no numbers, a number by itself is a title or a page number.
            lines[:] = [line for line in lines if line.slots or line.number is None]
        if len(lines) == 1:
            lines[:] = _split(lines[0])
        return self.sheet


def _has_colon(text: str) -> bool:
    return text.lstrip(' \t"').startswith(":")


def _is_rule(text: str) -> bool:
    """Whether it is decoration: punctuation alone, and more in a row than stands for a gap."""
    return bool(_RULE.search(text)) and not re.search(r"[^\W_]", text) and not scan("", text).cards


def _split(line: Line) -> list[Line]:
    """The groups of a board that is written on one line."""
    for group_break in _GROUP_BREAKS:
        groups = [scan(line.where, group) for group in re.split(group_break, line.text.strip().strip(":"))]
        if len(groups) > 1 and any(len(group.cards) > 1 for group in groups):
            groups = groups if groups[-1].slots else groups[:-1]
            if [card for group in groups for card in group.checked().cards] == line.cards:
                return [Line(line.where, group.slots) for group in groups]
    return [line]


def _is_title(label: str, has_colon: bool, rest: Line) -> bool:
    """Whether a line that begins with a label's word is a title, such as "FreeCell: game 617"."""
    if label in ("freecell", "free cell"):
        return is_prose(rest) or not (has_colon or rest.slots)
    return is_prose(rest) and not has_colon
