"""Judges every solution in a catalogue or a results file, in memory that does not grow with the file."""

import io
import re
from collections.abc import Iterator

from freecell.analysis.storage.reading import read_file
from freecell.analysis.tables.opening import open_file, shown_name
from freecell.errors import InputError
from freecell.formats.solutions.answers import Answer, judge_answer
from freecell.formats.solutions.catalogues import entries_of, lines_of
from freecell.solver.deal_rows import board_at
from freecell.solver.numberings import board_named
from freecell.solver.options import Rules
from freecell.support.text import encoding_of

Judged = tuple[str, str, Answer]  # The deal's number or name, its place in the file, and what it came to.


def judge_file(path: str, rules: Rules | None, convention: str | None) -> Iterator[Judged]:
    """`rules` are for a catalogue. Each row of results has its own."""
    with open_file(path) as file:
        start = file.peek(4096)[:4096]
        text = start.decode(encoding_of(start), "replace")
        if not (start.startswith(b"PAR1") or re.search(r"\bverdict\b", text, re.IGNORECASE)):
            yield from _judge_catalogue(lines_of(file), shown_name(path), rules or Rules(), convention)
        elif rules:
            raise InputError(f"each row of {shown_name(path)} has its own rules, so give none")
        else:
            yield from _judge_results(path, file, convention)


def _judge_catalogue(
    lines: Iterator[str], path: str, rules: Rules, convention: str | None
) -> Iterator[Judged]:
    for name, line, text in entries_of(lines):
        if name is None:
            if re.search(r"(?:\b[1-8][1-8a-dh]\W+){5}", text):
                raise InputError(
                    f"{path} begins with moves, and names no deal; put a line such as #617 first"
                )
            continue
        try:
            board = rules.deal(int(name)) if name.isdigit() else board_named(name, rules)
            assert board is not None
            answer = judge_answer(board, text, convention, line)
        except InputError as error:
            answer = Answer("wrong", reason=str(error))
        yield name, f"line {line}", answer


def _judge_results(path: str, file: io.BufferedReader, convention: str | None) -> Iterator[Judged]:
    done, unopened = 0, [file]
    for rows in read_file(path, lambda: unopened.pop() if unopened else open_file(path)):
        if "moves" not in rows:
            raise InputError(f"{shown_name(path)} has no moves: make it with analyze --moves")
        fields = map(rows.values, ("cells", "verdict", "moves"))
        for i, (cells, verdict, moves) in enumerate(zip(*fields, strict=True)):
            if verdict != "solved" and not moves:
                answer = Answer(verdict)
            else:
                # The solution for the fewest cells has those, whatever the board came with.
                board = board_at(rows, i)
                board = board if len(board.cells) == cells else board._with_cells(cells)
                answer = judge_answer(board, moves or "", convention or "standard")
            yield str(rows.label(i)), f"row {done + i + 1}", answer
        done += len(rows)
