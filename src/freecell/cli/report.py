"""Print the summary of results files, or turn it into a page with charts."""

import json
import os
from argparse import ArgumentParser, Namespace

from freecell.analysis.reporting.summary import format_summary, remarks
from freecell.analysis.reporting.totals import Totals
from freecell.analysis.storage.merging import read_together
from freecell.cli._output import note
from freecell.errors import InputError
from freecell.support.files import is_foreign, replacing


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a .csv, .jsonl or .parquet file from freecell analyze; several count as one",
    )
    parser.add_argument(
        "--out", metavar="FILE", help="write a page (.html), or the charts alone (.png, .svg)"
    )
    parser.add_argument(
        "--force", action="store_true", help="overwrite --out even if it is not a report's page"
    )
    parser.add_argument("--json", action="store_true", help="print the summary as JSON")


def run(args: Namespace) -> int:
    totals = _totals(args.files) if args.out is None else _write_report(args.files, args.out, args.force)
    if args.json:
        print(json.dumps(totals.summary()))
    elif args.out is None:
        print(format_summary(totals.summary()))
    if args.json or args.out is not None:
        for name, text in remarks(totals.summary()).items():
            if name != "Kept":
                note(f"freecell: {name.lower()}: {text}")
    return 0


def _totals(paths: list[str]) -> Totals:
    totals = read_together(paths, keeps_rows=False)[0]
    if not totals.deals:
        raise InputError(f"{paths[0]} has no rows" if len(paths) == 1 else "the files have no rows")
    return totals


def _write_report(paths: list[str], out: str, force: bool) -> Totals:
    from freecell.analysis.reporting import page

    kind = os.path.splitext(out)[1].lower()[1:]
    if kind not in ("html", "htm", "png", "svg"):
        raise InputError(f"cannot write {out!r}: end its name in .html, .png or .svg, to give its format")
    if not force and is_foreign(out, page.SIGNATURE):
        raise InputError(f"{out} exists: add --force to overwrite it")
    with replacing(out) as draft, open(draft, "wb") as output:
        totals = _totals(paths)
        if kind in ("png", "svg"):
            output.write(page.image(totals, kind))
        else:
            output.write(page.page(totals, ", ".join(map(os.path.basename, paths))).encode(errors="replace"))
    return totals
