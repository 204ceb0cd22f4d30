"""The faults that plant_faults.py plants, by file of the core: a name, a text, and what replaces it.

Each leaves out a move, merges two positions, overstates a bound or takes a limit for a proof. The text must
occur exactly once in its file, in the body of a function. When a rule is added to the core, add a way to get
it slightly wrong.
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
        ("safe-whatever-the-spades", "home & (home >> 3) & CLUBS", "home & CLUBS"),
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
        ("kings-only-runs-one-short", "return free_cells + 1 if", "return max(free_cells, 1) if"),
        ("whole-runs-of-six", "return MAX_RUN", "return 6"),
        ("columns-add-and-do-not-double",
         "(free_cells + 1) << empty_columns", "(free_cells + 1) * (empty_columns + 1)"),
    ],
    "search/geometry.pxd": [
        ("last-cell-unused", "(free_cells >= 0)", "(free_cells > 0)"),
        ("no-sinking-by-two", "levels > 1", "levels > 2"),
    ],
    "search/packing.pxd": [
        ("cell-and-table-alike", "(flags << DECK_SIZE),", "0,"),
        ("late-cell-flags-lost", " | ((flags >> FLAG_BITS) << DECK_SIZE)", ""),
        ("eighth-cell-not-packed", "for _ in range(rules.cells):", "for _ in range(min(rules.cells, 7)):"),
    ],
    "search/closed_set.pxd": [
        ("hash-trusted", "while found[0] and not same_position(", "while False and not same_position("),
        ("index-not-cleared", "closed.count = closed.slots = 0", "closed.count = 0"),
    ],
    "search/spare_placements.pxd": [
        ("one-spare-a-column", ">= first_column:", ">= first_column + (placement.length > 1):"),
        ("last-placement-left-out",
         "in range(spare_moves(state, False, moves)):", "in range(spare_moves(state, False, moves) - 1):"),
    ],
    "engine/portfolio.pxd": [
        ("only-promising-placements", "undecided = 0\n", "undecided, count = 0, min(count, 48)\n"),
        ("undecided-placements-dropped", "undecided += verdict == UNKNOWN", "pass"),
        ("wrong-placements-kept", "placements[undecided] = placements[i]", "pass"),
        ("greedy-limit-taken-for-a-loss",
         "    if budget.limit:\n        return UNKNOWN", "    if budget.limit:\n        return UNSOLVABLE"),
    ],
    "symbolic/cube.pxd": [
        ("one-child-covers-both-twins", "~(covered & (straight | crossed))", "~(straight | crossed)"),
        ("revealed-card-on-the-wrong-twin", "both_of(pairs_with_any(way)) ^ way", "way"),
        ("cubes-start-with-kings-only", "if rules.kings_only else tables.deck", "if rules.columns else 0"),
        ("four-parks-at-most", "return tables.rules.cells - popcount(cube.cells)",
         "return min(tables.rules.cells - popcount(cube.cells), 4)"),
    ],
    "symbolic/cube_moves.pxd": [
        ("layers-move-no-whole-runs",
         "(in_reach(cube) if tables.rules.unlimited_runs else exposed)", "exposed"),
        ("no-change-of-twins", " | (both_of(child_pairs(switching)) & cube.stacked)", ""),
        ("ways-stay-closed", "cube.ways |= 0 if cube.stacked & swap_halves(card) else parents", "pass"),
        ("covered-cards-change-twins", "if not tables.rules.unlimited_runs:", "if False:"),
        ("runs-too-long-change-twins",
         "range(free_cells(tables, cube)):", "range(free_cells(tables, cube) + 1):"),
    ],
    "symbolic/digging.pxd": [
        ("crossed-way-not-dug", "self.count += 1", "pass"),
        ("last-cell-not-dug-with", "if spare_cells < 0:", "if spare_cells < (end != self.card):"),
        ("whole-runs-dug-out", "elif self.whole_run:", "elif False:"),
    ],
    "symbolic/lazy_moves.pxd": [
        ("dealt-cards-never-near", "cards |= self.tables.dealt_on[lsb_index(dealt)]", "pass"),
        ("runs-never-split", "cards & cube.dealt, maybe_under(cube, cards)", "cards & cube.dealt, 0"),
        ("deepest-card-never-moves", "buried = self.near[free]", "buried = self.near[max(free - 1, 0)]"),
        ("buried-runs-not-seen-whole", "buried |= tables.dealt_parents & cube.dealt", "pass"),
        ("deepest-parent-not-dug-for", "covered = self.near[free] &", "covered = self.near[free - 1] &"),
        ("covered-parent-not-dug-for",
         "~(in_reach(cube) & both_of(open_pairs(cube.ways)))", "~in_reach(cube)"),
        ("one-child-only", "children_by_ways(tables.all_ways, parent) & movers",
         "lsb(children_by_ways(tables.all_ways, parent) & movers)"),
        ("no-column-cleared", "if free and not empty_columns(self.tables, cube):", "if False:"),
        ("clearing-one-park-short", "self.near[free - 1] & (", "self.near[max(free - 2, 0)] & ("),
        ("no-dealt-column-cleared", "(cube.grounded | (tables.bottoms & cube.dealt))", "cube.grounded"),
    ],
    "symbolic/twins.pxd": [
        ("next-cards-are-blind", " & ~pairs_with_any(cube.waiting)", ""),
        ("exchange-leaves-the-children", "pairs ^ parent_pairs(pairs))", "parent_pairs(pairs))"),
        ("exchange-leaves-the-parents", "pairs ^ parent_pairs(pairs))", "pairs)"),
        ("parity-lost", "crossed ^= (crossed >> step) & chain", "pass"),
    ],
    "symbolic/cube_key.pxd": [
        ("foundations-left-out-of-a-key", " | height_bits(cube.home, 2),", ","),
        ("cell-and-table-alike-in-a-key", "cube.stacked | cube.cells | height", "cube.stacked | height"),
    ],
    "symbolic/cube_set.pxd": [
        ("any-cube-holds-its-key", "if not extra:", "if True:"),
        ("wider-cubes-dropped", "if not other.ways & ~ways:", "if other.ways & ways:"),
        ("any-cubes-merged", "is_single(extra) and ", ""),
        ("half-a-key-trusted", "if same_position(other.key, key):", "if other.key.low == key.low:"),
    ],
    "symbolic/layered.pxd": [
        ("seeds-forgotten", "cube.ways, stratum.parent, 0)", "cube.ways, 0, 0)"),
    ],
    "symbolic/best_first.pxd": [
        ("other-arrangement-not-followed", "add_lazy_move(&self.moves, &other, 0, TO_HOME)", "pass"),
        ("limit-taken-for-a-loss", "self.plan.until:\n            return UNKNOWN",
         "self.plan.until:\n            return UNSOLVABLE"),
    ],
    "symbolic/searches.pxd": [
        ("lost-route-taken-for-a-loss",
         "    cdef int turns =", "    if route:\n        return <Verdict>1\n    cdef int turns ="),
    ],
    "certificate/entries.pxd": [
        ("checker-parks-nothing", "if has_cell and not", "if False and not"),
        ("checker-keeps-columns-for-kings", "(card >= 48 or not layout.kings_only)", "card >= 48"),
        ("checker-moves-no-whole-runs", "if layout.unlimited_runs:", "if False:"),
        ("checker-plays-unsafely", "heights[suit ^ 3] >= rank - 3", "heights[suit ^ 3] >= 0"),
    ],
    "certificate/checker.pxd": [
        ("checker-ignores-twins",
         "if not (first & ~held.first) | (second & ~held.second):", "if True:"),
        ("checker-forgives-debts", "if is_held(self, debt.first, debt.second, debt.cells):", "if True:"),
        ("checker-overlooks-a-win", "return HOLDS_A_WIN", "return SOUND"),
    ],
    "shortest/costed_moves.pxd": [
        ("no-costed-move-within-a-column", "return sinks(target.depth - source.depth)", "return False"),
        ("no-clearing-for-a-supermove", "if runs_need_room or (starters", "if (starters"),
        ("no-clearing-for-a-card", " or (starters and not reach.empty)", ""),
        ("costed-clearing-one-park-short", ".depth < reach.free", ".depth + 1 < reach.free"),
        ("long-runs-out-of-reach", "(depth <= reach.free or carried)", "depth <= reach.free"),
        ("single-cards-one-park-short",
         "target.depth <= reach.free", "target.depth <= max(reach.free - 1, 0)"),
        ("one-costed-parent-only", "onto &= onto - 1", "onto = 0"),
        ("supermoves-one-column-short", "reach.empty - (onto == ONTO_TABLE)", "max(reach.empty - 1, 0)"),
    ],
    "shortest/lower_bound.pxd": [
        ("doomed-run-counted-by-card",
         "(<int>(doomed != 0) if bound.by_length else popcount(doomed))", "popcount(doomed)"),
        ("doomed-run-still-suspect", "0 if bound.by_length and doomed else run ^ doomed", "run ^ doomed"),
        ("buried-run-counted-by-card", "card_bit(head_of(column)) if bound.by_length else run", "run"),
        ("bound-cache-not-cleared", "memset(bound.cache, 0, sizeof(uint64_t) << bound.cache_bits)", "pass"),
        ("bound-cache-key-unchecked", "(known >> 8) == suspects and", "known and"),
        ("never-digging-for-spades",
         "range(4):\n            if covers[suit]:", "range(3):\n            if covers[suit]:"),
    ],
    "shortest/full_bound.pxd": [
        ("full-bound-never-digs-for-spades", "<int>possible <<", "<int>(possible and suit < 3) <<"),
        ("all-of-a-failed-cover-kept", "covers[suit] if popcount(covers[suit]) == 1 else 0", "covers[suit]"),
        ("moved-cards-wait-as-dealt", "(self.dealt.above[card] & unstacked)", "self.dealt.above[card]"),
        ("top-run-counted-by-card", "heads |= head_card(cards)", "heads |= cards"),
        ("stage-forgets-the-columns", "(FIRST_COLUMN_CODE + i) &", "FIRST_COLUMN_CODE &"),
        ("stage-forgets-the-dealt-cards", "planes[0] |= unstacked", "pass"),
    ],
    "shortest/stage_cache.pxd": [
        ("stage-needs-one-more", "NEEDED, detours + 1)", "NEEDED, detours + 2)"),
        ("stage-key-unchecked", "return (differences & DECK) == 0", "return stage.words[0] != 0"),
    ],
    "shortest/setbacks.pxd": [
        ("every-landing-a-setback", "return <int>is_drop + ", "return 1 + "),
        ("doomed-run-a-setback", "0 if by_length else bound.piles", "bound.piles"),
        ("table-to-home-a-setback", "leaves_table & (move.onto != ONTO_HOME)", "leaves_table"),
    ],
    "shortest/gridlock.pxd": [
        ("gridlock-carries-no-run", "1 if bound.by_length else 2", "2"),
        ("gridlock-of-whole-runs", " or rules.unlimited_runs:", ":"),
        ("gridlock-holds-parked-cards",
         "if waiting & (jam.lifted | jam.left.cells):", "if waiting & jam.lifted:"),
        ("gridlock-holds-moved-cards", "jam.lifted |= card", "jam.lifted |= card & waiting"),
        ("gridlock-builds-on-no-moved-card", "jam.welcome |= children(rules, card)\n", "pass\n"),
        ("gridlock-never-parks", " or parking_makes_room(rules, &jam)", ""),
        ("gridlock-parks-just-once", " or free_cells(rules, &after.left)", ""),
        ("gridlock-parks-only-the-lowest", "cards &= cards - 1", "cards = 0"),
    ],
    "shortest/fringe_search.pxd": [
        ("cheaper-way-ignored", ".spent <= child.label.spent", ".spent <= child.label.spent + 1"),
        ("refusal-remembered", "search.threshold + 1", "search.threshold + 2"),
        ("waiting-moves-forgotten", "if soonest == NEVER:", "if soonest > 1:"),
        ("gridlock-inherited", "estimate = estimate_of(label) +", "estimate = label.due +"),
        ("gridlock-outlasts-a-setback", "max(label.setbacks - setbacks, 0)", "min(label.setbacks, 1)"),
        ("last-iteration-refuses-its-own",
         "&child.position, spare) > spare", "&child.position, spare) >= spare"),
        ("landed-card-takes-no-child",
         "parked if parked else card_bit(move.card)", "parked | card_bit(move.onto % 64)"),
        ("landed-despite-autoplay", "& (child.position.home == position.home)", "& True"),
        ("limit-taken-for-a-bound", "UNSOLVABLE if budget.limit == NO_LIMIT else UNKNOWN", "UNSOLVABLE"),
    ],
    "shortest/shortening.pxd": [
        ("bound-of-the-last-placement", "min(self.lower, self.committed", "min(self.cost, self.committed"),
        ("placements-share-a-table", "clear_closed(&self.proof.closed)", "pass"),
    ],
}
# fmt: on

FAULTS = [Fault(file, *row) for file, rows in _TABLE.items() for row in rows]
