"""Lines of deals as people write them down: under a title, after labels, and with comments.

A line that holds a number is read or refused. Only a date may stand in a title.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile

from freecell.analysis.inputs.deal_lists import Range, parse_deal_list, refuse_spaced_thousands
from freecell.analysis.inputs.deals import Span
from freecell.analysis.tables.table import Table
from freecell.analysis.tables.values import NULLS, plain_numbers
from freecell.errors import InputError
from freecell.solver.numberings import MICROSOFT
from freecell.support.numbers import fold_text, read_deal_number
from freecell.support.text import quoted

_SAMPLE_LINES = 100
_BLOCK_LINES = 8192
_NAME_THE_COLUMN = "put a header above the table, with 'deal' over the column of deals"
_COMMENT = r"(^|\s)(#(?!\d|[A-Z/0]+[!?]|N/A)|//).*|^```.*"
_YEAR = r"(19|20)\d\d\b"
_MONTH = (
    r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|tember|ober|ember)?\b\.?"
)
_DATE = (
    rf"\b({_YEAR}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]{_YEAR})([ t]\d\d?:\d\d(:\d\d)?)?"
    rf"|(\b\d\d? )?{_MONTH}( \d\d?,)? {_YEAR}|\b(of|in|since) {_YEAR}(?!\W*\d)|\b{_YEAR} edition"
)
_WORD = r"(?<![^\s,;])[^\w\s,;]*[^\W\d][^\d\s,;]*(?![^\s,;])"
_LABEL = r"^\W*[^\W\d]\D*(:\s*|\t *)(?=[#\[\"]?\d)"
_DEAL_WORDS = r"(?i)\b((freecell|deals?|games?|numbers?|seed|no|nr)\b\.? ?){1,4}(?=#?\d)"
_AND = r"(?i)(?:(?<=\d),? |^)(?:and|&)(?= #?\w*:?\d)"
_NAME = r"(?i)\b(shuffle:|pysol:|ms:?)\d"
# After one of these, a number is something else than one of Microsoft's deals.
_OTHER_WORDS = (
    r"\b(total|count|sum|mean|average|rows|page|version|year|cells|columns|moves|not|except"
    r"|pysol\w*|shuffles?)\b"
)


def deals_in_lines(table: Table) -> Iterator[Span]:
    head = list(islice(_without_comments(table.lines, 1), _SAMPLE_LINES))
    first = head[-1][0] + 1 if head else 1  # Of the lines that are left.
    titles = [text for _, text in takewhile(lambda line: _is_title(line[1]), head)]
    del head[: len(titles)]
    title = titles[-1] if titles else ""
    if title and not head:
        raise InputError(f"{table.path} holds no deals: {quoted(title)} is not a list of deal numbers")
    # One line such as "Top 10" may be a title. Where it is the rule, the words are the deals' labels.
    is_wordy = len(head) > 1 and all(re.search(_WORD, re.sub(_AND, ",", text)) for _, text in head[:2])
    sample = [_at_line(table, *line, is_wordy) for line in head]
    if _looks_like_a_table(title, sample, is_wordy):
        raise table.error(head[0][0], f"these may be columns of different things: {_NAME_THE_COLUMN}")
    yield from chain.from_iterable(sample)
    while block := list(islice(table.lines, _BLOCK_LINES)):
        if numbers := plain_numbers("deal", block):
            yield MICROSOFT, numbers
        else:
            for line, text in _without_comments(block, first):
                yield from _at_line(table, line, text, is_wordy)
        first += len(block)


def _without_comments(lines: Iterable[str], first: int) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, first):
        text = line.strip()
        if text.isdigit() or (text := re.sub(_COMMENT, "", text).strip()).strip(",; \t"):
            yield number, text


def _is_title(text: str) -> bool:
    """Words with no number, and not what a spreadsheet shows in place of a deal, such as "n/a"."""
    words = fold_text(text).strip("\"',; ")
    if words in NULLS or re.fullmatch(r"#.*|inf(inity)?", words):
        return False
    return any(map(str.isalpha, words)) and not any(map(str.isdigit, re.sub(_DATE, "", words)))


def _at_line(table: Table, line: int, text: str, is_wordy: bool) -> list[Range]:
    try:
        return parse_deal_list(text) if text.isdigit() else _read_line(text, is_wordy)
    except InputError as error:
        has_words = re.search(_WORD, text) and re.search(r"\d", text)
        advice = "; if the line is a title or a remark, begin it with '# '" if has_words else ""
        raise table.error(line, f"{error}{advice}") from None


def _read_line(text: str, is_wordy: bool) -> list[Range]:
    text = re.sub(_AND, ",", re.sub(r"(?<=\d)[.!]$", "", text))  # A list may be a sentence.
    if text.endswith(":") and _is_title(text):
        return []
    if named := re.search(_NAME, text):
        label = text[: named.start()]
        is_labelled = label.rstrip().endswith(":") and _is_title(label)
        return _read_list(text[named.start() :] if is_labelled else text)
    if re.search(_OTHER_WORDS, fold_text(text)):
        return _read_list(text)
    text = re.sub(_DEAL_WORDS, "", re.sub(_LABEL, "", text))
    bare = re.sub(_WORD, "", text).strip(",; \t") if is_wordy else ""
    if re.fullmatch(r"#?\d+", bare):
        return _read_list(bare)
    return _read_list(text)


def _read_list(text: str) -> list[Range]:
    semicolons = ";" in text
    text = re.sub(r'"([^"]*)"', lambda quoted: f"  {plain_entry(quoted[1], semicolons)}  ", text)
    text = text.removeprefix("[").removesuffix("]")
    refuse_spaced_thousands(text)
    # Between semicolons or tabs, a comma belongs to its number.
    word = r"[^ ,;\t]+(,[^ ,;\t]+)*" if semicolons or "\t" in text else r"[^ ,]+"
    return parse_deal_list(re.sub(word, lambda found: plain_entry(found[0], semicolons), text))


def plain_entry(entry: str, semicolons: bool) -> str:
    """An entry that holds one number, as bare digits. Any other is left as it is."""
    number = None if entry.isdigit() else read_deal_number(entry, semicolons)
    return entry if number is None else str(number)


def _looks_like_a_table(title: str, rows: list[list[Range]], is_wordy: bool) -> bool:
    """Rows of single numbers, under a heading for each or for their words, or with a column that counts."""
    headings = len(re.split(r"[,;\t]", title.strip(",;\t")))
    if len({len(row) for row in rows}) != 1 or any(span[1:] for row in rows for _, span in row):
        return False
    if len(rows[0]) < 2:
        return is_wordy and headings > 1 and ", " not in title
    columns = [[span.start for _, span in column] for column in zip(*rows, strict=True)]
    repeats = any(len(set(column)) < len(column) for column in columns)
    counts = any(column == list(range(column[0], column[0] + len(column))) for column in columns)
    return headings == len(rows[0]) or (len(rows) > 1 and (repeats or counts))
