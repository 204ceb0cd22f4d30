"""freecell.js under Node, against the native build."""

import gzip
import json
import re

import pytest

import freecell
from builds import make_site, manual_example, need, run
from freecell import GAMES, Board

pytestmark = pytest.mark.slow

DEAL_617 = str(Board.deal(617))
FIELDS = ("verdict", "length", "card_moves", "states", "limit")


@pytest.fixture(scope="module")
def site():
    need("node")
    return make_site()


@pytest.fixture
def evaluate(site):
    """Gives the value of each expression of JavaScript, or {"error": ...} for an Error that it throws."""

    def values(*expressions):
        script = f"""
            import {{ boardText, load }} from "./freecell.js";
            const freecell = await load();
            const attempt = (get) => {{
              try {{ return get(); }}
              catch (error) {{ return error instanceof Error && {{ error: error.message }}; }}
            }};
            console.log(JSON.stringify([{", ".join(f"() => {each}" for each in expressions)}].map(attempt)));
        """
        return json.loads(run("node", "--input-type=module", cwd=site, stdin=script))

    return values


def call(function, *arguments):
    return f"freecell.{function}(...{json.dumps(arguments)})"


def fields_of(result):
    moves = None if result.moves is None else " ".join(map(str, result.moves))
    return {name: getattr(result, name) for name in FIELDS} | {"moves": moves}


def test_it_reproduces_the_signature(evaluate):
    states = "Array.from({ length: 32000 }, (_, i) => freecell.solve(i + 1).states)"
    assert evaluate(states) == [[result.states for result in freecell.analyze_iter("1-32000", jobs=1)]]


def test_every_game_has_the_native_solutions(evaluate):
    cases = [(number, {"game": game}) for game in GAMES for number in range(1, 21)]
    cases += [(number, {"cells": 2, "columns": 9}) for number in (1, 2, 3, 2**31, 2**33 - 1)]
    cases += [(617, {"short": True}), (617, {"effort": 1}), (5, {"ranks": 5}), (8983, {"cells": 1})]
    found = evaluate(*(call("solve", deal, options | {"maxStates": 200_000}) for deal, options in cases))
    assert found == [
        fields_of(freecell.solve(deal, max_states=200_000, **options)) for deal, options in cases
    ]
    assert evaluate("freecell.games") == [list(GAMES)]


@pytest.mark.parametrize("short", [False, True])
def test_optimal_solutions_are_the_native_ones(evaluate, short):
    options = {"ranks": 8, "optimal": True, "short": short}
    assert evaluate(call("solve", 1, options)) == [
        fields_of(freecell.solve(1, **options)) | {"optimal": True}
    ]


@pytest.mark.parametrize("game", ["freecell", "relaxed-seven", "seahaven"])
def test_boards_moves_and_steps(evaluate, game):
    board, rules = Board.deal(2, game), {"game": game}
    starts = [2, str(board), board.to_dict()]
    results = evaluate(*(call("solve", start, rules | {"cards": True}) for start in starts))
    assert results[0] == results[1] == results[2]
    calls, wanted = [call("board", 2, rules)], [board.to_dict()]
    for step, move in zip(results[0]["steps"], freecell.solve(board).moves, strict=True):
        cards = list(board.moved_cards(move))
        assert step == {"move": str(move), "cards": cards, "from": move.source, "to": move.target}
        calls.append(call("play", board.to_dict(), str(move), rules))
        board.push(move)
        calls += [f"boardText({json.dumps(board.to_dict())})", call("autoplay", str(board), rules)]
        played = board.copy()
        played.autoplay()
        wanted += [board.to_dict(), str(board), played.to_dict()]
    assert evaluate(*calls) == wanted


def test_limits_give_unknown(evaluate):
    limits = {"states": {"maxStates": 100}, "memory": {"maxMemory": 1000}, "time": {"timeout": 1e-9}}
    results = evaluate(*(call("solve", 11982, options) for options in limits.values()))
    assert [(each["verdict"], each["limit"], each["moves"]) for each in results] == [
        ("unknown", limit, None) for limit in limits
    ]


def test_bad_input_throws_with_the_cause(evaluate):
    causes = {
        **{
            f"freecell.solve({deal})": "a deal must be"
            for deal in ("0", "-1", "1.5", "NaN", "2n ** 64n + 1n")
        },
        **{f"freecell.solve({start})": "expected a deal" for start in ("", "null", "[]", "true")},
        call("solve", "617"): "line 1: expected 'Foundations:'",
        call("solve", DEAL_617[:-3]): "QH is missing",
        call("solve", DEAL_617 + "\0 KS"): "plain text",
        call("solve", DEAL_617, {"cells": 3}): "cells number 4",
        call("solve", Board.deal(1).to_dict() | {"cells": ["- -", None, None]}): "cards look like",
        call("solve", Board.deal(1, "seahaven").to_dict()): "columns number 10",
        call("solve", Board.deal(1).to_dict() | {"game": "bakers"}, {"game": "freecell"}): "another game",
        call("solve", 1, {"game": "klondike"}): "the games are freecell, bakers",
        call("solve", 1, {"cells": "4"}): "cells must be",
        call("solve", 1, {"cells": -1}): "cells must be",
        call("solve", 1, {"cells": 2**32 + 4}): "cells must be",
        call("solve", 1, {"cell": 2}): "no option cell",
        call("solve", 1, "bakers"): "must be an object",
        call("solve", 1, {"timeout": 0}): "timeout must be",
        call("solve", 1, {"effort": 8}): "effort must be",
        call("play", 1, "1h"): "must go home first",
        call("play", 1, 12): "plain text",
    }
    *errors, afterwards = evaluate(*causes, "freecell.solve(617n)")
    for (expression, cause), error in zip(causes.items(), errors, strict=True):
        assert cause in error["error"], expression
    assert afterwards == fields_of(freecell.solve(617))


def test_the_manuals_example_runs(site):
    printed = run("node", "--input-type=module", cwd=site, stdin=manual_example("js"))
    assert printed.splitlines()[0] == "solved " + fields_of(freecell.solve(617))["moves"]


def test_the_declarations_name_what_the_module_has(site, evaluate):
    def members(interface):
        body = re.search(rf"interface {interface} .*?\n}}", (site / "freecell.d.ts").read_text(), re.DOTALL)[
            0
        ]
        return set(re.findall(r"^  (\w+)", body, re.MULTILINE))

    result = "freecell.solve(1, { ranks: 3, optimal: true, cards: true })"
    values = {
        "Freecell": "freecell",
        "Result": result,
        "Step": f"{result}.steps[0]",
        "Hint": "freecell.hint(1)",
    }
    keys = evaluate(*(f"Object.keys({value})" for value in values.values()))
    assert list(map(set, keys)) == list(map(members, values))
    [refusal] = evaluate("freecell.solve(1, { other: 1 })")
    assert set(refusal["error"].split("they are ")[1].split(", ")) == members("Rules") | members("Options")


def test_the_site_is_small(site):
    assert sum(len(gzip.compress(file.read_bytes())) for file in site.iterdir()) < 300_000
