# The relaxed game that forgets which twin is which. It proves nearly every loss, with far fewer cubes.
#
# Only a move home tells twins apart. Call a pair *blind* while both twins are loose and neither is next to go
# home. Exchange two such twins in a position, and the same moves can be made, with the same exchange in their
# results. So let a cube stand also for its positions with any blind pairs exchanged, and keep one cube, the
# canonical one, of all that stand for the same. A pair stops being blind only when a move home makes a twin
# next, and the search then follows both of its arrangements.
#
# That adds positions which play may not reach, and loses none. So a loss is a real one, but a win is only a
# hint. The argument holds for any choice of pairs to forget, and with none the game is the real one.

from symbolic.cube cimport Cube, CubeTables, Ways, loose_cards, open_pairs
from symbolic.pairs cimport Pairs, both_of, child_pairs, join_halves, pairs_with_any, pairs_with_both
from symbolic.pairs cimport parent_pairs, swap_halves_at


cdef inline Pairs blind_pairs(const Cube* cube) noexcept nogil:
    return pairs_with_both(loose_cards(cube)) & ~pairs_with_any(cube.waiting)


cdef inline void exchange_twins(Cube* cube, Pairs pairs) noexcept nogil:
    """Let loose twins change places. That flips the way of their pair, and that of their parents' pair."""
    cube.stacked = swap_halves_at(cube.stacked, pairs)
    cube.grounded = swap_halves_at(cube.grounded, pairs)
    cube.cells = swap_halves_at(cube.cells, pairs)
    cube.ways = swap_halves_at(cube.ways, pairs ^ parent_pairs(pairs))


cdef inline Ways canonical_ways(Ways ways, Pairs links) noexcept nogil:
    """`links` are the blind pairs with both twins stacked: exchanging one changes two ways and nothing else.

    So of the ways along a chain of links, only their parity counts. If one is open, all open. Otherwise all
    but the lowest become straight. Each round of the loop doubles the length of chain that it has covered.
    """
    cdef Pairs opened = open_pairs(ways), crossed = ways >> 32, chain = links
    cdef int step = 2
    for _ in range(4):
        crossed ^= (crossed >> step) & chain
        opened |= ((opened >> step) & chain) | ((opened & chain) << step)
        chain &= chain >> step
        step *= 2
    crossed &= ~parent_pairs(links)
    return join_halves(~crossed | opened, crossed | opened)


cdef inline void make_canonical(const CubeTables* tables, Cube* cube, Pairs forgotten) noexcept nogil:
    """Of blind twins in unlike places, the first is the stacked one, or else the one on the table."""
    cdef Pairs blind = blind_pairs(cube) & forgotten
    cdef Pairs first_stacked = <Pairs>cube.stacked, second_stacked = cube.stacked >> 32
    cdef Pairs only_second_grounded = <Pairs>cube.cells & (cube.grounded >> 32)
    exchange_twins(cube, blind & ((second_stacked & ~first_stacked) | only_second_grounded))
    cube.ways |= both_of(blind & pairs_with_both(cube.grounded))
    cube.ways = canonical_ways(cube.ways, blind & first_stacked & second_stacked) & tables.all_ways
