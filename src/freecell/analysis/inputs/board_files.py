"""Boards in files: one to a file, folders of those, and JSON Lines with a board a line."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator

from freecell._core import BoardColumns
from freecell.analysis.inputs.grid import Grid
from freecell.analysis.tables.opening import STANDARD_INPUT, open_file, shown_name, text_of
from freecell.errors import BoardError, InputError
from freecell.formats.boards import read_board
from freecell.formats.saved_game import FORMAT as SAVED_GAME
from freecell.formats.source import MAX_SIZE, clean_text, parse_json
from freecell.solver.fields import clean_name
from freecell.solver.rows import Rows
from freecell.support.files import check_apart
from freecell.support.text import counted, one_line

_BLOCK_ROWS = 4096
_BOARDS_SHOWN = 3
# What else a folder of boards may hold: hidden files, the papers of a collection, pictures and programs.
_NO_BOARD = (
    r"(?i)\..*|.*~|thumbs\.db|desktop\.ini|__pycache__|__macosx|makefile"
    r"|(read_?me|licen[sc]es?|copying|notes|notice|changelog|authors|credits)(\.\w+)*"
    r"|.*\.(png|jpe?g|gif|svg|pdf|html?|zip|py|sh|ipynb|parquet|cert|totals\.json)"
)


class BoardFiles:
    """Reads boards into rows. `out` is the run's output, which may lie in one of the folders."""

    def __init__(self, grid: Grid, out: str | None, note: Callable[[str], object]) -> None:
        self._rules, self._out, self._note = grid.single_values(), out, note
        self._notes: list[str] = []  # What a person should be told of how the first boards were read.
        self._inferred = 0
        self._columns = BoardColumns(grid.asked)

    def rows(self, paths: Iterable[str]) -> Iterator[Rows]:
        for path in paths:
            count = 0
            for file in self._files_in(path) if os.path.isdir(path) else [path]:
                for found in self._read(file):
                    count += found
                    if len(self._columns) >= _BLOCK_ROWS:
                        yield Rows.from_bytes(self._columns.take())
            if not count:
                raise InputError(f"{shown_name(path)} holds no boards")
        for text in self._notes:
            self._note(text)
        if self._inferred > _BOARDS_SHOWN:
            more = counted(self._inferred - _BOARDS_SHOWN, "more board")
            self._note(f"It inferred something of {more}: `freecell show FILE` says what.")
        yield Rows.from_bytes(self._columns.take())

    def _files_in(self, folder: str) -> Iterator[str]:
        """At any depth, in the order that a person would give: 2 before 10."""
        try:
            entries = sorted(os.scandir(folder), key=lambda of: (re.sub(r"\d+", _padded, of.name), of.name))
        except OSError as error:
            raise InputError(f"cannot read {folder}: {error.strerror}") from None
        out_folder, out_name = os.path.split(os.path.realpath(self._out or ""))
        has_output = self._out and os.path.realpath(folder) == out_folder
        for entry in entries:
            if re.fullmatch(_NO_BOARD, entry.name):
                continue
            if entry.is_dir():
                yield from self._files_in(entry.path)
            elif has_output and f"{entry.name}.".startswith(f"{out_name}.") and _is_results(entry):
                continue
            elif entry.is_file() or not os.path.exists(entry):  # A broken link is named, and a device is not.
                yield entry.path

    def _read(self, path: str) -> Iterator[int]:
        """Add a file's boards to the columns, and give their number every so often."""
        check_apart(self._out, path)
        label = "stdin" if path == STANDARD_INPUT else clean_name(os.path.normpath(path).replace(os.sep, "/"))
        with text_of(open_file(path), shown_name(path)) as text:
            block, line = text.read(MAX_SIZE + 1), 1
            if not _is_json_lines(path, block[: 1 << 16]):
                self._add(block, label, shown_name(path))
                yield 1
                return
            while block:
                before, lines = len(self._columns), (block + text.readline(MAX_SIZE + 1)).removesuffix("\n")
                line = self._add_lines(f"{lines}\n".encode(), line, path, label)
                yield len(self._columns) - before
                block = text.read(MAX_SIZE)

    def _add_lines(self, block: bytes, line: int, path: str, label: str) -> int:
        """The core reads the plain lines. Return the number of the line after them all."""
        at = 0
        while True:
            at, line = self._columns.add_json(block, at, line, f"{label}:".encode(), _name_for_the_core)
            if at == len(block):
                return line
            end = block.index(b"\n", at) + 1
            text = block[at:end].decode().strip()
            if text and not text.startswith(("```", "#", "//")):
                self._add(text, f"{label}:{line}", f"{shown_name(path)}, line {line}", is_line=True)
            at, line = end, line + 1

    def _add(self, text: str, name: str, place: str, is_line: bool = False) -> None:
        try:
            if is_line and isinstance(data := parse_json(clean_text(text, BoardError), BoardError), dict):
                name = _name_of(data.get("name")) or name
            board, inferred = read_board(text, **({} if SAVED_GAME in text else self._rules))
            self._columns.add(board, name)
        except InputError as error:
            cause = str(error).removeprefix("line 1: ") if is_line else error
            raise BoardError(f"{place}: {cause}") from None
        self._inferred += bool(inferred)
        if inferred and self._inferred <= _BOARDS_SHOWN:
            what = "; ".join(inferred)
            self._notes.append(f"Reading {one_line(place)}, freecell inferred that {what}:\n{board}\n")


def _padded(digits: re.Match[str]) -> str:
    return digits[0].zfill(30)


def _is_results(entry: os.DirEntry[str]) -> bool:
    """Whether a file that has the output's name is that, and not a board that it would overwrite."""
    with open_file(entry.path) as file:
        start = file.read(1024)
    return not start or b"verdict" in start.replace(b"\0", b"").lower()


def _is_json_lines(path: str, start: str) -> bool:
    """By its name, or else by a first line that is a whole object, above another or alone in a pipe."""
    below = r"(\{|\Z)" if path == STANDARD_INPUT else r"\{"
    has_two_objects = re.match(rf"\s*\{{.*\}}[^\S\n]*\n\s*{below}", start)
    return path.lower().endswith((".jsonl", ".ndjson")) or bool(has_two_objects)


def _name_of(value: object) -> str:
    if isinstance(value, list | dict | bool):
        raise InputError("a name must be text or a number")
    return "" if value is None else clean_name(str(value))


def _name_for_the_core(text: bytes) -> bytes | None:
    try:
        return _name_of(json.loads(text)).encode()
    except ValueError:
        return None
