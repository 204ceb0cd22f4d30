"""List winnable deals of a chosen difficulty, one a line, or write them as a pack for an app.

The score is the share of random deals that are easier. A level says how many free cells could be taken away
with the deal still winnable: 3 or more for easy, 2 for medium, 1 for hard, and none for expert.

Exit status: 0 if any deal is found, 1 if none is.
"""

import json
import random
from argparse import ArgumentParser, Namespace

from freecell.assist.finding import MAX_STATES, PACK_EFFORT, SPARE_CELLS, Wanted, find_entries
from freecell.cli._arguments import add_limits, add_rules, limits_of, rules_of
from freecell.cli._output import note, print_json
from freecell.cli._status import DONE, NO
from freecell.errors import InputError
from freecell.solver.options import Goal
from freecell.support.files import check_output, write_whole
from freecell.support.numbers import positive_int
from freecell.support.text import counted


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--score", metavar="LOW-HIGH", help="a range within 0-100, such as 80-95")
    add("--difficulty", choices=SPARE_CELLS, help="a level (default: medium, unless --score is given)")
    add("--count", "-n", type=int, default=10, metavar="N", help="how many (default: 10)")
    add("--seed", type=int, metavar="N", help="repeats a choice (default: a new one each time)")
    add("--deals", default="1-32000", help="numbers, shuffles or @FILE to choose from (default: 1-32000)")
    add("--jobs", "-j", type=int, metavar="N", help="threads (default: one for each core)")
    add("--json", action="store_true", help="print the list as JSON")
    add("--out", metavar="FILE.jsonl", help="write a pack: each deal with its layout, score and solution")
    add("--effort", type=int, default=PACK_EFFORT, metavar="N", help="for a pack's short solutions, 1 to 7")
    add("--force", action="store_true", help="let --out overwrite a file")
    add_rules(parser)
    add_limits(parser, states=f"{MAX_STATES:,}")


def run(args: Namespace) -> int:
    count, limits = positive_int(args.count, "--count"), limits_of(args, MAX_STATES)
    wanted = Wanted.checked(rules_of(args), args.difficulty, args.score)
    goal = None if args.out is None else Goal.checked(effort=args.effort)
    if args.out is not None:
        check_output(args.out, force=args.force, inputs=[args.deals.removeprefix("@")])
        if not args.out.lower().endswith(".jsonl"):
            raise InputError("a pack is JSON Lines, so its name must end in .jsonl")
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    entries, deals = [], []
    for entry in find_entries(count, args.deals, seed, wanted, goal, limits, args.jobs):
        entries.append(entry)
        deals.append(entry.get("deal") or entry["name"])
        if not (args.json or args.out):
            print(deals[-1], flush=True)
    if args.out and entries:
        write_whole(args.out, "".join(json.dumps(entry) + "\n" for entry in entries).encode())
        note(f"Wrote {counted(len(entries), 'deal')} to {args.out}.")
    if args.json:
        asked = {"difficulty": wanted.level, "score": wanted.score, "seed": seed}
        print_json(wanted.rules._asdict() | asked | {"deals": deals})
    elif args.seed is None:
        note(f"--seed {seed} repeats this choice.")
    if len(deals) < count:
        note(f"Found {counted(len(deals), 'such deal')} in all; --deals widens the choice.")
    return DONE if deals else NO
