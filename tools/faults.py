"""The faults that plant_faults.py plants, by file of the core: a name, a text, and what replaces it.

Each leaves out a move, merges two positions, overstates a bound or takes a limit for a proof. The text must
occur exactly once in its file. When a rule is added to the core, add a way to get it slightly wrong.
"""

from typing import NamedTuple


class Fault(NamedTuple):
    file: str  # Within freecell/.
    name: str
    old: str
    new: str


# fmt: off
_TABLE = {
    "game/autoplay.pxd": [
        ("safe-with-own-colour-behind", "ranks_above(own, 3)", "ranks_above(own, 4)"),
        ("safe-three-ranks-ahead", "ranks_above(rivals, 2)", "ranks_above(rivals, 3)"),
        ("safe-whatever-the-spades", "home & home >> 3 & CLUBS", "home & CLUBS"),
        ("all-safe-in-forecell", "    if rules.by_suit:", "    if rules.by_suit or rules.kings_only:"),
    ],
    "game/movegen.pxd": [
        ("long-runs-not-listed", "min(limit, MAX_RUN)", "min(limit, 8)"),
        ("no-move-home-from-a-cell", "(exposed | position.cells) & next_home", "exposed & next_home"),
    ],
    "game/moves.pxd": [
        ("no-spare-on-an-empty-column", "if distinct and seen_empty:", "if True:"),
        ("no-spare-on-the-tenth-column",
         "for column in range(state.rules.columns):", "for column in range(min(state.rules.columns, 9)):"),
    ],
    "game/rules.pxd": [
        ("whole-runs-taken-for-freecell", " or rules.unlimited_runs)", ")"),
        ("kings-only-runs-one-short", "return free_cells + 1 if", "return max(free_cells, 1) if"),
        ("whole-runs-of-six", "return MAX_RUN", "return 6"),
        ("columns-add-and-do-not-double",
         "(free_cells + 1) << empty_columns", "(free_cells + 1) * (empty_columns + 1)"),
    ],
    "search/geometry.pxd": [
        ("last-cell-unused", "(free_cells >= 0)", "(free_cells > 0)"),
        ("no-sinking-by-two", "levels > 1", "levels > 2"),
    ],
    "search/macro_moves.pxd": [
        ("no-move-within-a-column", "return back & same | across", "return across"),
        ("within-a-column-one-park-short", "(depth <= moves.reach)", "(depth < moves.reach)"),
        ("one-parent-only", "again, both = minor & major", "again, both = 0"),
        ("no-column-cleared", "(targets & ~empties if digs else 0)", "0"),
        ("clearing-one-park-short",
         "(info.heights[place] <= moves.reach)", "(info.heights[place] < moves.reach)"),
    ],
    "search/move_picker.pxd": [
        ("home-one-park-short", "location.height <= moves.reach", "location.height < max(moves.reach, 1)"),
        ("fourth-card-not-sent-home", "for _ in range(4):", "for _ in range(3):"),
        ("runs-never-split", "movable = info.in_runs |", "movable = info.heads |"),
        ("deepest-card-never-moves", "movable |= near[moves.reach]", "movable |= near[moves.reach - 1]"),
        ("deepest-parent-not-dug-for", "targets = near[moves.reach] |", "targets = near[moves.reach - 1] |"),
        ("deepest-parent-in-a-run-not-dug-for", "for _ in range(depth + 1):", "for _ in range(depth):"),
    ],
    "search/make_move.pxd": [
        ("greedy-autoplay-after-a-move",
         "index, auto_moves, recorder)", "index, AutoMoves(2, False, 0), recorder)"),
    ],
    "search/normalize.pxd": [
        ("runs-moved-as-if-safe", "AutoMoves(0, False, 0)", "AutoMoves(0, True, 99)"),
        ("autoplay-by-a-margin", "margin) if margin else safe_cards(rules, home)", "margin or 3)"),
    ],
    "search/packing.pxd": [
        ("cell-and-table-alike", "flags << 52,", "0,"),
        ("late-cell-flags-lost", " | flags >> 12 << 52", ""),
        ("eighth-cell-not-packed", "for _ in range(rules.cells):", "for _ in range(min(rules.cells, 7)):"),
    ],
    "search/closed_set.pxd": [
        ("hash-trusted", "while found[0] and not same_position(", "while False and not same_position("),
        ("index-not-cleared", "closed.count = closed.slots = 0", "closed.count = 0"),
    ],
    "search/deal_tables.pxd": [
        ("buried-runs-not-seen-whole",
         "upper[MARGIN + count] = pile", "upper[MARGIN + count] = pile & ~(run & (run - 1))"),
        ("buried-runs-not-carried", "count - tops[i]", "count - i"),
        ("nothing-near-in-short-columns",
         "upper[MARGIN + count + i] = pile", "upper[MARGIN + count + i] = 0"),
    ],
    "search/spare_placements.pxd": [
        ("one-spare-a-column", ">= first_column:", ">= first_column + (placement.length > 1):"),
        ("last-placement-left-out",
         "in range(spare_moves(state, False, moves)):", "in range(spare_moves(state, False, moves) - 1):"),
    ],
    "search/exhaustive.pxd": [
        ("three-parks-at-most", "&info, MAX_CELLS,", "&info, 3,"),
        ("four-parks-at-most", "&info, MAX_CELLS,", "&info, 4,"),
        ("seven-parks-at-most", "&info, MAX_CELLS,", "&info, 7,"),
        ("prefetch-group-cut-short",
         "make_children(rules, self, &position, parent)",
         "make_children(rules, self, &position, parent)\n"
         "        self.child_count = min(self.child_count, <int>PREFETCH_GROUP)"),
        ("limit-taken-for-a-loss",
         "expand(rules, self)\n    return UNKNOWN",
         "expand(rules, self)\n    return UNKNOWN if not budget.limit else UNSOLVABLE"),
    ],
    "search/portfolio.pxd": [
        ("only-promising-placements",
         "undecided = 0\n", "undecided, count = 0, min(count, 48)\n"),
        ("undecided-placements-dropped", "undecided += verdict == UNKNOWN", "pass"),
        ("wrong-placements-kept", "placements[undecided] = placements[i]", "pass"),
        ("greedy-limit-taken-for-a-loss",
         "if not budget.limit:\n            verdict = search_",
         "verdict = UNSOLVABLE\n        if not budget.limit:\n            verdict = search_"),
    ],
    "symbolic/cube.pxd": [
        ("one-child-covers-both-twins", "~(covered & (straight | crossed))", "~(straight | crossed)"),
        ("revealed-card-on-the-wrong-twin", "both_of(pairs_with_any(way)) ^ way", "way"),
        ("cubes-start-with-kings-only", "if rules.kings_only else tables.deck", "if rules.columns else 0"),
    ],
    "symbolic/cube_moves.pxd": [
        ("cubes-with-four-cells", "< tables.rules.cells else", "< min(tables.rules.cells, 4) else"),
        ("cubes-move-no-whole-runs", "(reach if tables.rules.unlimited_runs else exposed)", "exposed"),
        ("no-change-of-twins", " | switching & cube.stacked)", ")"),
        ("ways-stay-closed", "cube.ways |= 0 if cube.stacked & swap_halves(card) else parents", "pass"),
        ("covered-cards-change-twins", "if not tables.rules.unlimited_runs:", "if False:"),
    ],
    "symbolic/cube_set.pxd": [
        ("any-cube-holds-its-key", "if not extra:", "if True:"),
        ("wider-cubes-dropped", "if not other.ways & ~ways:", "if other.ways & ways:"),
        ("any-cubes-merged", "not extra & (extra - 1) and ", ""),
    ],
    "symbolic/layered.pxd": [
        ("seeds-forgotten", "cube.ways, stratum.parent, 0)", "cube.ways, 0, 0)"),
        ("layered-limit-taken-for-a-loss",
         "in order.\n    return UNKNOWN", "in order.\n    return UNSOLVABLE if budget.limit else UNKNOWN"),
    ],
    "symbolic/best_first.pxd": [
        ("foundations-left-out-of-a-key", " | height_bits(cube.home, 2),", ","),
        ("best-first-limit-taken-for-a-loss",
         "SOLVED\n    return UNKNOWN", "SOLVED\n    return UNSOLVABLE if budget.limit else UNKNOWN"),
    ],
    "certificate/entries.pxd": [
        ("checker-parks-nothing", "if has_cell and not", "if False and not"),
        ("checker-keeps-columns-for-kings", "(card >= 48 or not layout.kings_only)", "card >= 48"),
        ("checker-moves-no-whole-runs", "if layout.unlimited_runs:", "if False:"),
        ("checker-plays-unsafely", "heights[suit ^ 3] >= rank - 3", "heights[suit ^ 3] >= 0"),
    ],
    "certificate/checker.pxd": [
        ("checker-ignores-twins", "if not (first & ~held.first | second & ~held.second):", "if True:"),
        ("checker-forgives-debts", "if is_held(self, debt.first, debt.second, debt.cells):", "if True:"),
        ("checker-overlooks-a-win", "return HOLDS_A_WIN", "return SOUND"),
    ],
    "shortest/costed_moves.pxd": [
        ("no-costed-move-within-a-column", "return sinks(target.depth - source.depth)", "return False"),
        ("no-clearing-for-a-supermove", "if runs_need_room or (starters", "if (starters"),
        ("no-clearing-for-a-card", " or (starters and not reach.empty)", ""),
        ("costed-clearing-one-park-short", ".depth < reach.free", ".depth + 1 < reach.free"),
        ("long-runs-out-of-reach", "(depth <= reach.free or carried)", "depth <= reach.free"),
        ("one-costed-parent-only", "onto &= onto - 1", "onto = 0"),
        ("supermoves-one-column-short", "reach.empty - (onto == ONTO_TABLE)", "max(reach.empty - 1, 0)"),
    ],
    "shortest/lower_bound.pxd": [
        ("doomed-run-counted-by-card",
         "(<int>(doomed != 0) if bound.by_length else popcount(doomed))", "popcount(doomed)"),
        ("doomed-run-still-suspect", "0 if bound.by_length and doomed else run ^ doomed", "run ^ doomed"),
        ("buried-run-counted-by-card", "card_bit(head_of(column)) if bound.by_length else run", "run"),
        ("bound-cache-not-cleared", "memset(bound.cache, 0, sizeof(uint64_t) << bound.cache_bits)", "pass"),
        ("bound-cache-key-unchecked", "known >> 8 == suspects and", "known and"),
        ("never-digging-for-spades",
         "range(4):\n            if covers[suit]:", "range(3):\n            if covers[suit]:"),
    ],
    "shortest/full_bound.pxd": [
        ("full-bound-never-digs-for-spades",
         "range(4):\n        cover = covers[suit]", "range(3):\n        cover = covers[suit]"),
        ("all-of-a-failed-cover-kept", "cover if popcount(cover) == 1 else 0", "cover"),
        ("moved-cards-wait-as-dealt", "bound.above[card] & as_dealt |", "bound.above[card] |"),
        ("top-run-counted-by-card", "head_card(run) | run & ~carried", "run"),
    ],
    "shortest/fringe_search.pxd": [
        ("cheaper-way-ignored", "spent_of(known) <= branch.spent", "spent_of(known) <= branch.spent + 1"),
        ("refusal-remembered", "search.threshold + 1)", "search.threshold + 2)"),
        ("ceiling-one-too-low", "if child.due <= search.ceiling", "if child.due < search.ceiling"),
        ("every-landing-a-setback", "return from_cell + (", "return 1 + ("),
        ("doomed-run-a-setback", "0 if bound.by_length else dooms", "dooms"),
        ("limit-taken-for-a-bound", "UNSOLVABLE if budget.limit == NO_LIMIT else UNKNOWN", "UNSOLVABLE"),
    ],
    "shortest/shortening.pxd": [
        ("bound-of-the-last-placement", "min(self.lower, self.committed", "min(self.cost, self.committed"),
        ("placements-share-a-table", "clear_closed(&self.proof.closed)", "pass"),
        ("no-fringe-kept", "threshold, threshold + ahead,", "threshold, threshold,"),
    ],
}
# fmt: on

FAULTS = [Fault(file, *row) for file, rows in _TABLE.items() for row in rows]
