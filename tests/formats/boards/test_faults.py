"""Files that were once misread, refused or badly advised, with the right values in `faults.json`."""

import json
import shutil
from pathlib import Path

import pytest

from freecell import Board

SAMPLES = Path(__file__).parent / "samples"
CASES = json.loads((SAMPLES / "faults.json").read_text())
# Forms that we do not read, with the cause that their refusal names.
REFUSALS = {
    "cells-line-over-seven-columns.txt": "line 1 (6C QC 3H 7D) could be the cells",
    "cells-line-then-blank.txt": "line 1 (4D JS KH) or line 8 (7D 6C 5D) could be the cells",
    "kpat-bakers-game.kpat": "give --game bakers, with --cells for a custom game",
    "heading-rows.txt": "line 1: 'HH' is not a card",
    "zero-for-ten.txt": "line 1: '0S' is not a card",
    "board-then-history.txt": "line 10: 'h' is not a card",
    "short-deck-from-zero.txt": "counted from zero",
    "zero-based-braces.txt": "is not a move",
    "pipe-table.txt": "line 1: 'qh' is not a move",
    "comma-rows.txt": "line 1: '1' is not a move",
    "deal-and-moves-as-board.txt": "line 22: '6a' is not a card",
    "deal-and-moves-as-both.txt": "line 22: '8a' is not a card",
}


@pytest.mark.parametrize("name", CASES)
def test_the_right_value(cli, name):
    case = CASES[name]
    shutil.copy(SAMPLES / "faults" / name, name)
    outcome = cli(*case["args"], "--json")
    if case.get("refused"):
        assert outcome.status == 2 and case.get("must_say", "") in outcome.err
        assert case.get("must_not_say", "\0") not in outcome.err
    elif name in REFUSALS:
        assert case["or_refused"] and outcome.status == 2 and REFUSALS[name] in outcome.err
    elif "board" in case:
        assert outcome.status == 0, outcome.err
        assert Board(**json.loads(outcome.out)) == Board(**case["board"])
    elif "outcome" in case:
        assert outcome.status != 2, outcome.err
        assert json.loads(outcome.out)["verdict"] == case["outcome"]
    else:
        assert outcome.status == 0, outcome.err
        assert json.loads(outcome.out)["outcome"] == "won"
