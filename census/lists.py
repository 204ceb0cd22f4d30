"""The files of the census, and the published lists that it starts from."""

import argparse
import json
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
CELLS = (0, 3)


def parser_for(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "lists", type=Path, help="the folder of undecided-0-cells.txt and undecided-3-cells.txt"
    )
    parser.add_argument("--cells", type=int, choices=CELLS, nargs="+", default=CELLS, help="default: both")
    parser.add_argument("--census", type=Path, default=HERE, help="the folder of results (default: this one)")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    return parser


def read_deals(path: Path) -> list[int]:
    return [int(word) for word in path.read_text().split()]


def write_deals(path: Path, deals: list[int]) -> None:
    path.write_text("".join(f"{deal}\n" for deal in deals))


def open_deals(lists: Path, cells: int) -> list[int]:
    return read_deals(lists / f"undecided-{cells}-cells.txt")


def list_path(census: Path, kind: str, cells: int, whole: bool) -> Path:
    """Until every deal has been searched a list has another name, so that none takes the rest for lost."""
    return census / f"{kind}-{cells}-cells{'' if whole else '.partial'}.txt"


def summary_path(census: Path, cells: int) -> Path:
    return census / f"summary-{cells}-cells.json"


def read_summary(census: Path, cells: int) -> dict[str, Any]:
    summary: dict[str, Any] = json.loads(summary_path(census, cells).read_text())
    return summary
