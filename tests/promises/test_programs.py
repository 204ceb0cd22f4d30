"""A program written against a release still works. tools/record_release.py recorded each."""

import json
from pathlib import Path

import pytest

import record_release

# Left out, `game` is still FreeCell for deals and a board's own for boards. Given, it now always counts.
CHANGED = {"freecell:analyze": {"game": "None"}}


@pytest.fixture(params=["version-1", "version-2"])
def record(request):
    return json.loads((Path(__file__).parent / request.param / "record.json").read_text())


def test_every_public_name_takes_the_same_arguments(record):
    names = record_release.public_names()
    assert not record["names"].keys() - names.keys()
    for name, before in record["names"].items():
        now, defaults = names[name] or [], CHANGED.get(name, {})
        before = before and [[key, kind, defaults.get(key, default)] for key, kind, default in before]
        positional = [each for each in before or [] if each[1].startswith("POSITIONAL")]
        assert now[: len(positional)] == positional, name
        assert all(each in now for each in before or []), name
        added = [each for each in now if before is not None and each not in before]
        assert not [key for key, kind, default in added if "empty" in default and "VAR" not in kind], name


def test_every_command_takes_the_same_flags(record):
    flags = record_release.flags()
    assert len(record["flags"]) >= 10
    for command, before in record["flags"].items():
        assert set(before) <= set(flags[command]), command


def test_seeded_batches_play_the_same_games(record):
    assert record_release.streams() == record["streams"]
