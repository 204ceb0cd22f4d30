"""From the caller's names, commands and functions to the solvers that they stand for."""

import os
import re
import shlex
import shutil
from collections.abc import Iterable, Mapping, Sequence

from freecell.benchmarking.calling import SolverFunction
from freecell.benchmarking.commands import TASK, Command, KeptAlive
from freecell.benchmarking.entrant import Entrant
from freecell.benchmarking.functions import Function, InProcess
from freecell.benchmarking.launcher import CAN_FORK, Launcher
from freecell.benchmarking.trial import OURS
from freecell.errors import InputError
from freecell.support.text import quoted

SolverSpec = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | SolverFunction


def rivals_of(
    solvers: Mapping[str, SolverSpec], keep_alive: str | Iterable[str], launcher: Launcher
) -> dict[str, Entrant]:
    if not isinstance(solvers, Mapping):
        raise InputError("the solvers must be a dict from each name to a command or a function")
    kept = [keep_alive] if isinstance(keep_alive, str) else list(keep_alive)
    for name in solvers:
        if not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise InputError(f"a solver's name must be one line of text, not {name!r}")
        if name == OURS:
            raise InputError(f"the name {OURS!r} is taken by our own solver, which always runs")
    for name in kept:
        if name not in solvers:
            raise InputError(f"there is no solver named {quoted(str(name))} to keep alive")
    rivals: dict[str, Entrant] = {}
    for name, spec in solvers.items():
        if callable(spec):
            rivals[name] = Function(launcher, spec) if CAN_FORK else InProcess(launcher, spec)
        elif isinstance(spec, str) and re.fullmatch(r"[\w.]+:[\w.]+", spec) and not shutil.which(spec):
            rivals[name] = Function(launcher, spec)
        else:
            words = _words_of(name, spec)
            if name in kept and TASK in words:
                raise InputError(f"{quoted(name)} cannot be kept alive, as it needs a {TASK} for each board")
            rivals[name] = KeptAlive(launcher, words) if name in kept else Command(launcher, words)
    return rivals


def _words_of(name: str, command: object) -> list[str]:
    try:
        if isinstance(command, str):
            # On Windows a backslash parts folders, and escapes nothing.
            words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        else:
            words = list(map(os.fsdecode, command if isinstance(command, Sequence) else [command]))  # type: ignore[arg-type]
    except ValueError as error:
        raise InputError(f"the command for {quoted(name)} cannot be read: {str(error).lower()}") from None
    except TypeError:
        raise InputError(f"the solver {quoted(name)} must be a command, its words, or a function") from None
    if not words:
        raise InputError(f"the command for {quoted(name)} is empty")
    program = os.path.expanduser(words[0])
    if not shutil.which(program):
        message = f"there is no program {quoted(program, 200)} to run for {quoted(name)}"
        if os.path.isfile(program):
            message += "; for that file, put its interpreter first, or make it executable and give its path"
        raise InputError(message)
    return [program, *words[1:]]
