"""Planning tasks as boards, and solutions as plans."""

import json
import re
from pathlib import Path

import pytest

import freecell
from freecell import Board, BoardError, solve
from freecell.formats.planning import read_task, task_text
from freecell.formats.solutions.answers import judge_answer
from freecell.formats.solutions.plans import plan_text

BOARD = Board(["AC 3H 2S", "AH 2C 3S", "3C AD 2D", "AS 3D 2H"], [None, None], ranks=3)
TASK = task_text(BOARD)


def plan_for(text, **options):
    task = read_task(text)
    return plan_text(task, solve(task.board, **options).moves)


def actions(plan):
    return [line for line in plan.splitlines() if line.startswith("(")]


def typed(text):
    """As the Autoscale set has it: types, counters of their own, and no ace on a two."""
    text = re.sub(r"\(canstack .a ..\)", "", text).replace("(suit", "(hassuit")
    text = text.replace("cellspace n", "cellspace celln").replace("colspace n", "colspace coln")
    counters = [f"({kind}successor {kind}n{i + 1} {kind}n{i})" for kind in ("cell", "col") for i in range(4)]
    text = text.replace("(:init", f"(:init {' '.join(counters)}")
    return text.replace(" c d h s ", " - card c d h s - suit ").upper()


def disguised(text):
    """With names that say nothing."""
    names = {}
    return re.sub(r"\b[cdhsn](?:a|[0-9]+)?\b", lambda name: names.setdefault(name[0], f"o{len(names)}"), text)


@pytest.fixture(scope="module")
def planning(shared):
    return shared / "truth/planning"


@pytest.mark.parametrize("game", ["freecell", "bakers"])
def test_a_board_reads_back_from_its_task(cli, game):
    for rules in ({}, {"ranks": 6, "cells": 1, "columns": 5}, {"cells": 8, "columns": 10}):
        board = Board.deal(617, game, **rules)
        board.push("1a")
        assert Board.parse(task_text(board)) == board
    assert Board.parse(cli("show", 1, "--game", game, "--pddl").out) == Board.deal(1, game)


@pytest.mark.parametrize("write", [str, typed, disguised])
def test_a_plan_names_the_tasks_own_objects(cli, write):
    Path("task.pddl").write_text(write(TASK))
    assert cli("solve", "task.pddl", "--optimal", "--plan", "plan").status == 0
    plan = actions(Path("plan").read_text())
    assert len(plan) == solve(BOARD, optimal=True).card_moves
    objects = {word for action in plan for word in action.strip("()").split()[1:]}
    assert objects <= set(re.findall(r"\w+", write(TASK).lower()))
    assert "wins" in cli("verify", "task.pddl", "plan").out


def test_a_plan_starts_where_its_task_does(cli):
    Path("task.pddl").write_text(typed(TASK))
    # The domain has no move between cells, and this task lets no ace lie on a two.
    assert cli("solve", "task.pddl", "--moves", "3a ab 31", "--plan", "plan").status == 0
    assert cli("verify", "task.pddl", "plan").status == 0
    assert cli("solve", 617, "--moves", "1a", "--plan", "plan").status == 0
    Path("task.pddl").write_text(cli("show", 617, "--moves", "1a", "--pddl").out)
    assert cli("verify", "task.pddl", "plan").status == 0


def test_what_solve_will_not_write(cli):
    Path("task.pddl").write_text(TASK)
    assert "both the input and the output" in cli("solve", "task.pddl", "--plan", "task.pddl", "--force").err
    assert "--min-cells" in cli("solve", "task.pddl", "--plan", "plan", "--min-cells").err
    assert "not seahaven" in cli("solve", 1, "--game", "seahaven", "--plan", "plan").err
    assert "its own rules" in cli("solve", "task.pddl", "--cells", 3).err
    assert cli("solve", 11982, "--plan", "plan").status == 1 and not Path("plan").exists()


@pytest.mark.parametrize(
    "form", ["({})", "{i}: ({}) [1]", "{} (1)", "step {i}: {}", "  ({})  ; a remark (with brackets)"]
)
def test_plans_as_planners_print_them(form):
    lines = [form.format(line.strip("()").upper(), i=i) for i, line in enumerate(actions(plan_for(TASK)))]
    assert freecell.verify(BOARD, "\r\n".join(["Solution found!", *lines, "Plan cost: 9"]))


def test_a_wrong_plan_never_wins():
    plan = actions(plan_for(TASK))
    assert freecell.verify(BOARD, "\n".join(plan[:-1])).outcome == "unfinished"
    assert freecell.verify(BOARD, "\n".join([*plan, plan[-1]])).outcome == "illegal"
    for i, action in enumerate(plan):
        words = action.strip("()").split()
        for at in range(1, len(words) + 1):
            changed = f"({' '.join([*words[:at], 'n9', *words[at + 1 :]])})"
            game = freecell.verify(BOARD, "\n".join([*plan[:i], changed, *plan[i + 1 :]]))
            assert (game.outcome, game.played) == ("illegal", i)
    assert "'fly' is no action" in judge_answer(BOARD, "\n".join([*plan, "(fly s2)"])).reason
    run = Board(["3C 3S 2H", "3D 2S AH", "3H 2C AD", "2D AC AS"], [None, None], ranks=3)
    assert "2S is covered" in freecell.verify(run, "(sendtofree h2 s3 n2 n1) (sendtofree s2 d3 n1 n0)").reason


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("(canstack c2 h3)", "", "canstack"),
        ("(canstack c2 h3)", "(canstack c2 h3) (canstack c2 s3)", "canstack"),
        ("(home c3)", "(home c2)", "goal"),
        ("(home c3)", "(not (home c3))", "plain lists"),
        ("(suit c3 c)", "(suit c3 x)", "5 suits"),
        ("(value c3 n3)", "(value c3 n2)", "one card of each value"),
        ("(cellspace n2)", "", "one number as its cellspace"),
        ("(cellspace n2)", "(cellspace n2) (raining)", "'raining' is no fact"),
        ("(successor n4 n3)", "", "too few numbers"),
        ("(successor n4 n3)", "(successor n0 n3)", "do not count"),
        ("(on s2 h3)", "(on s2 h3) (on ca s2)", "AC appears twice"),
        ("(clear s2)", "", "need 'clear s2'"),
        ("(clear s2)", "(clear n2)", "rule out 'clear n2'"),
        ("(home c0)", "", "need 'home c0'"),
        ("(home c0)", "(home ca)", "no board that we play"),
        ("(:goal", "(:action", "planning domain"),
        ("(:goal", "", "damaged"),
    ],
)
def test_a_task_that_is_no_game_of_ours(old, new, cause):
    assert old in TASK
    with pytest.raises(BoardError, match=cause):
        Board.parse(TASK.replace(old, new))


def test_a_task_beyond_our_limits():
    text = task_text(Board.deal(1))
    more = " ".join(f"(value {suit}14 n14) (suit {suit}14 {suit})" for suit in "cdhs")
    with pytest.raises(BoardError, match="14 ranks"):
        Board.parse(text.replace("(:init", f"(:init (successor n14 n13) {more}"))
    with pytest.raises(BoardError, match="columns"):
        Board.parse(text.replace("colspace n0", "colspace n3"))


@pytest.mark.slow
def test_the_competitions_tasks_get_plans_of_the_least_cost(cli, planning):
    costs = dict(map(str.split, (planning / "optimal-costs.txt").read_text().splitlines()))
    assert len(costs) == 80
    for name, cost in costs.items():
        result = json.loads(cli("solve", planning / name, "--optimal", "--plan", "plan", "--json").out)
        assert result["optimal"] and len(actions(Path("plan").read_text())) == int(cost), name
        assert cli("verify", planning / name, "plan").status == 0


@pytest.mark.parametrize("name", ["p01.pddl", "p09.pddl", "probfreecell-7-2.pddl", "ours"])
def test_another_validator_agrees(planning, name):
    pytest.importorskip("unified_planning", reason="unified-planning is not installed")
    from unified_planning.engines import SequentialPlanValidator
    from unified_planning.io import PDDLReader

    text = task_text(Board.deal(3, ranks=7, columns=5)) if name == "ours" else (planning / name).read_text()
    reader, plan = PDDLReader(), actions(plan_for(text))
    problem = reader.parse_problem_string((planning / "domain.pddl").read_text(), text)
    for lines, status in ((plan, "VALID"), (plan[1:], "INVALID")):
        result = SequentialPlanValidator().validate(
            problem, reader.parse_plan_string(problem, "\n".join(lines))
        )
        assert result.status.name == status
