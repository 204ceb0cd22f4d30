"""Mutation testing of the core: switch on one fault at a time, and see that the soundness tests fail.

The faults are in faults.py, and one build holds them all. All is done in a scratch copy of the checkout, on
one core. It needs Cython, CMake and pytest. The exit status is 1 if a fault survives, and 2 if one could not
be tried.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from fault_switches import VARIABLE, with_switches
from faults import FAULTS, Fault

CHECKOUT = Path(__file__).resolve().parent.parent
# The soundness tests, each with the files whose faults it is likely to catch. Those tests run first.
TESTS = {
    "tests/core/game/test_moves.py": ("game/movegen", "game/rules"),
    "tests/core/shortest/test_optimality.py": (
        "shortest/",
        "search/packing",
        "search/geometry",
        "search/closed",
    ),
    "tests/core/search/test_soundness.py": ("search/", "game/", "engine/", "symbolic/"),
    "tests/core/certificate/test_checkers.py": ("certificate/", "symbolic/layered"),
    "tests/core/symbolic/test_cubes.py": ("symbolic/cube",),
}
PATIENCE = 900  # Seconds for the build, or one run of the tests.


class TrialError(Exception):
    """A fault was not put to the test, so it was neither caught nor missed."""


class Scratch:
    """A copy of the checkout, built with some faults. They are numbered from 1, and 0 is none."""

    def __init__(self, folder: Path, faults: list[Fault]) -> None:
        self.folder = folder
        unwanted = shutil.ignore_patterns(".*", "__pycache__", "*.so", "*.pyd", "build", "venv")
        shutil.copytree(CHECKOUT, folder, ignore=unwanted, dirs_exist_ok=True)
        for file in {fault.file for fault in faults}:
            path = folder / "freecell" / file
            own = {number: fault for number, fault in enumerate(faults, 1) if fault.file == file}
            try:
                path.write_text(with_switches(path.read_text(encoding="utf-8"), own), encoding="utf-8")
            except (OSError, ValueError) as error:
                raise TrialError(str(error)) from None
        options = ["-DFREECELL_QUICK_BUILD=ON", f"-DPython_EXECUTABLE={sys.executable}"]
        self._cmake("-S", ".", "-B", "build", "-DCMAKE_BUILD_TYPE=Release", *options)
        self._cmake("--build", "build", "--config", "Release", "--target", "_core")
        core = next(path for path in folder.glob("build/**/_core.*") if path.suffix in (".so", ".pyd"))
        shutil.copy(core, folder / "src/freecell")

    def _run(self, *command: str, **variables: str) -> tuple[int, str]:
        try:
            done = subprocess.run(
                command,
                cwd=self.folder,
                env=os.environ | variables,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                timeout=PATIENCE,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise TrialError(str(error)) from None
        return done.returncode, done.stdout

    def _cmake(self, *arguments: str) -> None:
        status, output = self._run("cmake", *arguments)
        if status:
            raise TrialError(f"the build failed:\n{output}")

    def first_failure(self, number: int, tests: list[str]) -> str | None:
        """The first test, or check in the core, that fails. A crash shows nothing, so it is an error."""
        # -S keeps an editable install's import hook from taking the place of this build.
        pytest = [sys.executable, "-S", "-m", "pytest", "-xqs", "-rf", "--tb=short", "-m", "not slow"]
        path = os.pathsep.join([str(self.folder / "src"), *filter(None, sys.path)])
        variables = {"PYTHONPATH": path, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", VARIABLE: str(number)}
        for test in tests:
            status, output = self._run(*pytest, test, **variables)
            if failed := re.search(r"^FAILED \S+?::(\S+)|(\w+:\d+: a check failed)", output, re.MULTILINE):
                return failed[1] or failed[2]
            if status:
                raise TrialError(f"pytest ended with status {status}:\n{output}")
        return None


def try_fault(scratch: Scratch, number: int, fault: Fault) -> tuple[str, str]:
    """The outcome, and what caught the fault or the reason for an error."""
    tests = sorted(TESTS, key=lambda test: not fault.file.startswith(TESTS[test]))
    try:
        failure = scratch.first_failure(number, tests)
    except TrialError as error:
        return "error", str(error)
    return ("caught", failure) if failure else ("survived", "")


def is_named(fault: Fault, word: str) -> bool:
    """Whether a word is the fault's name, or the end of its file's path."""
    return word == fault.name or f"/freecell/{fault.file}".endswith(f"/{Path(word).as_posix()}")


def try_faults(scratch: Scratch, faults: list[Fault]) -> int:
    if failure := scratch.first_failure(0, list(TESTS)):
        raise TrialError(f"{failure} fails with no fault planted")
    print("With no fault planted, the tests pass.", flush=True)
    counts: Counter[str] = Counter()
    for number, fault in enumerate(faults, 1):
        started = time.monotonic()
        outcome, detail = try_fault(scratch, number, fault)
        counts[outcome] += 1
        print(f"{outcome:8} {fault.name:36} {time.monotonic() - started:3.0f} s  {detail}", flush=True)
    print(f"{counts['caught']} caught, {counts['survived']} survived, {counts['error']} not tried")
    return 1 if counts["survived"] else 2 if counts["error"] else 0


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="faults, or files such as twins.pxd; by default, all")
    parser.add_argument("--list", action="store_true", help="list the faults, and plant none")
    options = parser.parse_args(arguments)
    for word in options.names:
        if not any(is_named(fault, word) for fault in FAULTS):
            parser.error(f"{word!r} is neither a fault nor a file that has one; see --list")
    faults = [f for f in FAULTS if not options.names or any(is_named(f, word) for word in options.names)]
    if options.list:
        print(*(f"{fault.file:28} {fault.name}" for fault in faults), sep="\n")
        return 0
    with tempfile.TemporaryDirectory(prefix="freecell-faults-") as folder:
        try:
            return try_faults(Scratch(Path(folder), faults), faults)
        except TrialError as error:
            print(error, file=sys.stderr)
            return 2


if __name__ == "__main__":
    sys.exit(main())
