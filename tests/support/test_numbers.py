"""A deal's number reads the same as a command's BOARD and in a file's cell."""

import json
from pathlib import Path

import pytest


def in_both_places(cli, text):
    Path("deals.csv").write_text(f'deal\n"{text}"\n', encoding="utf-8")
    return cli("identify", text), cli("analyze", "@deals.csv", "--jobs", 1, "--json", "--max-states", 1)


@pytest.mark.parametrize(
    "text", ["11982", "#11982", "# 11982", "11,982", "11 982", "11_982", " 011982 ", "11982.0", "１１９８２"]
)
def test_ways_to_write_a_deal(cli, text):
    one, many = in_both_places(cli, text)
    assert one.out == "11982\n" and json.loads(many.out)["unknown_deals"] == [11982]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0", "there is no deal 0"),
        ("8,589,934,592", "there is no deal 8589934592"),
        ("abc", "not a deal number"),
        ("1,2", "not a whole number"),
        ("11.982", "ambiguous"),
        ("1.000", "ambiguous"),
        ("1e3", "rounded"),
    ],
)
def test_what_is_not_a_deal(cli, text, cause):
    for outcome in in_both_places(cli, text):
        assert outcome.status == 2 and cause in outcome.err
