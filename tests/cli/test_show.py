import json
from pathlib import Path

from freecell import Board
from freecell.formats.saved_game import save_game


def test_a_list_of_deals(cli):
    assert cli("show", "1-2").out == f"Deal 1\n{Board.deal(1)}\n\nDeal 2\n{Board.deal(2)}\n"
    lines = cli("show", "3,shuffle:1-2", "--json", "--game", "seahaven").out.splitlines()
    assert list(map(Board.parse, lines)) == [
        Board.deal(3, "seahaven"),
        *(Board.shuffle(i, "seahaven") for i in (1, 2)),
    ]
    assert (json.loads(lines[0])["deal"], json.loads(lines[1])["name"]) == (3, "shuffle:1")
    assert cli("show", "11,982").out == f"{Board.deal(11982)}\n"
    assert "one board" in cli("show", "1-2", "--moves", "3a").err


def test_a_line_of_a_pack_is_a_board():
    board = Board.deal(5, "bakers")
    line = {"deal": 5, "game": "bakers", **board.to_dict(), "difficulty": 81.5, "moves": "3a 2h 4c"}
    assert Board.parse(json.dumps(line)) == board


def test_a_short_deck_in_every_form(cli):
    board = Board.deal(7, ranks=5)
    board.push(board.legal_moves()[0])
    save_game(board, "game.json")
    assert Board.parse(Path("game.json").read_bytes()).history == board.history
    for text in (json.dumps(board.to_dict()), Path("game.json").read_text()):
        assert Board.parse(text) == board
    assert cli("show", "-", "--ranks", 5, stdin=str(board)).out == f"{board}\n"
    assert "is not in a deck of 4 ranks" in cli("show", "-", "--ranks", 4, stdin=str(board)).err
    assert "with 20 cards out" in cli("verify", 7, "--ranks", 5, "1a").out
    moves = cli("solve", 7, "--ranks", 5, "--format", "notation").out
    assert cli("verify", 7, "--ranks", 5, moves).status == 0
    assert cli("verify", "--all", "-", "--ranks", 5, stdin=f"#7\n{moves}").status == 0
