"""Other solvers beside ours: what they are given, how they are judged, and what is reported."""

import csv
import json
import random
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import freecell
from freecell import Board, InputError, benchmark
from freecell.benchmarking import commands, rivals, usage
from freecell.benchmarking.judging import judge, settle
from freecell.benchmarking.ratios import ratio_of
from freecell.benchmarking.suites import SUITES
from freecell.benchmarking.table import format_figures
from freecell.benchmarking.trial import Trial
from freecell.solver.options import Goal

COUNTS = ("solved", "unsolvable", "unknown", "wrong")


def python(code, *words):
    return [sys.executable, "-S", "-c", f"import sys\n{code}", *map(str, words)]


def counts(figures, name):
    return tuple(figures["solvers"][name][key] for key in COUNTS)


def rows(figures, name, field):
    return [row[field] for row in figures["rows"] if row["solver"] == name]


def test_functions_answer_in_any_form():
    solvers = {
        "result": freecell.solve,
        "moves": lambda board: freecell.solve(board).moves,
        "lazy": lambda board: map(str, freecell.solve(board).moves or ["unsolvable"]),
        "plays": lambda board: board.push("1a") or print("thinking") or "unknown",
    }
    figures = benchmark([1, 2, 11982], solvers)
    assert counts(figures, "freecell") == counts(figures, "result") == counts(figures, "lazy") == (2, 1, 0, 0)
    assert (counts(figures, "moves"), counts(figures, "plays")) == ((2, 0, 1, 0), (0, 0, 3, 0))
    lengths = [freecell.solve(deal).length for deal in (1, 2)]
    assert rows(figures, "moves", "length") == [*lengths, None]
    assert figures["solvers"]["moves"]["mean_length"] == sum(lengths) / 2
    assert [figures["solvers"][name]["rank"] for name in ("moves", "plays")] == [4, 5]
    assert not figures["solvers"]["plays"]["failures"]


def test_wrong_answers_are_listed_and_never_ranked():
    solvers = {
        "pessimist": lambda board: "unsolvable",
        "hasty": lambda board: (freecell.solve(board).moves or [])[:5] or "unsolvable",
        "babbler": python("print('who knows')"),
    }
    figures = benchmark([1, 11982], solvers)
    assert counts(figures, "pessimist") == counts(figures, "hasty") == (0, 1, 0, 1)
    assert counts(figures, "babbler") == (0, 0, 0, 2)
    for name in solvers:
        solver = figures["solvers"][name]
        assert (solver["rank"], solver["ratio"], solver["wrong_answers"][0]["deal"]) == (None, None, 1)


def test_a_loss_is_checked_even_where_ours_reached_a_limit():
    figures = benchmark([1, 11982], {"pessimist": lambda board: "unsolvable"}, max_states=1)
    assert (counts(figures, "freecell"), counts(figures, "pessimist")) == ((0, 0, 2, 0), (0, 1, 0, 1))


def test_ours_is_judged_like_any_other():
    board = Board.deal(1)
    win, loss = " ".join(map(str, freecell.solve(board).moves)), "unsolvable"
    trials = {"freecell": judge(board, Trial(loss)), "other": judge(board, Trial(win))}
    settle(trials, Goal(), lambda: "unknown")
    assert [(trial.verdict, trial.decided) for trial in trials.values()] == [
        ("wrong", False),
        ("solved", True),
    ]

    trials = {"freecell": judge(board, Trial("unknown")), "other": judge(board, Trial(loss))}
    settle(trials, Goal(), lambda: "unknown")
    assert trials["other"].unconfirmed and not trials["other"].decided


def test_only_a_shortest_solution_meets_that_goal():
    board = Board.deal(1)
    for move in freecell.solve(board).moves[:-30]:
        board.push(move)
    start = board.copy(history=False)
    detour = next(move for move in start.legal_moves() if move.source.isdigit() and move.target in "abcd")

    def roundabout(board):
        board.push(detour)
        return [detour, *freecell.solve(board).moves]

    solvers = {"best": lambda board: freecell.solve(board, optimal=True).moves, "roundabout": roundabout}
    figures = benchmark([start], solvers, optimal=True)["solvers"]
    assert figures["roundabout"]["mean_card_moves"] > figures["best"]["mean_card_moves"]
    assert [(each["solved"], each["decided"]) for each in figures.values()] == [(1, 1), (1, 1), (1, 0)]


def test_short_solutions_rank_by_length():
    figures = benchmark("1-3", {"plain": freecell.solve}, short=True)["solvers"]
    assert (figures["freecell"]["rank"], figures["plain"]["rank"]) == (1, 2)


def test_the_fewest_cells_are_a_win_and_a_loss():
    figures = benchmark([1], {"mine": freecell.solve}, min_cells=True)
    fewest = freecell.min_cells(1).min_cells
    assert rows(figures, "mine", "cells") == [fewest - 1, fewest]
    assert rows(figures, "mine", "verdict") == ["unsolvable", "solved"]


def test_commands_get_the_same_boards_in_turn(tmp_path):
    log = tmp_path / "log"
    code = "print(repr((sys.argv[2:], sys.stdin.read())), file=open(sys.argv[1], 'a')); print('unknown')"
    solvers = {name: python(code, log, name, "{cells}", "$(x) {game}") for name in "ab"}
    named = [("; rm x", Board.deal(1)), ("other", Board.deal(2))]
    figures = benchmark(named, solvers, runs=2)
    calls = [call for call in map(eval, log.read_text().splitlines()) if "H-K" not in call[1]]
    assert {tuple(words[1:]) for words, _ in calls} == {("4", "$(x) {game}")}
    assert [text for _, text in calls] == [f"{named[0][1]}\n"] * 6 + [f"{named[1][1]}\n"] * 4
    assert "".join(words[0] for words, _ in calls) == "ab" + "ab" + "ab" + "ba" + "ab"
    assert rows(figures, "a", "name") == ["; rm x", "other"]


def test_start_up_is_kept_apart():
    busy = "from time import process_time as t\ndef work(s):\n  while t() < s: pass\n"
    solver = python(busy + "work(.1 if 'H-K' in sys.stdin.read() else .15); print('unknown')")
    figures = benchmark([1], {"slow": solver})["solvers"]["slow"]
    assert figures["startup_seconds"] >= 0.1
    if usage.HAS_CPU_TIME:
        assert 0.02 < figures["seconds"] < 0.1


@pytest.fixture
def noisy(monkeypatch):
    """A command whose start takes 1 s, give or take 0.1, and whose search takes `seconds(deal)`."""

    def run(deals, seconds, **options):
        noise = random.Random(0)

        def pretend(self, board, timeout):
            search = seconds(board.deal_number) if board.deal_number else 0
            return Trial(" ".join(map(str, freecell.solve(board).moves)), noise.gauss(1, 0.1) + search)

        monkeypatch.setattr(commands.Command, "_run", pretend)
        return benchmark(deals, {"it": [sys.executable]}, **options)

    return run


def test_a_search_that_start_up_hides_gets_no_time_and_no_ratio(noisy):
    figures = noisy("1-100", lambda deal: 0.001)
    solver = figures["solvers"]["it"]
    assert [solver[key] for key in ("seconds", "median_seconds", "worst_seconds", "ratio")] == [None] * 4
    assert rows(figures, "it", "seconds").count(None) >= 98 and solver["decided"] == 100
    assert "it's times are too small to compare" in format_figures(figures)


def test_many_boards_resolve_a_total_that_no_board_shows(noisy, tmp_path):
    pytest.importorskip("matplotlib")
    figures = noisy("1-400", lambda deal: 5 if deal == 7 else 0.1, out=tmp_path / "page.html")
    solver = figures["solvers"]["it"]
    assert solver["seconds"] == pytest.approx(44.9, rel=0.15) and solver["median_seconds"] is None
    assert rows(figures, "it", "seconds")[6] == pytest.approx(5, abs=0.5) and solver["rank"] == 2
    low, high = solver["ratio_interval"]
    assert low < 44.9 / figures["seconds"] < high


def test_a_command_that_fails_on_a_nearly_won_board_is_timed_whole():
    solver = python("assert 'H-K' not in sys.stdin.read(); print('unknown')")
    figures = benchmark([1], {"it": solver})
    assert figures["solvers"]["it"]["seconds"] > 0 and "include its start-up" in format_figures(figures)


def test_a_count_of_positions_is_read_and_shown():
    def said(board):
        return " ".join([*map(str, freecell.solve(board).moves), f"states={board.deal_number}"])

    solvers = {
        "result": freecell.solve,
        "text": said,
        "json": lambda board: json.dumps(freecell.solve(board).to_dict()),
        "silent": lambda board: None,
    }
    figures = benchmark([1, 2], solvers)
    ours = [freecell.solve(deal).states for deal in (1, 2)]
    assert [rows(figures, name, "states") for name in solvers] == [ours, [1, 2], ours, [None, None]]
    assert counts(figures, "text") == (2, 0, 0, 0) and figures["solvers"]["text"]["mean_states"] == 1.5


def test_a_function_may_be_named(cli):
    Path("mine.py").write_text(
        "import freecell\nprint('hello')\ndef solve(board): return freecell.solve(board)"
    )
    figures = json.loads(cli("bench", "1-3", "--json", "--solver", "mine=mine:solve").out)
    assert counts(figures, "mine") == (3, 0, 0, 0)


def test_a_planner_gets_a_task_and_answers_with_a_plan():
    code = """
from freecell import Board, solve
from freecell.formats.planning import read_task
from freecell.formats.solutions.plans import plan_text
task = read_task(open(sys.argv[1]).read())
moves = solve(task.board).moves
print("Searching...", plan_text(task, moves), sep="\\n")
"""
    planner = [sys.executable, "-c", f"import sys{code}", "{task}"]
    assert counts(benchmark([Board.deal(1, ranks=4)], {"it": planner}), "it") == (1, 0, 0, 0)
    with pytest.raises(InputError, match="cannot be kept alive"):
        benchmark([1], {"it": planner}, keep_alive="it")
    with pytest.raises(InputError, match="but not seahaven"):
        benchmark([1], {"it": planner}, game="seahaven")


def test_the_example_stays_alive(checkout):
    command = [sys.executable, checkout / "examples/best_first.py"]
    games = ["freecell", "relaxed-freecell"]
    figures = benchmark("1-2", {"mine": command}, keep_alive="mine", game=games, timeout=60)
    assert counts(figures, "mine") == (4, 0, 0, 0)
    assert figures["solvers"]["mine"]["startup_seconds"] is None and figures["game"] is None


@pytest.mark.parametrize("game", freecell.GAMES)
def test_every_game_runs(game):
    figures = benchmark("shuffle:1-2", {"mine": freecell.solve}, game=game)
    assert (
        counts(figures, "mine") == counts(figures, "freecell") and figures["solvers"]["mine"]["decided"] == 2
    )


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed")
def test_fc_solve_is_understood():
    command = "fc-solve -m -snx -sel --freecells-num {cells} --max-iters 2000 -l lg"
    figures = benchmark("1-5", {"fc-solve": command}, cells=[0, 2, 4])
    solved, unsolvable, unknown, wrong = counts(figures, "fc-solve")
    assert solved >= 5 and unsolvable and unknown and not wrong
    said = subprocess.check_output(command.format(cells=4).split(), input=f"{Board.deal(5)}\n", text=True)
    assert f"generated {rows(figures, 'fc-solve', 'states')[-1]} states" in said


def test_a_function_runs_in_this_process_where_there_is_no_fork(monkeypatch):
    monkeypatch.setattr(rivals, "CAN_FORK", False)
    seen = []
    figures = benchmark(
        "1-2", {"mine": lambda board: seen.append(board.deal_number) or freecell.solve(board)}
    )
    assert counts(figures, "mine") == (2, 0, 0, 0) and seen == [1, 1, 2]


def test_the_ratio_and_its_interval():
    assert ratio_of([]).value is None and ratio_of([(6, 2)]) == (3, None)
    assert ratio_of([(2, 1), (4, 2), (6, 3)]) == (2, (2, 2))
    assert ratio_of([(1000, 1), (1, 1), (1, 1)]) == (334, None)
    # Without one pair or the other the logs differ by ln 2, so the standard error is half of that.
    value, (low, high) = ratio_of([(1, 1), (2, 1)])
    assert (value, high / value, value / low) == pytest.approx((1.5, 2 ** (12.71 / 2), 2 ** (12.71 / 2)))


def test_the_json_keeps_the_keys_that_it_has_without_solvers(cli):
    alone = json.loads(cli("bench", "1-3", "--json", "--no-peer", "-j", 1).out)
    solver = f"mine={shlex.join(python('print(sys.argv[1])', 'I could not solve this game.'))}"
    beside = json.loads(cli("bench", "1-3", "--json", "--solver", solver).out)
    assert alone.keys() <= beside.keys() and alone["signature"] == beside["signature"]
    assert counts(beside, "mine") == (0, 0, 0, 3)


def test_the_table_rows_and_page_keep_names_as_text(cli):
    pytest.importorskip("matplotlib")
    Path("board.txt").write_text(str(Board.deal(5)))
    name = "@<b>$x^$"
    words = ["--solver", f"{name}={shlex.join(python('print(12)'))}", "--boards", "board.txt"]
    words += ["--out", "rows.csv", "--out", "rows.jsonl", "--out", "page.html"]
    status, out, _ = cli("bench", 1, *words)
    assert status == 0 and f"{name} gave 2 wrong answers" in out and "board.txt: " in out
    table = list(csv.DictReader(Path("rows.csv").read_text().splitlines()))
    lines = list(map(json.loads, Path("rows.jsonl").read_text().splitlines()))
    assert [row["solver"] for row in table] == ["freecell", f"'{name}"] * 2
    assert [(row["deal"], row["name"], row["verdict"]) for row in lines[1::2]] == [
        (1, None, "wrong"),
        (None, "board.txt", "wrong"),
    ]
    page = Path("page.html").read_text("utf-8")
    assert page.count("<img") == 2 and "&lt;b&gt;" in page and "<b>" not in page
    assert "exists" in cli("bench", 1, *words).err


def test_the_rows_never_overwrite_the_deals(cli):
    Path("mine.csv").write_text("deal\n1\n")
    assert "both the input and the output" in cli("bench", "@mine.csv", "--out", "mine.csv", "--force").err
    with pytest.raises(InputError, match="both the input and the output"):
        benchmark("@mine.csv", out="mine.csv", force=True)
    assert Path("mine.csv").read_text() == "deal\n1\n"


def test_a_short_deck_reaches_every_kind_of_solver(cli):
    code = "assert sys.argv[1] == '5' and '6' not in sys.stdin.read(); print('unknown')"
    words = ["--solver", f"it={shlex.join(python(code, '{ranks}'))}", "--solver", "same=freecell:solve"]
    figures = json.loads(cli("bench", "1-2", "--ranks", 5, "--json", *words).out)
    assert (figures["ranks"], figures["solvers"]["it"]["failures"]) == (5, [])
    assert counts(figures, "same") == (2, 0, 0, 0) and figures["mean_length"] < 40


def test_a_suite_sets_the_work(cli, monkeypatch):
    monkeypatch.setitem(SUITES["lost"], "deals", "1-5")
    figures = json.loads(cli("bench", "--suite", "lost", "--json").out)
    assert (figures["suite"], figures["cells"], figures["unsolvable"]) == ("lost", 0, 5)
    assert figures["limits"] == {"max_states": None, "max_memory": 4 * 10**9, "timeout": 10}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--solver", "mine"], "NAME=COMMAND"),
        (["--solver", "mine="], "empty"),
        (["--solver", "=x"], "name"),
        (["--solver", "mine=no-such-program"], "no program 'no-such-program'"),
        (["--solver", "mine=no_such_module:solve"], "No module named 'no_such_module'"),
        (["--solver", "mine=json:solve"], "no attribute 'solve'"),
        (["--solver", "mine=a 'b"], "quotation"),
        (["--solver", "freecell=x"], "taken"),
        (["--solver", "a=x", "--solver", "a=y"], "two solvers"),
        (["--keep-alive", "mine"], "no solver named"),
        (["--suite", "nonesuch"], "few-cells"),
        (["--suite", "lost", "--cells", "0"], "leave out cells"),
        (["--suite", "lost", "1-5"], "leave out deals"),
        (["--runs", "0"], "runs"),
        (["--out", "rows.xls"], ".jsonl"),
        (["--out", "missing/rows.csv"], "does not exist"),
    ],
)
def test_bad_input(cli, words, cause):
    status, _, err = cli("bench", *words)
    assert status == 2 and cause in err


@pytest.mark.parametrize(("deals", "solvers"), [(1, {"mine": 5}), (1, [print]), ([], {})])
def test_bad_arguments(deals, solvers):
    with pytest.raises(InputError):
        benchmark(deals, solvers)
