"""Short solutions and shortest ones."""

import signal
import threading

import pytest

import freecell
import reference
from freecell import GAMES, Board
from freecell.errors import InputError
from freecell.solver.options import MAX_EFFORT, Goal
from reference import Position
from searches import columns_of


def test_published_lengths():
    """Paul and Helmert's figures, which count a supermove as one move."""
    results = [freecell.solve(number, short=True, optimal=True) for number in (2, 3, 6, 7, 9)]
    assert [(result.length, result.optimal) for result in results] == [
        (n, True) for n in (73, 70, 75, 76, 81)
    ]


def test_fewest_single_card_moves_of_whole_deals():
    results = [freecell.solve(number, optimal=True) for number in (2, 3, 6, 7)]
    assert [(result.card_moves, result.optimal) for result in results] == [
        (n, True) for n in (75, 73, 79, 76)
    ]


def test_single_card_moves_fold_into_supermoves():
    """No card goes to a cell just to follow its parent at once."""
    folded = 0
    for seed in range(400):
        position = reference.endgame(seed, cards=14 + seed % 4, cells=1, columns=4, order=0.6)
        result = freecell.solve(position.to_board(), optimal=True)
        if result.moves:
            assert result.optimal
            folded += result.length < result.card_moves
            for park, move, drop in zip(*(map(str, result.moves[i:]) for i in range(3)), strict=False):
                assert (
                    (park, drop) != (f"{move[0]}a", f"a{move[1]}")
                    or move[1] == "h"
                    or not (
                        reference.builds_on("freecell", *reversed(position.columns[int(move[0]) - 1][-2:]))
                    )
                )
                position = position.apply(park)
    assert folded > 5


@pytest.mark.parametrize(
    "rules",
    [{"game": game} for game in GAMES]
    + [
        {"cells": 2},
        {"cells": 8, "columns": 4},
        {"cells": 0, "columns": 10},
        {"game": "relaxed-seven", "columns": 10},
    ],
    ids=str,
)
def test_short_wins_whenever_plain_does_and_is_never_longer(rules):
    saved = 0
    for number in range(1, 16):
        plain = freecell.solve(number, max_states=50_000, **rules)
        short = freecell.solve(number, effort=2, max_states=50_000, **rules)
        assert short.verdict == plain.verdict
        assert short.optimal is None
        if plain.moves:
            assert len(short.moves) == short.length <= plain.length
            assert Position.from_board(Board.deal(number, **rules)).replay(short.moves).is_won()
            saved += plain.length - short.length
    assert saved


def test_more_effort_gives_shorter_solutions():
    low, default = (
        sum(freecell.solve(n, short=True, effort=e).length for n in range(1, 101)) for e in (1, None)
    )
    assert default < low
    assert default <= 78.5 * 100


def test_results_repeat_and_do_not_depend_on_earlier_deals():
    forward, backward = (columns_of(deals, short=True, moves=True) for deals in ([1, 2, 3], [3, 2, 1]))
    assert forward == {field: values[::-1] for field, values in backward.items()}
    assert forward["moves"][0] == freecell.solve(1, short=True).to_dict()["moves"]


def test_a_won_board_needs_no_moves():
    result = freecell.solve(Board([[]] * 8, foundations=dict.fromkeys("CDHS", 13)), optimal=True)
    assert (result.moves, result.optimal, result.card_moves_lower) == ([], True, 0)


def test_a_game_without_a_solution_is_not_optimal():
    for result in (
        freecell.solve(1, cells=0, optimal=True),
        freecell.solve(11982, optimal=True, max_states=9),
    ):
        assert (result.moves, result.optimal, result.card_moves_lower) == (None, False, None)


@pytest.mark.parametrize(
    ("limit", "name"),
    [({"max_states": 20_000}, "states"), ({"max_memory": "16MB"}, "memory"), ({"timeout": 0.1}, "time")],
)
def test_a_limit_keeps_the_best_solution_and_a_bound(limit, name):
    result = freecell.solve(1, optimal=True, **limit)
    assert (result.verdict, result.optimal, result.limit) == ("solved", False, name)
    assert 52 <= result.card_moves_lower < 87 <= result.card_moves <= freecell.solve(1).card_moves
    assert result.states <= limit.get("max_states", result.states)


def test_a_limit_ends_a_short_search():
    plain = freecell.solve(1)
    result = freecell.solve(1, short=True, max_states=plain.states + 5)
    assert (result.verdict, result.limit, result.states) == ("solved", "states", plain.states + 5)
    assert result.length <= plain.length


@pytest.mark.parametrize("goal", [{"optimal": True}, {"effort": MAX_EFFORT}], ids=str)
def test_another_thread_can_stop_the_search(goal):
    stop = threading.Event()
    threading.Timer(0.05, stop.set).start()
    result = freecell.solve(70, stop=stop, **goal)
    assert (result.verdict, result.limit) == ("solved", "stopped")


def test_ctrl_c_ends_the_search(request):
    # A shell's background job starts with the signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        freecell.solve(70, optimal=True)  # It would take most of a minute.
    assert freecell.solve(3, optimal=True).optimal


def test_the_fewest_cells_get_the_short_solution():
    plain, short = (freecell.solve(2, min_cells=True, short=short) for short in (False, True))
    assert (short.min_cells, short.cells) == (plain.min_cells, plain.cells)
    assert short.moves == freecell.solve(2, cells=plain.cells, short=True).moves
    best = freecell.solve(2, min_cells=True, optimal=True)
    assert (best.min_cells, best.optimal) == (plain.min_cells, True)


def test_analyze_has_the_fields_of_the_goal():
    rows = list(freecell.analyze([2, 3, 11982], optimal=True, jobs=1))
    assert [(row.card_moves_lower, row.optimal) for row in rows] == [(75, True), (73, True), (None, False)]


@pytest.mark.parametrize(
    ("flags", "claim"), [([], "fewer single-card moves."), (["--short"], "No solution has fewer moves.")]
)
def test_the_command_says_which_count_it_proved(cli, flags, claim):
    outcome = cli("solve", "3", "--optimal", *flags)
    assert outcome.status == 0
    assert outcome.out.splitlines()[0].endswith(claim)


def test_an_effort_asks_for_a_short_solution():
    assert Goal.checked(effort=2) == Goal.checked(short=True, effort=2)


@pytest.mark.parametrize(
    "effort", [0, -1, MAX_EFFORT + 1, 10**5000, 2.0, "3", True], ids=lambda e: type(e).__name__
)
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(InputError, match=f"effort must be .* from 1 to {MAX_EFFORT}"):
        freecell.solve(1, effort=effort)


def test_an_effort_cannot_go_with_optimal():
    with pytest.raises(InputError, match="effort"):
        freecell.solve(1, effort=2, optimal=True)
