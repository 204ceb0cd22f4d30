"""Solutions as other people and programs publish them. A valid one is never called wrong."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from freecell import Board, solve
from freecell.formats.solutions.answers import judge_answer
from freecell.formats.solutions.catalogues import entries_of

SAMPLES = Path(__file__).parent / "samples"
# From the collection at github.com/macroxue/freecell.
MACROXUE = """\
5:1r1r4r14a1181r1r43424174616r64d5248782185171765r53258r28268131373r
48:563r535r51353831b13115631r6r636r1rb62r7675a2878r4841
"""


def text_of(deal, **rules):
    return " ".join(map(str, solve(deal, **rules).moves))


@pytest.mark.parametrize(
    ("name", "deal", "words"),
    [
        ("f-for-foundation.txt", 4242, "standard"),
        ("macroxue-solution.txt", 4242, "standard"),
        ("mixed-run-lengths.txt", 1091, "microsoft-mixed"),
        ("moves-after-the-win.txt", 1001, "after the win"),
        ("moves-by-card-name.txt", 4242, "standard"),
        ("solution-catalogue.txt", 1002, "microsoft"),
    ],
)
def test_solutions_that_were_once_refused(cli, name, deal, words):
    outcome = cli("verify", deal, SAMPLES / name)
    assert outcome.status == 0 and words in outcome.out
    assert cli("verify", deal + 10, SAMPLES / name).status == (2 if "catalogue" in name else 1)


def test_macroxues_files_leave_out_every_move_home(cli):
    for deal in (5, 48):
        assert "macroxue" in cli("verify", deal, "-", stdin=MACROXUE).out
        assert judge_answer(Board.deal(deal), MACROXUE).kind == "won"
    assert judge_answer(Board.deal(48), MACROXUE.replace("4841", "")).kind == "wrong"


def test_f_is_a_cell_where_there_is_one():
    assert judge_answer(Board.deal(1), text_of(1).replace("h", "f")).kind == "won"
    assert judge_answer(Board.deal(1, cells=6), text_of(1).replace("h", "f")).kind == "wrong"


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("6S to temp\n3S to temp", "move 2: 3S to a cell is illegal: 3S is covered"),
        ("6S to 7H\n6D out", "no column ends in 7H"),
        ("6S to empty pile\n6D out", "no column is empty"),
        ("6S out\n6D out", "move 1: 1h is illegal"),
        ("1r1r1r1r1r", "move 5: 1r is illegal: no cell is free"),
        ("1rb2", "the cells hold only 1"),
    ],
)
def test_a_wrong_move_by_name(moves, reason):
    assert reason in judge_answer(Board.deal(1), moves).reason


@pytest.mark.parametrize(
    "form",
    [
        "#{}\n{}\n",
        "#{} A friend\n{}",
        "Game {}:\n{}",
        "## Deal #{}\n{}",
        "Deal {}: {}",
        "{}: {}",
        "{},{}",
        "{} {}",
    ],
)
def test_the_forms_of_a_catalogue(cli, form):
    deals = [9, 10, 617, 1941]
    text = "Some solutions\n" + "\n".join(form.format(deal, text_of(deal)) for deal in deals)
    assert [entry.name for entry in entries_of(text.split("\n"))] == [None, *map(str, deals)]
    Path("all.txt").write_text(text)
    assert all(cli("verify", deal, "all.txt").status == 0 for deal in deals)
    assert cli("verify", "-", "all.txt", stdin=str(Board.deal(617))).status == 0
    assert "none for deal 5" in cli("verify", 5, "all.txt").err


def test_numbered_lines_are_no_catalogue():
    moves = text_of(2).split()
    lines = [f"{i + 1}: {' '.join(moves[i : i + 10])}" for i in range(0, len(moves), 10)]
    assert judge_answer(Board.deal(2), "\n".join(["Deal 2", *lines, "Deal 3 is next"])).kind == "won"


@pytest.mark.parametrize(
    ("text", "seems"),
    [
        ("deal,verdict,moves\n1,solved,3a 32", "results file"),
        (str(Board.deal(1)), "a board, not a solution"),
        ("6S to temp\nthen 6D somewhere\n3S out", "line 2: .* such as '4D to 5C'"),
    ],
    ids=lambda text: text[:12],
)
def test_what_cannot_be_read_is_named(cli, text, seems):
    assert re.search(seems, cli("verify", 1, "-", stdin=text).err)


def test_a_solvers_answer(cli):
    board, result = Board.deal(3), solve(3)
    for answer in (text_of(3), result.moves, text_of(3).encode("utf-16"), cli("solve", 3, "--fast").out):
        assert judge_answer(board, answer) == ("won", result.length, result.card_moves, None)
    lost = ["unsolvable\n", "I could not solve this game.\n", cli("solve", 11982).out]
    lost += [cli("solve", 11982, "--json").out]
    lost += [
        "[t=0.01s, 9 KB] Completely explored state space -- no solution!",
        "[t=1s] Task is provably unsolvable.",
    ]
    unknown = ["Unknown", "Iterations count exceeded.\nMove a card from stack 0 to freecell 0"]
    unknown += [cli("solve", 11982, "--max-states", 1).out]
    wrong = [
        "Search stopped without finding a solution.",
        "",
        "Segmentation fault",
        text_of(4),
        text_of(3)[:-3],
        b"\0\1\2",
        "3a " * 400_000,
    ]
    for kind, answers in {"unsolvable": lost, "unknown": unknown, "wrong": wrong}.items():
        assert [judge_answer(board, answer).kind for answer in answers] == [kind] * len(answers)


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed")
def test_fc_solves_notation_without_lengths():
    for deal in range(1, 9):
        command, board = ["fc-solve", "-m", "-sn", "-l", "video-editing"], Board.deal(deal)
        theirs = subprocess.run(command, input=f"{board}\n", capture_output=True, text=True).stdout
        assert judge_answer(board, theirs).kind == "won"
