"""A solution as one web page that needs nothing else, put together from the files beside this one."""

import html
import json
import os
import re
from collections.abc import Sequence

from freecell._core import Board, Move
from freecell.assist.wording import board_name, spelt_out, steps_of

# In the first lines of every page, so that we can tell our own pages from files that must not be overwritten.
SIGNATURE = '<meta name="generator" content="freecell replay">'


def _read(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()


def replay_page(start: Board, moves: Sequence[Move]) -> str:
    board = start.copy(history=False)
    steps = []
    for step in steps_of(start, moves):
        singles = []
        for single in spelt_out(board, step.moves):
            singles.append(
                {"from": single.source, "to": single.target, "count": len(board.moved_cards(single))}
            )
            board.push(single)
        steps.append({"words": step.words, "notation": step.notation, "singles": singles})
    game = start.to_dict() | {"moves": steps}
    parts = {
        "signature": SIGNATURE,
        "title": html.escape(board_name(start)),
        "style": _read("table.css") + _read("style.css"),
        "script": _read("table.js") + _read("script.js"),
        "game": json.dumps(game, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], _read("page.html"))
