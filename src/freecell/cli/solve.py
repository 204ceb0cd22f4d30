"""Solve one board, and print a short solution as numbered steps.

Exit status: 0 if it is solved, 1 if it cannot be won, 3 if a limit ended the search or the certificate.
"""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from freecell._core import Board, Move
from freecell.assist.wording import board_name, move_in_words, spelt_out, steps_of
from freecell.cli._arguments import add_goals, add_limits, goal_of, limits_of
from freecell.cli._input import add_board, add_moves, load_position
from freecell.cli._output import has_symbols, limit_advice, note, picture_of, print_json, print_styled
from freecell.cli._status import OF_VERDICT
from freecell.errors import InputError
from freecell.solver.engine import CERTIFICATE_SIGNATURE, solve_board
from freecell.solver.outcome import Outcome
from freecell.support.text import counted


def add_arguments(parser: ArgumentParser) -> None:
    add_board(parser, optional=True)
    add_moves(parser)
    output = parser.add_argument_group("output")
    output.add_argument(
        "--format",
        choices=("words", "notation", "single", "boards"),
        help="words: numbered steps (the default); notation: standard notation; "
        "single: the same, one card at a time; boards: the board after each move",
    )
    output.add_argument("--json", action="store_true", help="print the result as JSON")
    output.add_argument("--cards", action="store_true", help="add each move's cards and places to the JSON")
    output.add_argument(
        "--stream",
        action="store_true",
        help="in place of BOARD: answer each line of standard input, a deal or a JSON board, in JSON",
    )
    output.add_argument("--html", metavar="FILE", help="also write a replay to open in a browser")
    output.add_argument("--certificate", metavar="FILE", help="for a lost board, also write the proof")
    output.add_argument("--plan", metavar="FILE", help="also write the solution as a plan in PDDL")
    output.add_argument("--force", action="store_true", help="let these overwrite a file of another kind")
    goals = add_goals(parser)
    goals.add_argument(
        "--fast", action="store_true", help="the first solution found, in place of a short one"
    )
    add_limits(parser)


def run(args: Namespace) -> int:
    if args.fast and (args.short or args.optimal or args.effort is not None):
        raise InputError("--fast cannot go with --short, --effort or --optimal")
    if args.stream:
        from freecell.cli._stream import serve

        return serve(args)
    if args.board is None:
        raise InputError("give a BOARD, such as 617 or a file (see freecell solve --help)")
    if args.cards and not args.json:
        raise InputError("--cards goes with --json or --stream")
    if args.json and args.format:
        raise InputError("--json cannot go with --format")
    board = load_position(args)
    _check_outputs(args, board)
    args.short = args.short or not (args.fast or args.optimal)
    outcome = solve_board(board, goal_of(args), limits_of(args), path=args.certificate)
    start, moves = board._with_cells(outcome.cells) if args.min_cells else board, outcome.moves
    # The files come first, so that they are there even if the reader of a pipe leaves early.
    if moves is not None:
        _write_files(args, board, start, moves)
    elif paths := [path for path in (args.html, args.plan) if path is not None]:
        note(f"There is no solution, so nothing was written to {' or '.join(paths)}.")
    if args.certificate:
        note(_about_certificate(args.certificate, outcome))

    # Bare notation is for other programs, so nothing else shares standard output with it.
    is_bare = args.format in ("notation", "single")
    if args.json:
        from freecell.solver.result_json import json_of

        print_json(json_of(board, outcome, args.cards))
    elif moves is None:
        (note if is_bare else print)(_without_solution(board_name(board), outcome))
    else:
        headline = _with_solution(board_name(board), outcome, args.short)
        if not is_bare:
            print(headline, end="\n\n" if moves else "\n")
        elif args.min_cells or args.optimal:
            note(headline)
        for line in _lines(args.format, start, moves):
            print_styled(line)
    return OF_VERDICT["unknown" if outcome.certified is False else outcome.verdict]


def _about_certificate(path: str, outcome: Outcome) -> str:
    if outcome.certified:
        return f"Wrote the certificate to {path}."
    if outcome.certified is None:
        return f"No loss was found, so {path} was not written."
    return f"For the certificate, {limit_advice(outcome.limit)}, so {path} was not written."


def _without_solution(name: str, outcome: Outcome) -> str:
    lower = outcome.min_cells_lower
    if outcome.verdict == "unknown":
        known = f" It needs at least {counted(lower, 'cell')}." if lower else ""
        return f"{name} is unknown: {limit_advice(outcome.limit)}.{known}"
    cells = "" if lower is None else f", even with {counted(outcome.cells, 'cell')}"
    return f"{name} is unsolvable{cells}: a complete search finds no win."


def _with_solution(name: str, outcome: Outcome, by_length: bool) -> str:
    solved = f"is solved in {counted(outcome.length or 0, 'move')} ({outcome.card_moves} card by card)"
    why = limit_advice(outcome.limit)
    if outcome.min_cells_lower is None:
        headline = f"{name} {solved}."
    elif outcome.min_cells is not None:
        headline = f"{name} needs {counted(outcome.min_cells, 'cell')}, and then {solved}."
    else:
        bounds = f"from {outcome.min_cells_lower} to {outcome.min_cells_upper} cells"
        headline = f"{name} needs {bounds}: {why}. With {outcome.cells} it {solved}."
    if outcome.optimal is None:
        return headline
    if outcome.optimal:
        return f"{headline} No solution has fewer {'moves' if by_length else 'single-card moves'}."
    fewest = "The fewest" if by_length else "Card by card, the fewest"
    return f"{headline} {fewest} possible is at least {outcome.card_moves_lower}: {why}."


def _lines(form: str | None, start: Board, moves: list[Move]) -> Iterator[str]:
    board, symbols = start.copy(), has_symbols()
    steps = enumerate(steps_of(start, moves, symbols), 1)
    if form in ("notation", "single"):
        yield " ".join(map(str, spelt_out(start, moves) if form == "single" else moves))
    elif form == "boards":
        yield picture_of(board)
        for number, step in steps:
            for move in step.moves:
                yield f"\n{number}. {move_in_words(board, move, symbols)} ({move})\n"
                board.push(move)
                yield picture_of(board)
    else:
        yield from (f"{number:3}. {step.words:<44} ({step.notation})" for number, step in steps)


def _check_outputs(args: Namespace, board: Board) -> None:
    """Find out before the search whether each file can be written, and without loss."""
    # Some file systems ignore the case of a name.
    paths = [os.path.realpath(path).casefold() for path in (args.html, args.plan, args.certificate) if path]
    if len(set(paths)) < len(paths):
        raise InputError("--html, --plan and --certificate each need a file of their own")
    if args.html is not None:
        from freecell.assist.replay import SIGNATURE

        _check_output(args, args.html, SIGNATURE, "a replay")
    if args.certificate is not None:
        _check_output(args, args.certificate, CERTIFICATE_SIGNATURE, "a certificate")
    if args.plan is not None:
        from freecell.formats.planning import task_of
        from freecell.formats.solutions.plans import PLAN_SIGNATURE

        if args.min_cells:
            raise InputError("--plan cannot go with --min-cells: a task fixes the number of cells")
        _check_output(args, args.plan, PLAN_SIGNATURE, "one of our plans")
        args.task = args.task or task_of(board)


def _check_output(args: Namespace, path: str, signature: str, kind: str) -> None:
    from freecell.support.files import check_output

    inputs = [source for source in (args.board, args.moves) if source]
    advice = f"it is not {kind}; --force overwrites it"
    check_output(path, force=args.force, signature=signature, inputs=inputs, advice=advice)


def _write_files(args: Namespace, board: Board, start: Board, moves: list[Move]) -> None:
    if args.html is not None:
        from freecell.assist.replay import replay_page

        _write(args.html, "replay", replay_page(start, moves))
    if args.plan is not None:
        from freecell.formats.solutions.plans import plan_text

        # A plan starts where its task does, before any --moves.
        played = board.history[len(args.task.board.history) :]
        _write(args.plan, "plan", plan_text(args.task, [*played, *moves]))


def _write(path: str, kind: str, text: str) -> None:
    from freecell.support.files import write_whole

    write_whole(path, text.encode())
    note(f"Wrote the {kind} to {path}.")
