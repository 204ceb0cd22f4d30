from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from freecell import InputError
from freecell.analysis.inputs.sources import deals_from
from freecell.solver.deal_rows import rows_of


def first(deals, count):
    return [rows.label(index) for rows in map(rows_of, deals.parts(count)) for index in range(len(rows))]


def listed(source):
    deals = deals_from(source)
    found = first(deals, 10_000)
    assert deals.total in (None, len(found))
    return found


def in_file(content):
    Path("deals.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    return listed("@deals.txt")


@pytest.mark.parametrize(
    ("text", "deals"),
    [
        ("617,1941,5000-5002", [617, 1941, 5000, 5001, 5002]),
        ("#617", [617]),
        ("1–3", [1, 2, 3]),
        ("#1 - #3", [1, 2, 3]),
        ("1..3", [1, 2, 3]),
        ("1 to 3", [1, 2, 3]),
        ("11, 982", [11, 982]),
        ("1,2,617", [1, 2, 617]),
        ("1-2,200-201", [1, 2, 200, 201]),
        ("5,5,2,", [5, 5, 2]),
        ("ms617,MS1-ms2 ms4-5", [617, 1, 2, 4, 5]),
        (
            "shuffle:5-6,7,pysol:98765432109876543210",
            ["shuffle:5", "shuffle:6", 7, "pysol:98765432109876543210"],
        ),
        ("8589934591", [8589934591]),
    ],
)
def test_lists(text, deals):
    assert listed(text) == deals


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("0", "no deal 0"),
        ("1-8589934592", "no deal 8589934592"),
        ("9" * 5000, "so many digits"),
        ("5-1", "backwards"),
        ("shuffle:0-5", "runs from 1"),
        ("shuffle:1-1,000", "ambiguous"),
        ("shuffle:1-pysol:5", "not a deal"),
        ("shuffle:9-5", "write shuffle:5-9"),
        (["617", "board.txt"], "not the name of a deal"),
        ("12345678901234567", "write pysol:12345678901234567"),
        ("abc", "'abc' is not a deal"),
        ("-5", "not a deal"),
        ("1.5", "not a deal"),
        (" ", "empty"),
        ("1-32,000", "ambiguous: write 1-32000"),
        ("11,982", "ambiguous: write 11982"),
        ("1,000-2,000", "ambiguous"),
        ("7,1-32,000", "ambiguous"),
        ("1-32 000", "ambiguous"),
        (range(5), "no deal 0"),
        ([1, 2.0], "whole number"),
        ([True], "whole number"),
        (None, "whole number"),
        (b"12", "whole number"),
    ],
)
def test_bad_lists(source, cause):
    with pytest.raises(InputError, match=cause):
        deals_from(source)


def test_any_iterable_is_taken_lazily():
    assert listed(range(9, 0, -4)) == [9, 5, 1]
    assert listed(617) == [617]
    endless = deals_from(count(5))
    assert (endless.total, first(endless, 2), first(endless, 1)) == (None, [5, 6], [7])
    assert deals_from("1-8589934591").take(4096).numbers == range(1, 4097)


@pytest.mark.parametrize(
    "content",
    [
        "617\n11982\n5\n",
        "617, 11982, 5",
        "617;11982;5",
        "[617, 11982, 5]",
        "\ufeff617\r\n\r\n11982\r\n5",
        "617\r11982\r5\r",
        "617\n11982\n5\n".encode("utf-16"),
        "Schöne Spiele\n617\n11982\n5\n",
        "#617, #11982 and #5.",
        "617 and 11982\nand 5\n",
        "Hard: 617, and 11982.\n5.\n",
        "# mine\n#617  # hard\n#11982\n5\n",
        "Hard: 617, 11982\n5\n",
        "No. 617\n11982\n5\n",
        "Game #617\nLost:\n11982\nEasy: 5\n",
        "S\t617\nS\t11982\nS\t5\n",
        "hard 617\nlost 11982\n5 is easy\n",
        "Exported 2024-03-01 12:30\nAs of 1 March 2024\n617\n11\u202f982\n5\n",
        "Deal 617\nDeal 11982\nDeal 5\n",
        'Hard deals, 2024 edition\n\n617.0\n"11,982"\n5.00\n',
        'My deals,,\n617,,\n,,\n"11,982",,\n5,,\n',
        "617;\n11.982;\n5,0;\n",
        "```\n617\n11982\n5\n```\n",
        'Deal\n617.0\n"11,982"\n5\n',
        "Deals of 2024\n\nNote;Deal number;Score\nhard;617;1\n;;\nlost;11,982;2\n;5;3\n",
        "Exported,2024-01-01\nDeals,3\n\nscore,deal\n4,617\n5,11982\n6,5\n",
        "deal\tcells\n617\t2\n11982\t5\n5\t2\n",
        '{"deal": 617}\n{"deal": 11982.0}\n{"deal": "5"}\n',
    ],
)
def test_files_as_people_save_them(content):
    assert in_file(content) == [617, 11982, 5]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("617\n11,982\n", "line 2: the comma in 11,982 is ambiguous"),
        ("deal\n617\n11,982\n", "line 3: more cells than the header"),
        ("617\n11.982\n", "line 2: the point .* is ambiguous"),
        ("617\n617.5\n", "line 2: 617.5 is not a whole number"),
        ("deal\n8.59E+09\n", "line 2: .* rounded"),
        ("617\nabc\n", "line 2: 'abc'"),
        ("l941\n617\n", "line 1: 'l941'"),
        ("1 941\n11 982\n", "line 1: the space in 1 941 is ambiguous: write 1941"),
        ("5\n617, 1-11 982\n", "line 2: the space in 1-11 982"),
        ("Try 617 first\n1941\n", "line 1: .* begin it with '# '"),
        ("Top 10\n617\n1941\n", "line 1: .* title"),
        ("617\n1941\nTotal: 2\n", "line 3"),
        ("PySol: 146692\n617\n", "line 1"),
        ("name,score\nann,40\nbob,50\n", "line 2: .* columns"),
        ("#N/A\n617\n", "line 1"),
        ("deal,note\n617,a\n,b\n", "line 3: the row has no deal"),
        ("id,score\n617,40\n", "line 2: .* columns"),
        ("617 2\n11982 5\n5 2\n", "line 1: .* columns"),
        ("deal,deal\n1,2\n", "two columns are called deal"),
        ("1\n0\n", "line 2: there is no deal 0"),
        ("deal\n", "no deals"),
        ("", "no deals"),
        ("Schöne Spiele\n617\n".encode("cp1252"), "save it as UTF-8"),
        ("between 1 and 5\n", "line 1"),
        (b"PK\x03\x04", "workbook"),
    ],
)
def test_bad_files(content, cause):
    with pytest.raises(InputError, match=cause):
        in_file(content)


@given(st.text("abdeHlNo:.,;- \t", max_size=8), st.text("abdeHlNo:.,;- \t", max_size=8))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_deal_is_never_dropped_with_a_title(before, after):
    with suppress(InputError):
        assert in_file(f"{before}617{after}\n1941\n") == [617, 1941]


PIECES = [*'0159,;.-\t\n\r "#{}[]:e²\0', "617", "000", "deal", "Deal ", '{"deal":', "1e99", "PAR1", "–"]


@pytest.mark.filterwarnings("ignore")
def test_any_text_gives_deals_or_our_error():
    @given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join) | st.text(), st.binary(max_size=3))
    def check(text, noise):
        Path("deals.txt").write_bytes(text.encode(errors="replace") + noise)
        for source in (text, "@deals.txt"):
            try:
                deals = deals_from(source)
            except InputError as error:
                assert "\n" not in str(error)
            else:
                assert all(1 <= deal < 2**33 for deal in first(deals, 50))

    check()


@pytest.mark.parametrize("top", ["", "deal\n"])
def test_a_long_list_is_read_and_checked_to_its_end(top):
    deals = [deal * 7919 % 100_003 for deal in range(1, 20_000)]
    text = top + "\r\n".join(map(str, deals))
    Path("deals.txt").write_text(f"{text}\nshuffle:5\n", newline="")
    assert first(deals_from("@deals.txt"), None) == [*deals, "shuffle:5"]
    with pytest.raises(InputError, match=f"line {20_000 + len(top.split())}: there is no deal 0"):
        in_file(f"{text}\n0\n")
