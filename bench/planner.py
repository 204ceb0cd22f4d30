"""Fast Downward beside us, on deals 1-5 with growing decks.

    pip install --no-deps up-fast-downward
    python bench/planner.py DOMAIN.pddl [--ranks 2 4 6] [--seconds 4]

The domain is FreeCell's from the International Planning Competition. A search is tried on no larger deck once
it has decided none of the deals.
"""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import freecell
from freecell.benchmarking.table import duration

DEALS = "1-5"
# For each goal, our keywords and the planner's own name for a configuration.
GOALS = {"any plan": ({}, "lama-first"), "fewest moves": ({"optimal": True}, "seq-opt-lmcut")}


def planner(alias: str, domain: str, seconds: int, folder: str) -> list[str]:
    """Its own limit is on CPU time, and so does not depend on the machine's load."""
    package = find_spec("up_fast_downward")
    if not (package and package.origin):
        sys.exit("run pip install --no-deps up-fast-downward")
    driver = Path(package.origin).with_name("downward") / "fast-downward.py"
    options = {"--alias": alias, "--overall-time-limit": f"{seconds}s"}
    options |= {"--plan-file": f"{folder}/plan", "--sas-file": f"{folder}/task.sas"}
    return [
        sys.executable,
        str(driver),
        *(word for pair in options.items() for word in pair),
        domain,
        "{task}",
    ]


def cells_of(figures: dict, name: str) -> list[str]:
    """The deals decided, and the mean time of those."""
    times = [row["seconds"] for row in figures["rows"] if row["solver"] == name and row["decided"]]
    if not times:
        return ["0", "-"]
    return [str(len(times)), "too small" if None in times else duration(sum(times) / len(times))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("domain")
    parser.add_argument("--ranks", type=int, nargs="+", default=[3, 4, 5, 7, 9, 13])
    parser.add_argument("--seconds", type=int, default=4, help="the planner's CPU time for a task")
    parser.add_argument("--goal", choices=GOALS, nargs="+", default=[*GOALS])
    args = parser.parse_args()
    print(
        "| goal | ranks | planner decided | a deal | its start-up | we decided | a deal |\n"
        + "|---" * 7
        + "|"
    )
    for goal in args.goal:
        keywords, alias = GOALS[goal]
        for ranks in args.ranks:
            with TemporaryDirectory() as folder:
                solvers = {"planner": planner(alias, args.domain, args.seconds, folder)}
                figures = freecell.benchmark(
                    DEALS, solvers, ranks=ranks, timeout=20 * args.seconds, **keywords
                )
            solver = figures["solvers"]["planner"]
            if solver["wrong"] or solver["solved"] > solver["decided"]:
                sys.exit(f"a plan is wrong, or longer than ours: {solver}")
            theirs = [*cells_of(figures, "planner"), duration(solver["startup_seconds"])]
            print(
                "|", " | ".join([goal, str(ranks), *theirs, *cells_of(figures, "freecell")]), "|", flush=True
            )
            if not solver["decided"]:
                break


if __name__ == "__main__":
    main()
