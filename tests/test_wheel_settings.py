"""The wheels are tested in environments that hold only what pyproject.toml lists for them."""

import ast
import re
import sys

import pytest

tomllib = pytest.importorskip("tomllib", reason="it came with Python 3.11")


def libraries_of(file, tests):
    """What a module imports as it loads, itself or through the tests' own helpers."""
    for node in ast.parse(file.read_text("utf-8")).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module]
            for name in (module.partition(".")[0] for module in modules):
                helpers = [*tests.glob(f"{name}.py"), *tests.parent.glob(f"tools/{name}.py")]
                yield from libraries_of(helpers[0], tests) if helpers else [name]


def test_the_wheels_tests_have_all_that_they_import(checkout):
    settings = tomllib.loads((checkout / "pyproject.toml").read_text("utf-8"))["tool"]["cibuildwheel"]
    files = [checkout / "tests/conftest.py"]
    for name in re.findall(r"\{project\}/(\S+)", " ".join(settings["test-command"])):
        assert (checkout / name).exists()
        files += [checkout / name] if name.endswith(".py") else (checkout / name).rglob("*.py")
    needed = {name for file in files for name in libraries_of(file, checkout / "tests")}
    listed = {re.match(r"[\w-]+", each)[0].replace("-", "_") for each in settings["test-requires"]}
    assert needed - sys.stdlib_module_names - {"freecell"} <= listed
