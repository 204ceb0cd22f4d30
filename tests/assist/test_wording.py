from freecell import Board, Move
from freecell.assist.wording import steps_of


def test_steps_in_words():
    board = Board(
        [
            "KC QH JC TH 9C",
            "KH QC JH TS",
            "KS QD JS TD 9H 8C 7D",
            "KD QS JD TC 9D 8S",
            "9S 8D 7C",
            "8H 7S 7H",
            "",
        ],
        [None] * 4,
        dict.fromkeys("CDHS", 6),
    )
    steps = steps_of(board, map(Move, ["32", "6h", "6h", "5h", "1a", "a7", "2h"]))
    assert [(step.words, step.notation) for step in steps] == [
        ("Move 9♥ 8♣ 7♦ from column 3 onto 10♠", "32"),
        ("Move 7♥ 7♠ 7♣ home", "6h 6h 5h"),
        ("Move 9♣ from column 1 to cell a", "1a"),
        ("Move 9♣ from cell a to empty column 7", "a7"),
        ("Move 7♦ home from column 2", "2h"),
    ]
