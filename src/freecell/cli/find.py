"""List winnable deals of a chosen difficulty, one number a line.

The measure is how many free cells could be taken away with the deal still winnable: 3 or more for easy, 2 for
medium, 1 for hard, and none for expert. Exit status: 0 if any deal is found, 1 if none is.
"""

import random
from argparse import ArgumentParser, Namespace
from itertools import islice

from freecell._core import MAX_DEAL
from freecell.analysis.inputs.sources import deals_from
from freecell.assist.finding import CLASSIC_DEALS, SPARE_CELLS, find_deals
from freecell.cli._arguments import add_limits, add_rules, limits_of, rules_of
from freecell.cli._output import note, print_json
from freecell.cli._status import DONE, NO
from freecell.support.numbers import positive_int
from freecell.support.text import counted

_MAX_STATES = 1_000_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--difficulty", choices=SPARE_CELLS, default="medium", help="how hard a deal (default: medium)"
    )
    parser.add_argument("--count", "-n", type=int, default=10, metavar="N", help="how many (default: 10)")
    parser.add_argument(
        "--seed", type=int, metavar="N", help="repeats a choice (default: a new one each time)"
    )
    parser.add_argument("--deals", metavar="DEALS", help="a list or @FILE to choose from (default: 1-32000)")
    parser.add_argument("--json", action="store_true", help="print the list as JSON")
    add_rules(parser)
    add_limits(parser, states=f"{_MAX_STATES:,}")


def run(args: Namespace) -> int:
    count = positive_int(args.count, "--count")
    rules, limits = rules_of(args), limits_of(args, _MAX_STATES)
    spans = [CLASSIC_DEALS] if args.deals is None else deals_from(args.deals).spans()
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    found = find_deals(spans, args.difficulty, seed, rules, limits)
    if args.seed is None and not args.json:
        note(f"Choosing {args.difficulty} deals with --seed {seed}.")
    deals = []
    for deal in islice(found, min(count, MAX_DEAL)):
        deals.append(deal)
        if not args.json:
            print(deal, flush=True)
    if args.json:
        print_json(rules._asdict() | {"difficulty": args.difficulty, "seed": seed, "deals": deals})
    if len(deals) < count:
        note(f"Found {counted(len(deals), args.difficulty + ' deal')} in all; --deals widens the choice.")
    return DONE if deals else NO
