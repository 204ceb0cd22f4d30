"""Boards in files: one to a file, folders of those, and JSON Lines with a board a line."""

import io
import os
import re
from collections.abc import Iterable, Iterator

from freecell._core import Board, BoardColumns
from freecell.analysis.inputs.grid import Grid
from freecell.analysis.tables.opening import STANDARD_INPUT, Rejoined, open_file, shown_name
from freecell.analysis.tables.text import mended, text_of
from freecell.errors import BoardError, InputError
from freecell.formats.boards import read_board
from freecell.formats.saved_game import restore_game
from freecell.formats.source import MAX_SIZE, clean_text, parse_json
from freecell.solver.fields import clean_name
from freecell.solver.rows import Rows
from freecell.support.text import counted, encoding_of, one_line

_BLOCK_CHARACTERS = 1 << 20
_BLOCK_ROWS = 4096
_BOARDS_SHOWN = 3


class BoardFiles:
    """Reads boards into rows. `own` is the run's output, which may lie in one of the folders."""

    def __init__(self, grid: Grid, own: str | None = None) -> None:
        self._grid = grid
        self._own = None if own in (None, STANDARD_INPUT) else os.path.realpath(str(own))
        self.notes: list[str] = []  # What a person should be told of how the boards were read.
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
        if self._inferred > _BOARDS_SHOWN:
            more = counted(self._inferred - _BOARDS_SHOWN, "more board")
            self.notes.append(f"It inferred something of {more}: `freecell show FILE` says what.")
        yield Rows.from_bytes(self._columns.take())

    def _files_in(self, folder: str) -> Iterator[str]:
        """At any depth, in the order that a person would give: 2 before 10. Hidden files are left out."""
        try:
            names = sorted(os.listdir(folder), key=lambda name: (re.sub(r"\d+", _padded, name), name))
        except OSError as error:
            raise InputError(f"cannot read {folder}: {error.strerror}") from None
        for path in (os.path.join(folder, name) for name in names if not _is_hidden(name)):
            if os.path.isdir(path):
                yield from self._files_in(path)
            elif not self._is_own(path) and (os.path.isfile(path) or not os.path.exists(path)):
                yield path

    def _is_own(self, path: str) -> bool:
        return bool(self._own) and f"{os.path.realpath(path)}.".startswith(f"{self._own}.")

    def _read(self, path: str) -> Iterator[int]:
        """Add a file's boards to the columns, and give their number every so often."""
        if os.path.realpath(path) == self._own:
            raise InputError(f"{path} cannot be both the boards and the results")
        label = clean_name("stdin" if path == STANDARD_INPUT else path.replace(os.sep, "/"))
        with open_file(path) as file:
            head = file.read(MAX_SIZE + 1)
            encoding = encoding_of(head)
            if not _is_json_lines(path, head[: 1 << 16].decode(encoding, "replace")):
                self._add(head, label, shown_name(path))
                yield 1
                return
            text = text_of(io.BufferedReader(Rejoined(head, file), 1 << 16), encoding)
            line = 1
            while block := mended(text.read(_BLOCK_CHARACTERS) + text.readline(MAX_SIZE + 1)):
                before = len(self._columns)
                line = self._add_lines(block.encode() + b"\n" * (block[-1] != "\n"), line, path, label)
                yield len(self._columns) - before

    def _add_lines(self, block: bytes, line: int, path: str, label: str) -> int:
        """Return the number of the line after them."""
        at = 0
        while True:
            at, line = self._columns.add_json(block, at, line, f"{label}:".encode(), _name_for_the_core)
            if at == len(block):
                return line
            end = block.index(b"\n", at) + 1
            if (text := block[at:end].strip()) and not text.startswith((b"```", b"#", b"//")):
                self._add(text, f"{label}:{line}", f"{shown_name(path)}, line {line}", is_line=True)
            at, line = end, line + 1

    def _add(self, text: bytes, name: str, place: str, is_line: bool = False) -> None:
        try:
            data = parse_json(clean_text(text, BoardError), BoardError)
            if is_line and isinstance(data, dict):
                name = _name_of(data.get("name")) or name
            self._columns.add(restore_game(data) or self._parsed(text, place), name)
        except InputError as error:
            cause = str(error).removeprefix("line 1: " * is_line)
            raise BoardError(f"{place}: {cause}") from None

    def _parsed(self, text: bytes, place: str) -> Board:
        game, columns, cells = map(self._grid.only, ("game", "columns", "cells"))
        board, inferred = read_board(text, game, cells=cells, columns=columns)
        if inferred:
            self._inferred += 1
            if self._inferred <= _BOARDS_SHOWN:
                self.notes.append(
                    f"Reading {one_line(place)}, freecell inferred that {'; '.join(inferred)}:\n{board}\n"
                )
        return board


def _padded(digits: re.Match[str]) -> str:
    return digits[0].zfill(30)


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in ("thumbs.db", "desktop.ini")


def _is_json_lines(path: str, start: str) -> bool:
    """By its name, or else by a first line that is a whole object, above another or alone in a pipe."""
    more = r"(\{|\Z)" if path == STANDARD_INPUT else r"\{"
    return path.lower().endswith((".jsonl", ".ndjson")) or bool(
        re.match(rf"\s*\{{.*\}}\s*\n\s*{more}", start)
    )


def _name_of(value: object) -> str:
    if isinstance(value, list | dict | bool):
        raise InputError("a name must be text or a number")
    return "" if value is None else clean_name(str(value))


def _name_for_the_core(text: bytes) -> bytes | None:
    if text.isdigit():
        return text if len(text) < 100 else None
    import json

    try:
        return _name_of(json.loads(text)).encode()
    except ValueError:
        return None
