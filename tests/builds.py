"""Builds the C library and the web site for their tests, with the Makefile's own targets."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parent.parent
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


def need(*programs):
    for program in programs:
        if not shutil.which(program, path=PATH):
            pytest.skip(f"{program} is not installed")


def run(*command, cwd=None, stdin="", **variables):
    """The output of a command that must succeed."""
    environment = os.environ | {"PATH": PATH} | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(command, cwd=cwd, env=environment, input=stdin, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def make(target):
    """Make a target with this Python's tools. The tests' workers take turns."""
    if sys.platform != "linux":
        pytest.skip("these tests use Linux's tools")
    if not importlib.util.find_spec("Cython"):
        pytest.skip("Cython is not installed")
    need("make", "cmake", "ninja", "cc", "flock")
    tools = [f"VENV={sys.prefix}", f"--old-file={sys.prefix}/build-tools"]
    run("flock", "Makefile", "make", *tools, target, cwd=CHECKOUT, MAKEFLAGS="")


def make_site():
    need("clang", "wasm-ld")
    if not Path("/usr/lib/wasm32-wasi/libc.a").exists():
        pytest.skip("wasi-libc is not installed")
    make("web")
    return CHECKOUT / "build" / "web"


def manual_example(language):
    """The one block in that language of docs/embedding.md."""
    page = (CHECKOUT / "docs" / "embedding.md").read_text("utf-8")
    [code] = re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    return code
