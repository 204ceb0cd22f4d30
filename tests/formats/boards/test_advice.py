"""Following the advice of a refusal gives the board that was meant."""

import json
import random
import re
from itertools import zip_longest
from pathlib import Path

import pytest

import board_forms as forms
from freecell import GAMES, Board, BoardError, solve

FAULTS = Path(__file__).parent / "samples/faults"


def followed(cli, text, board, layout="columns"):
    """What `show` prints for a user who means `board`, and adds each suggested flag that is true of it."""
    game, columns, cells, ranks = board._rules
    truths = {"game": game, "columns": columns, "cells": cells, "ranks": ranks, "layout": layout}
    flags = []
    while (outcome := cli("show", "-", "--json", *flags, stdin=text)).status:
        suggested = [
            pair for pair in re.findall(r"--(\w+) ([\w-]+)", outcome.err) if str(truths[pair[0]]) == pair[1]
        ]
        assert suggested and len(flags) < 6, outcome.err
        flags += [word for name, value in suggested for word in (f"--{name}", value)]
    assert flags, "it needed no advice"
    assert json.loads(outcome.out) == board.to_dict()
    return " ".join(flags)


def after(board, moves):
    for move in moves.split():
        board.push(move)
    return board


def as_rows(board):
    rows = (" ".join(card or "--" for card in row) for row in zip_longest(*board.columns))
    cells = " ".join(card or "-" for card in board.cells)
    return "\n".join([f"Cells: {cells}", *forms.spares_line(board), *rows])


@pytest.mark.parametrize("game", ["eight-off", "seahaven"])
def test_another_games_shape(cli, game):
    for board in [Board.deal(2, game), *list(forms.played(game, 1, 1))[:6]]:
        for text in (
            str(board),
            json.dumps(board.to_dict()),
            forms.fc_solve_default(board, random.Random(1)),
        ):
            assert followed(cli, text, board) == f"--game {game}"
    assert followed(cli, as_rows(Board.deal(2, game)), Board.deal(2, game), "rows") == f"--game {game}"


@pytest.mark.parametrize("game", ["eight-off", "forecell"])
def test_an_opening_with_four_cards_in_the_cells_is_not_taken_for_freecell(cli, game):
    board = Board.deal(2, game)
    held = " ".join(filter(None, board.cells))
    for label in ("Freecells: ", "Cells: ", ""):
        for lines in (board.columns, zip(*board.columns, strict=True)):
            text = "\n".join([label + held, *map(" ".join, lines)])
            with pytest.raises(BoardError, match=f"--game {game}.*--game freecell|could be the cells"):
                Board.parse(text)
            assert forms.is_same(Board.parse(text, game), board)
    lookalike = after(Board.deal(2), "1a 2b 3c 4d")
    assert followed(cli, str(lookalike), lookalike) == "--game freecell"


def test_kpatiences_custom_game_is_never_taken_for_a_preset():
    for cells in (2, 6):
        board = Board.deal(5, cells=cells)
        after(board, " ".join(map(str, solve(board).moves[:20])))
        text = forms.kpatience_saved(board, random.Random(1))
        with pytest.raises(BoardError, match="--cells"):
            Board.parse(text)
        assert Board.parse(text, "freecell", cells=cells) == board
    with pytest.raises(BoardError, match="it uses 5 cells"):
        Board.parse(
            forms.kpatience_saved(after(Board.deal(5, cells=6), "1e ea"), random.Random(1)), "freecell"
        )


def test_freecell_with_another_games_shape(cli):
    board = after(Board.deal(2, cells=8), "1a 2c 3e 4g")
    assert followed(cli, json.dumps(board.to_dict()), board) == "--game freecell"
    assert followed(cli, str(board), board) == "--game freecell --cells 8"


def test_runs_that_only_bakers_game_builds(cli):
    board = Board.parse((FAULTS / "kpat-bakers-game.kpat").read_text(), "bakers")
    assert followed(cli, str(board), board) == "--game bakers"


def test_counts(cli):
    for board in (after(Board.deal(1, columns=5), "1a"), after(Board.deal(1, cells=6), "1a")):
        followed(cli, str(board), board)
    for ranks in (1, 5, 12):
        board = Board.deal(1, ranks=ranks)
        assert followed(cli, str(board), board) == f"--ranks {ranks}"


def test_layouts(cli):
    square, deal = Board.deal(1, "relaxed-seven"), Board.deal(1)
    assert followed(cli, as_rows(square), square, "rows") == "--layout rows"
    assert followed(cli, " ".join(map(" ".join, deal.columns)), deal) == "--layout columns"


@pytest.mark.parametrize("game", GAMES)
def test_the_labels_that_a_refusal_asks_for_settle_it(game):
    asked = 0
    for board in filter(lambda each: not each.is_won(), forms.played(game, 2, 3)):
        held = " ".join(filter(None, board.cells))
        lines = [" ".join(column) for column in board.columns if column]
        text, layout = "\n".join([held, *lines, *forms.spares_line(board)]).strip(), None
        for _ in range(3):
            try:
                read = Board.parse(text, game, layout=layout)
                break
            except BoardError as error:
                message, asked = str(error), asked + 1
            layout = "columns" if "--layout columns" in message else layout
            if held and "'Cells:'" in message:
                text = f"Cells: {text}"
            for line in re.findall(r"add the line '([^']*)'", message):
                text += "" if held and line.startswith("Cells") else f"\n{line}"
        else:
            pytest.fail(f"{text}\n{message}")
        assert forms.is_same_position(read, board), text
    assert asked


@pytest.mark.parametrize("game", ["freecell", "bakers", "eight-off", "seahaven", "forecell"])
def test_kpatiences_game_is_told_by_its_moves(cli, game):
    told = 0
    for board in [Board.deal(1, game), *list(forms.played(game, 1, 1))[:8]]:
        text = forms.kpatience_saved(board, random.Random(1))
        if cli("show", "-", stdin=text).status:
            assert followed(cli, text, board) == f"--game {game}"
        else:
            told += 1
            assert Board.parse(text) == board
    # With no card dealt to a cell it may be a custom game, whatever its moves.
    assert bool(told) == any(Board.deal(1, game).cells)
    with pytest.raises(BoardError, match=r"is not one of .*: it lays"):
        Board.parse(text, "bakers" if game in ("freecell", "forecell") else "freecell")
