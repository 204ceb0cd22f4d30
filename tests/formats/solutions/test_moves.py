import pytest

from freecell import InputError
from freecell.formats.solutions.moves import parse_moves


@pytest.mark.parametrize(
    "text",
    [
        "3a 32 84v3 1h",
        "3A, 32, 84V3, 1H.",
        "3a3284v31h",
        "3-a 3->2 8→4v3 1 -> h",
        "Game 12\nDeal 1, by a friend:\n\n```\n3a 32\n84v3 1h  # nearly there\n```\nGood luck",
        "#12 A friend\n3a 32 84v3 1h",
        "1. 3a\n2. 32\n3. 84v3\n4. 1h",
        "1) 3a 2) 32 3) 84v3 4) 1h",
        "step,move\n1,3a\n2,32\n3,84v3\n4,1h",
        "Moves: 3a 32 84v3 1h",
        "3a\r\n32\r\n84v3\r\n1h\r\n".encode("utf-16"),
        '["3a", "32", "84v3", "1h"]',
        '{"deal": 1, "moves": "3a 32 84v3 1h"}',
        "-=-=-=-=-\n\n3a 32 \n84v3 1h \n\nThis game is solveable.\nTotal number of states checked is 12.",
        ": 5D AD 4H\n\nMove: 3a \n: 5D AD\n====\nMove: 32\nMove: 84v3\nMove: 1h",
        "Move a card from stack 2 to freecell 0\nMove 1 cards from stack 2 to stack 1\n"
        "Move 3 cards from stack 7 to stack 3\nMove a card from stack 0 to the foundations",
    ],
)
def test_ways_to_write_moves(text):
    assert list(map(str, parse_moves(text))) == ["3a", "32", "84v3", "1h"]


def test_fc_solves_names_for_the_tenth_column_and_the_eighth_cell():
    assert " ".join(map(str, parse_moves("105 a10 10h 110v2 10 8k k1"))) == "05 a0 0h 10v2 10 8i i1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3a 32\n7b 3q 37", "line 2: '3q' is not a move"),
        ("3a\n32\n3q", "line 3: '3q'"),
        ("3a\nthen something else\n32", "line 2: 'then'"),
        ("no moves here", "line 1: 'no'"),
        ("I could not solve this game.\nTotal number of states checked is 9.", "found no solution"),
        ("Iterations count exceeded.\nTotal number of states checked is 9.", "found no solution"),
        ("-=-=-=-=-\n\nH-0 C-0 D-0 S-0\n: 5D AD\n" + "=" * 20, "no moves: run it with -m -snx"),
        ('{"moves": null}', "no .moves."),
        ("3a " * 400_000, "over 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_wrong_moves(text, message):
    with pytest.raises(InputError, match=message):
        parse_moves(text)
