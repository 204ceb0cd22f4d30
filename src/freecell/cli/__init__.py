"""The `freecell` command. Each subcommand is a module with `add_arguments(parser)` and `run(args)`."""

from __future__ import annotations

import argparse
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence

from freecell import __version__
from freecell.cli._output import InertStream
from freecell.cli._status import BAD_INPUT, DONE, INTERRUPTED
from freecell.errors import FreeCellError, InputError
from freecell.support.system import is_broken_pipe, typed_arguments
from freecell.support.text import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

COMMANDS = {
    "analyze": "decide many deals or boards",
    "solve": "solve one board",
    "show": "print a board as it was dealt or read",
    "verify": "check a solution, or a file of them",
    "hint": "say whether a board can still be won, and the next move",
    "identify": "find the deal number of an opening layout",
    "find": "list winnable deals of a chosen difficulty",
    "play": "play in the terminal",
    "report": "summarize a results file, or turn it into a page with charts",
    "bench": "measure speed on this machine, ours or any solver's",
}
_SIGNS_OF_NO_MEMORY = (
    "failed to map segment",
    "annot allocate memory",
    "can't start new thread",
    "bad_alloc",
)


class _Formatter(argparse.HelpFormatter):
    """Keeps a description's paragraphs, and never splits a name such as relaxed-seven or --max-memory."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        import textwrap

        return textwrap.wrap(" ".join(text.split()), width, break_on_hyphens=False)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        paragraphs = (self._split_lines(each, max(width - len(indent), 1)) for each in text.split("\n\n"))
        return "\n\n".join("\n".join(indent + line for line in lines) for lines in paragraphs)


class _Parser(argparse.ArgumentParser):
    """Keeps every argument in a group. For any other, argparse builds a help formatter, whose imports
    slow each start, most of all since Python 3.14.
    """

    def __init__(self, **settings: Any) -> None:
        super().__init__(add_help=False, formatter_class=_Formatter, **settings)
        self._operands = self.add_argument_group("positional arguments")
        self._flags = self.add_argument_group("options")
        self.add_argument("-h", "--help", action="help", help="show this help message and exit")

    def add_argument(self, *names: str, **settings: Any) -> argparse.Action:
        group = self._flags if names[0].startswith("-") else self._operands
        return group.add_argument(*names, **settings)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def _run(argv: Sequence[str]) -> int:
    if argv and argv[0] == "help":
        argv = [*argv[1:2], "--help"]
    if not argv or argv[0] not in COMMANDS:
        return _run_without_command(argv)
    # To keep start-up short, only the chosen command is imported, and no garbage is collected meanwhile.
    collects = gc.isenabled()
    gc.disable()
    try:
        module = __import__(f"freecell.cli.{argv[0]}", fromlist=["run"])
        parser = _Parser(prog=f"freecell {argv[0]}", description=module.__doc__, allow_abbrev=False)
        module.add_arguments(parser)
        args, streams = parser.parse_args(argv[1:]), (sys.stdout, sys.stderr)
    finally:
        if collects:
            gc.enable()
    sys.stdout, sys.stderr = (stream and InertStream(stream) for stream in streams)
    try:
        status: int = module.run(args)
    finally:
        sys.stdout, sys.stderr = streams
    return status


def _run_without_command(argv: Sequence[str]) -> int:
    parser = _Parser(
        prog="freecell",
        description="A FreeCell engine, solver and bulk analyzer.",
        epilog="Try 'freecell solve 617' or 'freecell play'. Each command has its own --help.",
    )
    parser.add_argument("--version", action="version", version=f"freecell {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    if argv and argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version"):
        parser.error("the command comes first, and its options after it")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    parser.parse_args(argv)
    parser.print_help()
    return DONE


def main(argv: Sequence[str] | None = None) -> int:
    return run_program(_run, argv, "freecell")


def run_program(run: Callable[[Sequence[str]], int], argv: Sequence[str] | None, name: str) -> int:
    """Turn whatever ends a program into an exit status, and a failure into one line."""
    if sys.stdout is None:
        sys.stdout = io.StringIO()
    elif isinstance(sys.stdout, io.TextIOWrapper):
        # What the encoding lacks, such as a letter in a file's name, must not end the command.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = run(typed_arguments() if argv is None else argv)
        sys.stdout.flush()
        return status
    except (FreeCellError, OSError) as error:
        if is_broken_pipe(error):
            return DONE
        message = str(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if not _is_for_want_of_memory(error):
            raise
        message = "out of memory: allow this process more, or ask for less at once"
    finally:
        _drop_unwritable_output()
        if argv is None:
            gc.freeze()  # The process is about to end, and this spares it the last collections.
    # Only now are the error's frames let go, with the memory that they hold.
    print(f"{name}: {one_line(message)}", file=sys.stderr)
    return BAD_INPUT


def _is_for_want_of_memory(error: BaseException | None) -> bool:
    """It also shows as a library that cannot be loaded, or a thread that cannot be started."""
    while error is not None:
        if isinstance(error, MemoryError) or any(sign in str(error) for sign in _SIGNS_OF_NO_MEMORY):
            return True
        error = error.__cause__ or error.__context__
    return False


def _drop_unwritable_output() -> None:
    """Python flushes standard output again as it exits, which must not fail a second time."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
