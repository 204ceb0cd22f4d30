"""`verify --all`: checks the solutions of a file, and lists those that fail."""

from argparse import Namespace
from collections import Counter

from freecell.assist.collections import judge_file
from freecell.cli._arguments import rules_of
from freecell.cli._output import print_json
from freecell.cli._status import DONE, NO
from freecell.errors import InputError
from freecell.support.text import counted, quoted


def verify_all(args: Namespace) -> int:
    if args.solution is not None:
        raise InputError(f"--all takes one file, so {quoted(args.solution)} is one too many")
    has_rules = any(rule is not None for rule in (args.game, args.cells, args.columns, args.ranks))
    counts, failures = Counter[str](), []
    for name, place, answer in judge_file(args.board, rules_of(args) if has_rules else None, args.convention):
        counts[answer.kind] += 1
        if answer.kind == "wrong" and args.json:
            deal = int(name) if name.isdigit() else None
            failures.append(
                {"deal": deal, "name": None if deal else name, "place": place, "reason": answer.reason}
            )
        elif answer.kind == "wrong":
            print(f"Deal {name} ({place}): {answer.reason}.")
    won, wrong = counts["won"], counts["wrong"]
    skipped = counts.total() - won - wrong
    if not won + wrong:
        raise InputError(f"{quoted(args.board, 200)} holds no solutions")
    if args.json:
        print_json({"won": won, "wrong": wrong, "skipped": skipped, "failures": failures})
    else:
        verdict = f"{won:,} won, and {wrong:,} wrong" if wrong else "all won"
        others = f" Skipped {counted(skipped, 'deal')} with no solution." if skipped else ""
        print(f"Checked {counted(won + wrong, 'solution')}: {verdict}.{others}")
    return NO if wrong else DONE
