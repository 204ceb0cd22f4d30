"""What two searches of one deal know between them."""

from typing import Any

Row = dict[str, Any]

_SOLUTION = ("cells", "length", "card_moves", "moves")


def better_row(old: Row, new: Row, short: bool) -> Row:
    """The best solution of the two, with the tightest bounds. `short` says that `length` counts first."""
    # The row says what the search cost and why it ended: that of one that finished, or else of the larger.
    row = dict(new if new["limit"] is None or new["states"] >= old["states"] else old)
    costs = ("length", "card_moves") if short else ("card_moves", "length")
    solved = [each for each in (new, old) if each["verdict"] == "solved"]
    if not solved:
        best = next((each for each in (new, old) if each["verdict"] == "unsolvable"), row)
    else:
        best = min(solved, key=lambda each: (each["cells"], *(each[name] or 0 for name in costs)))
    row |= {name: best[name] for name in ("verdict", *_SOLUTION) if name in row}
    proofs = []
    if "min_cells" in row:
        lower = max(each["min_cells_lower"] or 0 for each in (old, new))
        upper = best["min_cells_upper"]
        row |= {"min_cells_lower": lower, "min_cells_upper": upper}
        row["min_cells"] = lower if lower == upper else None
        proofs.append(lower == upper)
    if "optimal" in row and solved:
        # A bound holds only for the number of cells that it was found with.
        bounds = [each["card_moves_lower"] or 0 for each in solved if each["cells"] == best["cells"]]
        row |= {"card_moves_lower": max(bounds), "optimal": max(bounds) == best[costs[0]]}
        proofs.append(row["optimal"])
    if "certified" in row:
        # What counts is the certificate of the best lower bound.
        tightest = [each for each in (old, new) if each.get("min_cells_lower") == row.get("min_cells_lower")]
        row["certified"] = max(
            (each["certified"] for each in tightest), key=(None, False, True).index, default=None
        )
        proofs += [] if row["certified"] is None else [row["certified"]]
    if proofs:
        row["limit"] = None if all(proofs) else row["limit"]
    return row
