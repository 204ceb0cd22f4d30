"""Positions from real games, in every form: each is read as the very board, or refused."""

import json
import pickle
import random
import shutil
import subprocess
from collections import Counter
from itertools import zip_longest
from pathlib import Path

import pytest

import board_forms as forms
from freecell import GAMES, Board, BoardError, solve
from freecell._core import is_opening
from freecell.formats.boards import read_board
from freecell.formats.cards import DECK

SAMPLES = Path(__file__).parent / "samples/programs"
EXPECTED = json.loads((SAMPLES.parent / "programs.json").read_text())
SIZES = [
    ("freecell", 25),
    ("eight-off", 4),
    ("seahaven", 8),
    pytest.param("freecell", 250, marks=pytest.mark.slow),
]


@pytest.mark.parametrize("name", EXPECTED)
def test_boards_that_were_once_misread(name):
    text = (SAMPLES / name).read_text()
    if name == "unlabelled-cells-line.txt":
        with pytest.raises(BoardError, match="could be the cells"):
            Board.parse(text)
        text = text.replace("7D 8S 5D", "Cells: 7D 8S 5D")
        text = text.replace("4C 4D", "Foundations: 4C 4D")
    assert forms.is_same(Board.parse(text, "freecell"), Board(**EXPECTED[name]))


def test_rows_under_a_programs_label_are_not_taken_for_columns_that_no_deal_leads_to():
    rows = [
        "TD JD 9H TH 4S 6S 8C AC",
        "9D 6C KC 4H KD 8S QH AH",
        "5D 4C 6D AS 7C JC KS QC",
        "JH QS 2C 7S 7D TC 4D",
    ]
    rows += ["3D 8D 8H 6H JS 5S 3S", "3H AD 9S 5H 2D KH 7H", "5C 2H 9C 2S"]
    text = "\n".join(["Freecells: TS QD 3C -", "", *rows, ""])
    with pytest.raises(BoardError, match="mark each gap"):
        Board.parse(text)
    assert Board.parse(text.replace("2S", "2S --")).columns[7] == ("AC", "AH", "QC")


@pytest.mark.parametrize(("game", "games"), SIZES)
def test_known_formats_are_never_refused(game, games):
    rng = random.Random(games)
    for i, board in enumerate(forms.played(game, games, games)):
        for write in forms.KNOWN + [forms.kpatience_saved] * (i % 10 == 0):
            text = write(board, rng)
            assert Board.parse(text, game) == board, text


@pytest.mark.parametrize(("game", "games"), SIZES)
def test_free_text_is_never_misread(game, games):
    rng, boards = random.Random(games), list(forms.played(game, games, games))
    for write in forms.FREE:
        refused = 0
        for board in boards:
            text = write(board, rng)
            try:
                assert forms.is_same(Board.parse(text, game), board), text
            except BoardError:
                refused += 1
        # With no labels and no gaps, a short column at either end is often as likely to be the cells.
        is_labelled = write in (forms.labelled_columns, forms.labelled_rows)
        assert refused < len(boards) * (0.12 if is_labelled else 0.9)


@pytest.mark.parametrize("games", [8, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", GAMES)
def test_careless_text_is_the_very_position_or_refused(game, games):
    rng, outcomes = random.Random(game), Counter()
    for board in forms.played(game, games, games):
        for _ in range(4):
            text = forms.careless(board, rng)
            try:
                read = Board.parse(text, game)
            except BoardError:
                outcomes["refused"] += 1
                continue
            # A few moves can leave the very shape of a fresh deal, and an opening is never refused.
            if not is_opening(read):
                assert forms.is_same_position(read, board), text
                outcomes["read"] += 1
    assert outcomes["read"] > outcomes.total() / 5


@pytest.mark.parametrize("game", GAMES)
def test_an_opening_is_read_and_one_that_lost_a_card_is_refused(game):
    rng = random.Random(game)
    for deal in range(1, 9):
        board = Board.deal(deal, game)
        layout = "columns" if game == "relaxed-seven" else None  # Its opening is square.
        held = [" ".join(filter(None, board.cells)), *forms.spares_line(board)]
        for lines in [board.columns] if layout else [board.columns, zip_longest(*board.columns)]:
            text = "\n".join([*held, *(" ".join(filter(None, line)) for line in lines)]).strip()
            assert forms.is_same(Board.parse(text, game, layout=layout), board), text
            for card in ["AC", "AD", "AH", "AS", rng.choice(DECK)]:
                with pytest.raises(BoardError, match=f"{card} is missing"):
                    Board.parse(text.replace(card, ""), game, layout=layout)


@pytest.mark.parametrize("game", GAMES)
def test_labelled_boards_are_never_refused(game):
    rng = random.Random(game)
    for board in forms.played(game, 1, 4):
        label = rng.choice(["Column {}:", "cascade:", "Tableau {}:", "pile {}", "C{}:", ":"])
        lines = [f"{label.format(i)} {' '.join(column)}" for i, column in enumerate(board.columns, 1)]
        lines += [" ".join([rng.choice(["Reserve:", "Cells:"]), *(card or "-" for card in board.cells)])]
        lines += [" ".join(["Homes:", *filter(None, forms.home_tops(board))]), *forms.spares_line(board)]
        assert Board.parse("\n".join(lines), game) == board, lines


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed")
@pytest.mark.parametrize("options", ["", "-t", "-p", "-p -t"])
@pytest.mark.parametrize(
    ("game", "preset", "cells"),
    [("freecell", "freecell", 4), ("freecell", "freecell", 2), ("eight-off", "eight_off", 8)],
)
def test_every_position_that_fc_solve_prints(game, preset, cells, options):
    board = Board.deal(2, game, cells=cells)
    command = ["fc-solve", "-g", preset, "--freecells-num", str(cells), "-sam", "-snx", *options.split()]
    output = subprocess.run(command, input=f"{board}\n", capture_output=True, text=True, check=True).stdout
    *states, _ = output.split("=" * 20)
    for state in states:
        if "Move: " in state:
            move, _, state = state.partition("Move: ")[2].partition("\n")
            board.push(move.strip().replace("k", "i"))
        assert Board.parse(state, game, cells=cells) == board, state
    assert board.is_won()
    with pytest.raises(BoardError, match="fc-solve's output, with several positions"):
        Board.parse(output)


def test_a_format_that_shows_its_counts_sets_them():
    for cells, columns in [(0, 8), (2, 7), (6, 10)]:
        board = Board.deal(5, cells=cells, columns=columns)
        for cell in "abcdef"[:cells]:
            board.push("1" + cell)
        for write in (forms.our_json, forms.fc_solve_default):
            assert Board.parse(write(board, random.Random(1))) == board


def test_rows_under_another_programs_labels_are_still_rows():
    board = Board.deal(11982)
    rows = [" ".join(column[i] for column in board.columns if column[i:]) for i in range(7)]
    for label in ("FC: - - - -", "Freecells: - - - -"):
        assert Board.parse("\n".join([label, "", *rows, ""])) == board


@pytest.mark.parametrize(
    "text", ["Cells: KS\nHome: KC KD QH QS\n\n         KH\n", "Freecells: KS - - -\n\n\nKH\n\nKD\n\n\n\n\n"]
)
def test_empty_columns_whose_places_are_unclear_are_not_guessed(text):
    with pytest.raises(BoardError, match=r"which columns are empty|--layout"):
        Board.parse(text)


def test_several_readings_are_shown_with_what_to_add():
    columns = ["KS QH", "KH QS JD", "KD QC JH", "KC QD JS", "-", "-", "-", "TS", "JC"]
    with pytest.raises(BoardError, match=r"line 1 \(KS QH\) or line 9 \(JC\) could be the cells.*'Cells: -'"):
        Board.parse("\n".join(columns))
    assert Board.parse("Cells: " + "\n".join(columns)).cells == ("KS", "QH", None, None)


@pytest.mark.parametrize("text", ["Cells:\nKS\nHome: KC KD KH QS", "KC KD KH\nKS\nCells:\nQC QD QH QS"])
def test_a_bare_label_may_or_may_not_head_the_next_line(text):
    with pytest.raises(BoardError, match="could be the cells"):
        Board.parse(text)


def test_what_was_inferred_is_told(cli):
    assert read_board(str(Board.deal(1))).inferred == []
    screen = SAMPLES / "screen-top-row.txt"
    outcome = cli("solve", screen)
    assert outcome.status == 1 and "line 1 is the cells (2S)" in outcome.err
    assert str(Board.parse(screen.read_bytes())) in outcome.err
    assert "missing are home" in cli("show", SAMPLES.parent / "midgame/no-foundations.txt").err
    assert cli("hint", SAMPLES / "pysol-first-column-empty.board").err == ""


KPAT = (SAMPLES / "kpat-saved-game.kpat").read_text()


def respelt(spell):
    return "\n".join(" ".join(map(spell, column)) for column in Board.deal(1).columns)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (pickle.dumps("PySolFC", 1) + pickle.dumps([1, 2], 1), "PySolFC, a pickle"),
        (pickle.dumps("PySol", 2), "PySolFC, a pickle"),
        (respelt(lambda card: f"{forms.RANKS.index(card[0]) - 1}{card[1]}"), "counted from zero"),
        (respelt(lambda card: card[0]), "no suits"),
        (respelt(lambda card: str(4 * forms.RANKS.index(card[0]) - "CDHS".index(card[1]))), "numbered"),
        ("Game #12345678901234567\n", "give pysol:12345678901234567"),
        (" ".join(map(str, solve(1).moves)), "a solution, not a board"),
        (KPAT.replace('"freecell"', '"klondike"'), "saved game of 'klondike'"),
        (KPAT[:900], "damaged"),
        (KPAT, "give --game freecell or --game bakers"),
        (KPAT.replace("store7", "freecell0"), "two cards in one cell"),
        (KPAT.replace('rank="two"', 'rank="joker"'), "'joker of spades', which is not a card"),
        ('<?xml version="1.0"?>\n<dealer id="3"></dealer>', "old form"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(BoardError, match=message):
        Board.parse(text)
