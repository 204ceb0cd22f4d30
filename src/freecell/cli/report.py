"""Print the summary of results files, turn it into a page with charts, or merge them into one file."""

import os
from argparse import ArgumentParser, Namespace

from freecell.analysis.reporting.summary import format_summary, remarks
from freecell.analysis.reporting.totals import Totals
from freecell.analysis.storage.merging import Merge, save
from freecell.analysis.storage.writing import FORMATS
from freecell.cli._output import note, print_json
from freecell.errors import InputError
from freecell.support.files import check_output, write_whole


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a .csv, .jsonl or .parquet file; several count as one"
    )
    parser.add_argument(
        "--out",
        metavar="FILE",
        help="write a page (.html), the charts alone (.png, .svg), or all the rows (.csv, .jsonl, .parquet)",
    )
    parser.add_argument("--force", action="store_true", help="overwrite --out even if it is no report's page")
    parser.add_argument("--json", action="store_true", help="print the summary as JSON")


def run(args: Namespace) -> int:
    totals = _merged(args.files).totals if args.out is None else _write(args.files, args.out, args.force)
    summary = totals.summary()
    if args.json:
        print_json(summary)
    elif args.out is None:
        print(format_summary(summary))
        return 0
    for name, text in remarks(summary).items():
        if name != "Kept":
            note(f"freecell: {name.lower()}: {text}")
    return 0


def _merged(paths: list[str]) -> Merge:
    merge = Merge(paths)
    if not merge.totals.deals:
        raise InputError(f"{paths[0]} has no rows" if len(paths) == 1 else "the files have no rows")
    return merge


def _write(paths: list[str], out: str, force: bool) -> Totals:
    kind = os.path.splitext(out)[1].lower()[1:]
    if kind in FORMATS:
        check_output(out, force=force, inputs=paths)
        merge = _merged(paths)
        save(out, merge.fields, merge.blocks(), merge.totals, force)
        return merge.totals
    if kind not in ("html", "htm", "png", "svg"):
        raise InputError(f"cannot write {out!r}: end its name in .html, .png, .svg, .csv, .jsonl or .parquet")
    from freecell.analysis.reporting import frame, page

    check_output(out, force=force, signature=frame.SIGNATURE, inputs=paths)
    totals, source = _merged(paths).totals, ", ".join(map(os.path.basename, paths))
    write_whole(out, page.image(totals, kind) if kind in ("png", "svg") else page.page(totals, source))
    return totals
