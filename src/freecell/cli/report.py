"""Print the summary of a results file, or turn it into a page with charts."""

import json
import os
from argparse import ArgumentParser, Namespace

from freecell.analysis.reporting.summary import format_summary
from freecell.analysis.reporting.totals import Totals
from freecell.analysis.storage.reading import read_file
from freecell.errors import InputError
from freecell.support.files import is_foreign, replacing


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a .csv, .jsonl or .parquet file from freecell analyze")
    parser.add_argument(
        "--out", metavar="FILE", help="write a page (.html), or the charts alone (.png, .svg)"
    )
    parser.add_argument(
        "--force", action="store_true", help="overwrite --out even if it is not a report's page"
    )
    parser.add_argument("--json", action="store_true", help="print the summary as JSON")


def run(args: Namespace) -> int:
    totals = _totals(args.file) if args.out is None else _write_report(args.file, args.out, args.force)
    if args.json:
        print(json.dumps(totals.summary()))
    elif args.out is None:
        print(format_summary(totals.summary()))
    return 0


def _totals(path: str) -> Totals:
    totals = Totals()
    for rows in read_file(path):
        totals.add(Totals.of(rows))
    if not totals.deals:
        raise InputError(f"{path} has no rows")
    return totals


def _write_report(source: str, out: str, force: bool) -> Totals:
    from freecell.analysis.reporting import page

    kind = os.path.splitext(out)[1].lower()[1:]
    if kind not in ("html", "htm", "png", "svg"):
        raise InputError(f"cannot write {out!r}: end its name in .html, .png or .svg, to give its format")
    if not force and is_foreign(out, page.SIGNATURE):
        raise InputError(f"{out} exists: add --force to overwrite it")
    with replacing(out) as draft, open(draft, "wb") as output:
        totals = _totals(source)
        if kind in ("png", "svg"):
            output.write(page.image(totals, kind))
        else:
            output.write(page.page(totals, os.path.basename(source)).encode(errors="replace"))
    return totals
