"""The tuned weights that suit each game, from the files beside this one.

A line of a file is a dotted name and its whole numbers, or its bytes after `0x`. JSON would slow the start
of every command.
"""

import os
from functools import cache
from typing import Any

from freecell._core import Network, Portfolio, describe_rules
from freecell.solver.options import Goal, Rules


def _value(text: str) -> int | bytes:
    return bytes.fromhex(text[2:]) if text.startswith("0x") else int(text)


def read_weights(name: str, folder: str = os.path.dirname(__file__)) -> dict[str, Any]:
    """A file as nested dicts. One with numbers for its keys becomes a list."""
    tree: dict[str, Any] = {}
    with open(os.path.join(folder, f"{name}.txt"), "rb") as file:
        for line in file.read().decode().splitlines():
            if not line.startswith("#"):
                path, *values = line.split()
                *branches, leaf = path.split(".")
                node = tree
                for branch in branches:
                    node = node.setdefault(branch, {})
                node[leaf] = list(map(int, values)) if len(values) > 1 else _value(values[0])
    return {
        key: [*node.values()] if isinstance(node, dict) and "0" in node else node
        for key, node in tree.items()
    }


def search_family(rules: Rules) -> str:
    switches = describe_rules(rules.game)
    if switches["by_suit"] or switches["kings_only"]:
        return "by_suit" if switches["by_suit"] else "kings_only"
    return "few_cells" if rules.cells <= 2 else "few_columns" if rules.columns <= 7 else "standard"


def policy_family(rules: Rules) -> str:
    switches = describe_rules(rules.game)
    if switches["by_suit"]:
        return "by_suit_kings_only" if switches["kings_only"] else "by_suit"
    if switches["unlimited_runs"] and not switches["kings_only"]:
        return "unlimited_runs"
    return search_family(rules)


def schedule_for(rules: Rules) -> dict[str, Any]:
    """From so many states on, the shares of the exhaustive, the layered and the best-first search.

    They are round numbers, from a flat optimum on the tuning range. Cubes gain most where cards have twins
    and few can be parked; the exhaustive search is the quickest to find all but the hardest wins.
    """
    if describe_rules(rules.game)["by_suit"]:
        phases = [(30_000, 1, 2, 0), (1_000_000, 1, 4, 1)]
    elif rules.cells <= 1:
        phases = [(500, 1, 4, 0), (20_000, 1, 4, 4), (300_000, 1, 16, 12)]
    else:
        phases = [(5_000, 1, 1, 0), (60_000, 1, 4, 0), (200_000, 1, 8, 4), (1_000_000, 1, 16, 12)]
    return {"phases": phases, "cube_weights": read_weights("cubes")}


@cache
def portfolio_for(rules: Rules) -> Portfolio:
    weights = read_weights(f"search-{search_family(rules)}") | read_weights(f"policy-{policy_family(rules)}")
    # With no cells nearly every game is lost, and quickly shown to be, so greedy searches only add time.
    if rules.cells == 0 and not describe_rules(rules.game)["spares"]:
        weights["greedy"] = []
    return Portfolio(**weights, schedule=schedule_for(rules))


@cache
def network_for(rules: Rules, goal: Goal) -> Network:
    if describe_rules(rules.game)["by_suit"]:
        family = "by_suit"
    elif rules.game != "freecell" or rules.cells < 4 or rules.columns < 8:
        family = "tight"
    else:
        family = "standard" if goal.short else "single_cards"
    return Network(**read_weights(f"beam-{family}"))
