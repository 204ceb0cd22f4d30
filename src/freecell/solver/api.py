"""Solving one board."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from freecell._core import Board
from freecell.errors import InputError
from freecell.solver.engine import CERTIFICATE_SIGNATURE, solve_board
from freecell.solver.options import Goal, Limits
from freecell.solver.result import Result, result_of

if TYPE_CHECKING:
    from threading import Event


def board_from(
    board: Board | int, game: str | None, cells: int | None, columns: int | None, ranks: int | None = None
) -> Board:
    """Deal a number under the given rules, or check that a board does not contradict them."""
    if not isinstance(board, Board):
        return Board.deal(
            board, "freecell" if game is None else game, cells=cells, columns=columns, ranks=ranks
        )
    if (game, cells, columns, ranks) == (None, None, None, None):
        return board
    given = {"game": game, "columns": columns, "cells": cells, "ranks": ranks}
    for (name, asked), own in zip(given.items(), board._rules, strict=True):
        if asked is not None and asked != own:
            raise InputError(f"the board has {name}={own!r}, not {asked!r}; a board carries its own rules")
    return board


def solve(
    board: Board | int,
    *,
    game: str | None = None,
    cells: int | None = None,
    columns: int | None = None,
    ranks: int | None = None,
    min_cells: bool = False,
    short: bool = False,
    effort: int | None = None,
    optimal: bool = False,
    max_states: int | None = None,
    max_memory: int | str | None = None,
    timeout: float | None = None,
    stop: Event | None = None,
    certify: bool = False,
    certificate: str | os.PathLike[str] | None = None,
) -> Result:
    """Decide a board or a numbered deal, and leave the board as it is.

    With `short`, or an `effort` from 1 to 7, look for a solution of small `length`. With `optimal`, find and
    prove the fewest `card_moves`, or with `short` too the least `length`; a limit leaves the best so far.
    With `min_cells`, find the fewest cells that win; the result's `cells` and `moves` are for that number.
    A search that reaches `max_states`, `max_memory` (bytes, or text such as "500MB") or `timeout` (seconds)
    gives the verdict "unknown". So does one whose `stop`, a threading.Event, is set by another thread.
    With `certify`, make and check a certificate of a loss. `certificate` does too, and names its file.
    """
    # A copy, as another thread may go on playing.
    board = board_from(board, game, cells, columns, ranks).copy(history=False)
    goal = Goal.checked(min_cells, short, effort, optimal)
    limits = Limits.checked(max_states, max_memory, timeout, stop)
    path = None if certificate is None else os.fsdecode(certificate)
    if path is not None:
        from freecell.support.files import check_output

        check_output(
            path, signature=CERTIFICATE_SIGNATURE, advice="it is not a certificate, so choose another name"
        )
    return result_of(board, solve_board(board, goal, limits, certify, path))


def min_cells(board: Board | int, **options: Any) -> Result:
    """Find the fewest free cells that win. This is `solve` with `min_cells=True`, and takes its keywords.

    The result's `min_cells` is None if a limit left it between `min_cells_lower` and `min_cells_upper`.
    """
    return solve(board, min_cells=True, **options)
