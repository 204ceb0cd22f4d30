import json
import re
import shutil
import subprocess

import pytest

from freecell import Board, solve
from reference import CELL_NAMES, COLUMN_NAMES, SUITS, Position, is_red, rank


def verify(cli, deal, text, *options):
    outcome = cli("verify", deal, "-", "--json", *options, stdin=text)
    report = json.loads(outcome.out)
    assert outcome.status == (report["outcome"] != "won")
    return report


def our_solution(deal):
    return list(map(str, solve(deal).moves))


def test_a_solution_cut_short_is_not_a_win(cli):
    for deal in range(1, 11):
        moves = our_solution(deal)
        assert verify(cli, deal, " ".join(moves))["convention"] == "standard"
        for cut in (1, 5, len(moves)):
            assert verify(cli, deal, " ".join(moves[:-cut]))["outcome"] == "unfinished"
    assert "Unfinished" in cli("verify", 1, "3a").out


def test_autoplay_does_not_finish_an_endgame_whose_moves_are_all_written(cli, tmp_path):
    ending = Board([["KC"], ["KD"], ["KH"], ["KS"], [], [], [], []], None, dict.fromkeys("CDHS", 12))
    (tmp_path / "ending.txt").write_text(str(ending))
    assert verify(cli, "ending.txt", "1h 2h 3h")["outcome"] == "unfinished"
    assert verify(cli, "ending.txt", "1h", "--convention", "standard")["outcome"] == "unfinished"
    assert verify(cli, "ending.txt", "1h")["convention"] == "microsoft"


def test_a_failure_names_the_move_the_reason_and_the_board(cli):
    board = Board.deal(1)
    board.push("3a")
    outcome = cli("verify", 1, "3a 4a 5b")
    assert outcome.status == 1
    assert re.match("Wrong at move 2: 4a is illegal: .*cell a", outcome.out) and str(board) in outcome.out


def test_a_published_solution(cli, shared):
    text = re.search(r"Wilson Callan:(.*?)Such", (shared / "truth/README.md").read_text(), re.DOTALL)[1]
    report = verify(cli, 1, text)
    assert (report["outcome"], report["convention"]) == ("won", "microsoft")
    assert Position.from_board(Board.deal(1)).replay(report["moves"]).is_won()
    assert verify(cli, 1, " ".join(text.split()[:-1]))["outcome"] == "unfinished"
    assert verify(cli, 1, text.replace("b5 24", "b5 2d"))["outcome"] == "illegal"
    assert verify(cli, 1, text, "--convention", "standard")["outcome"] == "illegal"


def microsofts_autoplay(board):
    while True:
        home = board.foundations
        tops = [
            (name, column[-1]) for name, column in zip(COLUMN_NAMES, board.columns, strict=False) if column
        ]
        for name, card in tops + list(zip(CELL_NAMES, board.cells, strict=False)):
            if card and home[card[1]] == rank(card) - 1:
                rivals = [home[suit] for suit in SUITS if is_red("A" + suit) != is_red(card)]
                if rank(card) <= 2 or min(rivals) >= rank(card) - 1:
                    board.push(name + "h")
                    break
        else:
            return


def test_solutions_that_leave_out_automatic_moves(cli):
    board, written = Board.deal(3), []
    while not board.is_won():
        written.append(json.loads(cli("hint", "-", "--json", stdin=str(board)).out)["move"])
        board.push(written[-1])
        microsofts_autoplay(board)
    report = verify(cli, 3, " ".join(written))
    assert report["outcome"] == "won" and report["convention"].startswith("microsoft")


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed")
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("freecell", "-m -snx"),
        ("freecell", "-m"),
        ("freecell", "-p -t -sam -snx"),
        ("eight-off", "-g eight_off -m -snx"),
        ("seahaven", "-g seahaven -m -snx"),
    ],
)
def test_fc_solves_output(cli, game, options):
    board = f"{Board.deal(2, game)}\n"
    theirs = subprocess.run(["fc-solve", *options.split()], input=board, capture_output=True, text=True)
    report = verify(cli, 2, theirs.stdout, "--game", game)
    assert (report["outcome"], report["convention"]) == ("won", "standard")
