"""Check a random sample of the census: win each won deal again, and certify each lost one.

The losses that took over ten seconds are certified too. The exit status is 1 if a verdict differs, and
otherwise 3 if a limit left one unchecked.
"""

import random
import sys

import freecell
from lists import list_path, open_deals, parser_for, read_deals, read_summary


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--sample", type=int, default=1000, help="wins, and losses, from each list")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--max-states", type=int, help="for each search and each certificate")
    args = parser.parse_args()
    wrong = unchecked = 0
    for cells in args.cells:
        summary, rng = read_summary(args.census, cells), random.Random(args.seed)
        whole = summary["searched"] == summary["listed"]
        won, unknown = (read_deals(list_path(args.census, kind, cells, whole)) for kind in ("won", "unknown"))
        lost = sorted(set(open_deals(args.lists, cells)[: summary["searched"]]) - {*won, *unknown})
        if (len(won), len(lost)) != (summary["won"], summary["lost"]):
            sys.exit(f"the lists for {cells} cells do not agree with their summary")
        for title, verdict, deals in [
            ("random wins", "solved", rng.sample(won, min(args.sample, len(won)))),
            ("random losses", "unsolvable", rng.sample(lost, min(args.sample, len(lost)))),
            ("slow losses", "unsolvable", sorted(set(summary["slow"]) & set(lost))),
        ]:
            options = {"cells": cells, "certify": True, "max_states": args.max_states, "jobs": args.jobs}
            results = list(freecell.analyze(deals, **options)) if deals else []
            differing = [result.deal for result in results if result.verdict not in (verdict, "unknown")]
            limited = [result.deal for result in results if result.limit]
            confirmed = len(deals) - len({*differing, *limited})
            print(f"{cells} cells, {title}: {confirmed:,} of {len(deals):,} confirmed", flush=True)
            for deal in differing:
                print(f"  {deal} has another verdict")
            for deal in limited:
                print(f"  {deal} reached a limit")
            wrong, unchecked = wrong + len(differing), unchecked + len(limited)
    if wrong:
        return 1
    return 3 if unchecked else 0


if __name__ == "__main__":
    sys.exit(main())
