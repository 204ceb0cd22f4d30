"""The C functions in the package's own core, against the Python API, and from Numba and Cython."""

import ctypes
import random
import runpy
import shutil
import sys
import sysconfig
from pathlib import Path

import pytest

import freecell
from builds import CHECKOUT, need, run
from freecell import GAMES, Board, capi
from freecell.batch import action_of, move_of
from write_capi import derived_files

DEAL_617 = str(Board.deal(617))


@pytest.fixture
def new():
    solvers = []

    def new_solver(game="freecell", cells=-1, columns=-1, ranks=13):
        solvers.append(capi.freecell_new(game.encode(), cells, columns))
        assert capi.freecell_set_ranks(solvers[-1], ranks) == capi.FREECELL_OK
        return solvers[-1]

    yield new_solver
    for solver in solvers:
        capi.freecell_free(solver)


def new_position():
    return ctypes.pointer(capi.freecell_position())


def text_of(position):
    text = ctypes.create_string_buffer(capi.FREECELL_BOARD_SIZE)
    capi.freecell_write_board(position, text)
    return text.value.decode()


def test_the_derived_files_follow_the_header():
    assert [path.name for path, text in derived_files().items() if path.read_text() != text] == []
    assert (Path(freecell.get_include()) / "freecell.h").is_file()


@pytest.mark.parametrize("ranks", [13, 6])
@pytest.mark.parametrize("game", GAMES)
def test_results_are_those_of_solve(new, game, ranks):
    solver, step = new(game, ranks=ranks), capi.freecell_step()
    capi.freecell_set_limits(solver, 3000, 0, 0)
    for number in range(1, 11):
        board = Board.deal(number, game, ranks=ranks)
        result = freecell.solve(board, max_states=3000)
        verdict = {"solved": 1, "unsolvable": 0, "unknown": -1}[result.verdict]
        for solve, start in (
            (capi.freecell_solve_deal, number),
            (capi.freecell_solve_board, str(board).encode()),
        ):
            assert (solve(solver, start), capi.freecell_states(solver)) == (verdict, result.states)
            assert capi.freecell_solution(solver).decode().split() == list(map(str, result.moves or []))
        for index, move in enumerate(result.moves or []):
            capi.freecell_get_step(solver, index, ctypes.byref(step))
            assert step.cards.decode().split() == list(board.moved_cards(move))
            board.push(move)


@pytest.mark.parametrize("ranks", [13, 6])
@pytest.mark.parametrize("game", GAMES)
def test_a_position_plays_as_a_board_does(new, game, ranks):
    board, position, choices = Board.shuffle(7, game, ranks=ranks), new_position(), random.Random(0)
    actions = (ctypes.c_int16 * capi.FREECELL_ACTIONS)()
    capi.freecell_shuffle(new(game, ranks=ranks), 7, position)
    for _ in range(150):
        assert (text_of(position), capi.freecell_key(position)) == (str(board), board.key())
        assert capi.freecell_is_won(position) == board.is_won()
        legal = actions[: capi.freecell_legal_actions(position, actions)]
        assert legal == sorted(action_of(board, move) for move in board.legal_moves(distinct=True))
        if not legal:
            break
        action = choices.choice(legal)
        board.push(move_of(board, action))
        assert capi.freecell_play(position, action) == capi.FREECELL_OK


def test_safe_actions_are_autoplay(new):
    solver, position, board = new(), new_position(), Board.deal(1)
    for move in freecell.solve(1).moves:
        board.push(move)
        capi.freecell_read_board(solver, str(board).encode(), position)
        while (action := capi.freecell_safe_action(position)) >= 0:
            capi.freecell_play(position, action)
        played = board.copy()
        played.autoplay()
        assert text_of(position) == str(played)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + DEAL_617 + "\n",
        DEAL_617.replace("\n", " \r\n") + "\r\n\r\n",
        "\n" + DEAL_617.replace(" ", " \t"),
    ],
)
def test_white_space_is_free(new, text):
    position = new_position()
    assert capi.freecell_read_board(new(), text.encode(), position) == capi.FREECELL_OK
    assert text_of(position) == DEAL_617


@pytest.mark.parametrize(
    ("old", "changed", "cause"),
    [
        ("Foundations: H-0 C-0 D-0 S-0\n", "", "line 1: expected 'Foundations:'"),
        ("H-0 C-0", "C-0 H-0", "line 1: expected foundations such as"),
        ("H-0", "H-A", "AH appears twice, or is home already"),
        ("- - - -", "- -", "the board's cells number 2, but the rules have 4"),
        ("- - - -", "- - - - -", "the board's cells number 5, but the rules have 4"),
        ("TD", "10D", "line 3: expected a card such as 7H or TD, not '10D'"),
        ("TD", "\x1b[2J", "not '?[2J'"),
        (": AD", "AD", "line 4: expected ':'"),
        (" QH", "", "QH is missing"),
        (" QH", " KS", "KS appears twice"),
        (" QH", "\n: QH", "the board's columns number 9, but the rules have 8"),
        ("\n: AH", " AH", "the board's columns number 7, but the rules have 8"),
    ],
)
def test_any_other_board_is_refused_with_the_cause(new, old, changed, cause):
    solver = new()
    assert (
        capi.freecell_solve_board(solver, DEAL_617.replace(old, changed).encode()) == capi.FREECELL_BAD_INPUT
    )
    assert cause in capi.freecell_error(solver).decode()


def test_a_short_deck_refuses_higher_cards(new):
    solver = new(ranks=12)
    assert capi.freecell_solve_board(solver, DEAL_617.encode()) == capi.FREECELL_BAD_INPUT
    assert capi.freecell_error(solver) == b"KD is not in a deck of so few ranks"


def test_numba_can_call_every_function(new):
    numba = pytest.importorskip("numba")
    functions = [value for value in vars(capi).values() if isinstance(value, ctypes._CFuncPtr)]
    assert len([numba.typeof(function) for function in functions]) == len(freecell._core.c_functions())
    play_randomly = runpy.run_path(CHECKOUT / "examples/numba_playouts.py")["play_randomly"]
    assert play_randomly(new(ranks=2), 50)[1] == 50
    assert play_randomly(new(cells=0), 50)[1] == 0


def test_a_cython_module_uses_the_packages_core(tmp_path):
    pytest.importorskip("Cython")
    if sys.platform != "linux":
        pytest.skip("this test builds with Linux's flags")
    need("cc")
    shutil.copy(CHECKOUT / "examples/winnable_moves.pyx", tmp_path)
    package_folder = Path(freecell.get_include()).parent.parent
    run(sys.executable, "-m", "cython", "-3", f"-I{package_folder}", "winnable_moves.pyx", cwd=tmp_path)
    includes = [f"-I{freecell.get_include()}", f"-I{sysconfig.get_path('include')}"]
    run("cc", "-shared", "-fPIC", *includes, "winnable_moves.c", "-o", "winnable_moves.so", cwd=tmp_path)
    script = "import winnable_moves; print(winnable_moves.winning_actions(1941))"
    board = Board.deal(1941)
    verdicts = freecell.rate_moves(board)
    wins = {action_of(board, move) for move, verdict in verdicts.items() if verdict == "solved"}
    assert run(sys.executable, "-c", script, cwd=tmp_path) == f"{sorted(wins)}\n"
