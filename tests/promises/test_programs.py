"""A program written against the first release still works. tools/record_release.py recorded that release."""

import json
from pathlib import Path

import record_release

RECORD = json.loads((Path(__file__).parent / "version-1/record.json").read_text())


def test_every_public_name_takes_the_same_arguments():
    names = record_release.public_names()
    assert not RECORD["names"].keys() - names.keys()
    for name, before in RECORD["names"].items():
        now = names[name] or []
        positional = [each for each in before or [] if each[1].startswith("POSITIONAL")]
        assert now[: len(positional)] == positional, name
        assert all(each in now for each in before or []), name
        added = [each for each in now if before is not None and each not in before]
        assert all("empty" not in default or kind.startswith("VAR") for _, kind, default in added), name


def test_every_command_takes_the_same_flags():
    flags = record_release.flags()
    assert len(RECORD["flags"]) == 10
    for command, before in RECORD["flags"].items():
        assert set(before) <= set(flags[command]), command


def test_seeded_batches_play_the_same_games():
    assert record_release.streams() == RECORD["streams"]
