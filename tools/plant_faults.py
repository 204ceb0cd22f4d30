"""Mutation testing of the core: plant one fault at a time, build, and see that the soundness tests fail.

The faults are in faults.py. All is done in a scratch copy of the checkout, on one core. It needs Cython,
CMake and pytest. The exit status is 1 if a fault survives, and 2 if one could not be tried.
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
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from faults import FAULTS, Fault

CHECKOUT = Path(__file__).resolve().parent.parent
# The soundness tests, each with the files whose faults it is likely to catch. Those tests run first.
TESTS = {
    "tests/core/game/test_moves.py": ("game/movegen", "game/rules"),
    "tests/core/shortest/test_optimality.py": ("shortest/", "search/packing"),
    "tests/core/search/test_soundness.py": ("search/", "game/"),
    "tests/core/certificate/test_checkers.py": ("certificate/", "symbolic/"),
    "tests/core/symbolic/test_cubes.py": ("symbolic/",),
}
PATIENCE = 900  # Seconds for one build, or one run of the tests.


class TrialError(Exception):
    """A fault was not put to the test, so it was neither caught nor missed."""


class Scratch:
    """A copy of the checkout, with a build of its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        built = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
        for name in ("freecell", "src", "tests", "examples"):
            shutil.copytree(CHECKOUT / name, folder / name, ignore=built)
        for name in ("CMakeLists.txt", "setup.cfg"):
            shutil.copy(CHECKOUT / name, folder)
        options = ["-DFREECELL_QUICK_BUILD=ON", f"-DPython_EXECUTABLE={sys.executable}"]
        self._cmake("-S", ".", "-B", "build", "-DCMAKE_BUILD_TYPE=Release", *options)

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

    def build(self) -> None:
        # Two faults may be planted within one tick of a file system's clock, so trust no time stamp.
        self._cmake("--build", "build", "--config", "Release", "--parallel", "1", "--clean-first")
        self._cmake("--install", "build", "--prefix", "src")

    @contextmanager
    def planted(self, fault: Fault) -> Iterator[None]:
        path = self.folder / "freecell" / fault.file
        sound = path.read_text(encoding="utf-8") if path.exists() else ""
        if sound.count(fault.old) != 1:
            raise TrialError(f"its text occurs {sound.count(fault.old)} times in {fault.file}")
        path.write_text(sound.replace(fault.old, fault.new), encoding="utf-8")
        try:
            yield
        finally:
            path.write_text(sound, encoding="utf-8")

    def first_failure(self, tests: list[str]) -> str | None:
        """The name of the first test that fails. A crash shows nothing about the tests, so it is an error."""
        # -S keeps an editable install's import hook from taking the place of this build.
        command = [sys.executable, "-S", "-m", "pytest", "-x", "-q", "-rf", "--tb=short", *tests]
        path = os.pathsep.join([str(self.folder / "src"), *filter(None, sys.path)])
        status, output = self._run(*command, PYTHONPATH=path, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
        if status == 0:
            return None
        if status == 1 and (failed := re.search(r"^FAILED \S+?::(\S+)", output, re.MULTILINE)):
            return failed[1]
        raise TrialError(f"pytest ended with status {status}:\n{output}")


def try_fault(scratch: Scratch, fault: Fault) -> tuple[str, str]:
    """The outcome, and the test that caught the fault or the reason for an error."""
    try:
        with scratch.planted(fault):
            scratch.build()
        failure = scratch.first_failure(
            sorted(TESTS, key=lambda test: not fault.file.startswith(TESTS[test]))
        )
    except TrialError as error:
        return "error", str(error)
    return ("caught", failure) if failure else ("survived", "")


def is_named(fault: Fault, word: str) -> bool:
    """Whether a word is the fault's name, or the end of its file's path."""
    return word == fault.name or f"/freecell/{fault.file}".endswith(f"/{Path(word).as_posix()}")


def try_faults(scratch: Scratch, faults: list[Fault]) -> int:
    scratch.build()
    if failure := scratch.first_failure(list(TESTS)):
        raise TrialError(f"{failure} fails with no fault planted")
    print("With no fault planted, the tests pass.", flush=True)
    counts: Counter[str] = Counter()
    for fault in faults:
        started = time.monotonic()
        outcome, detail = try_fault(scratch, fault)
        counts[outcome] += 1
        print(f"{outcome:8} {fault.name:36} {time.monotonic() - started:3.0f} s  {detail}", flush=True)
    print(f"{counts['caught']} caught, {counts['survived']} survived, {counts['error']} not tried")
    return 1 if counts["survived"] else 2 if counts["error"] else 0


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="faults, or files such as packing.pxd; by default, all")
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
            return try_faults(Scratch(Path(folder)), faults)
        except TrialError as error:
            print(error, file=sys.stderr)
            return 2


if __name__ == "__main__":
    sys.exit(main())
