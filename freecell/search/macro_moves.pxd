# Generates the macro moves (geometry.pxd) of the searches that give verdicts.
#
# Why they lose no win. Call a move into a cell a park, and any other move real. Take a winning line with
# the fewest real moves. A park can wait until the next real move that touches its column, as waiting only
# leaves more cells free; and a parked card that moves on before then could have gone there directly. So
# the line can begin with a real move and just the parks that this move needs. That is a macro move, and it
# leaves a position that needs one real move fewer. Carrying a card's run along with it, in place of
# parking that run, differs only by the drops that normalize.pxd shows to be harmless.

from libc.string cimport memcpy
from platform.bits cimport lsb, lsb_index, msb_index, popcount
from platform.inlining cimport flat_void
from game.cards cimport CLUBS, DECK_SIZE, NO_CARD, Cards, card_bit
from game.position cimport Column, Position, base_of, column_holding, run_of
from game.rules cimport MAX_COLUMNS, Rules, children, column_starters, parents
from search.deal_tables cimport DealTables, Location, set_location
from search.geometry cimport OFF_TABLE, ONTO_TABLE, MacroMove, can_carry, sinks
from search.position_info cimport PositionInfo


cdef enum:
    MAX_MACRO_MOVES = DECK_SIZE * (MAX_COLUMNS + 2) + 8

# The moves from one position.
cdef struct MoveList:
    Location locations[ONTO_TABLE + MAX_COLUMNS]  # Valid for every `card` and `onto` of `items`.
    int reach                                     # The most cards that a move may park.
    int count
    MacroMove items[MAX_MACRO_MOVES]


cdef inline void init_move_list(
    Rules rules,
    const DealTables* tables,
    const Position* position,
    const PositionInfo* info,
    int parks,
    MoveList* moves,
) noexcept nogil:
    """Locate the buried cards, the parked cards and the heads; and the exposed cards, as targets only.

    No move will park more than `parks` cards. An empty column or cell writes to a location of no card.
    """
    cdef Cards cells = position.cells
    cdef Column column
    cdef Location* location
    cdef int place, height
    moves.reach = min(info.free, parks)
    memcpy(moves.locations, tables.locations, sizeof(tables.locations))
    for place in range(rules.columns):
        column, height = position.columns[place], info.heights[place]
        location = &moves.locations[lsb_index(column | card_bit(NO_CARD))]
        location.place = place
        location.height = height
        location = &moves.locations[msb_index(column << 12 | 1) - 12 & NO_CARD]
        set_location(
            location, place, height + 1 - popcount(run_of(column)), height, base_of(column) - 1 & NO_CARD
        )
    for _ in range(min(rules.cells, 4)):
        moves.locations[lsb_index(cells | card_bit(NO_CARD))] = Location(OFF_TABLE, 0, 0, NO_CARD)
        cells &= cells - 1
    while cells:
        moves.locations[lsb_index(cells)] = Location(OFF_TABLE, 0, 0, NO_CARD)
        cells &= cells - 1
    moves.locations[NO_CARD] = Location(OFF_TABLE, 0, 0, NO_CARD)


cdef inline void locate(
    Rules rules, const Position* position, const PositionInfo* info, Cards cards, MoveList* moves
) noexcept nogil:
    """Find the locations of those of the given cards that lie on a parent in a top run."""
    cdef Cards card
    cdef Column column
    cdef int place, height
    cards &= info.in_runs & ~info.heads
    while cards:
        card = lsb(cards)
        place = column_holding(rules, position, card)
        column, height = position.columns[place], info.heights[place]
        moves.locations[lsb_index(card)] = Location(
            place, height - popcount(column & (card - 1)), height, lsb_index(column & ~(2 * card - 1))
        )
        cards ^= card


cdef inline int add_macro_move(
    Rules rules,
    const PositionInfo* info,
    int card,
    int onto,
    bint digs,
    const MoveList* moves,
    MacroMove* move,
) noexcept nogil:
    """Write the move that takes a card to a location in a column. Return 1 if it can be made, and 0 if not.

    `digs` is a constant at each call: whether there may be cards on that location.
    """
    cdef Location source = moves.locations[card], target = moves.locations[onto]
    cdef int depth = info.heights[target.place] - target.height if digs else 0
    cdef int parks = depth + info.heights[source.place] - source.run_top
    cdef int spare_columns = info.empty - (info.heights[target.place] == 0)
    cdef int carried = source.run_top - source.height + 1
    cdef bint across = (parks <= moves.reach) & can_carry(rules, carried, info.free - parks, spare_columns)
    cdef bint back = digs & (depth <= moves.reach) & sinks(source.height - target.height)
    cdef bint same = source.place == target.place
    move[0] = MacroMove(card, source.place, target.place, onto)
    return back & same | across & ~same


cdef inline flat_void generate_builds(
    Rules rules, const PositionInfo* info, Cards cards, Cards targets, bint digs, MoveList* moves
) noexcept nogil:
    """Offer each card to each of its parents among the targets."""
    cdef Cards minor = children(rules, targets & CLUBS * 3), major = children(rules, targets & CLUBS * 12)
    cdef Cards card, onto, again, both = minor & major
    cdef int parent
    cdef MacroMove* move = &moves.items[moves.count]
    cards &= minor | major
    while cards:
        # A card with both parents there goes round twice.
        card = lsb(cards)
        onto, again = parents(rules, card) & targets, card & both
        parent = lsb_index(onto) if again else msb_index(onto)
        move += add_macro_move(rules, info, lsb_index(card), parent, digs, moves, move)
        both ^= again
        cards ^= card ^ again
    moves.count = move - &moves.items[0]


cdef inline flat_void generate_to_table(
    Rules rules, const PositionInfo* info, Cards cards, bint digs, MoveList* moves
) noexcept nogil:
    """Offer each card to one empty column; and, if `digs`, to each column that parks could clear."""
    cdef MacroMove* move = &moves.items[moves.count]
    cdef Cards movers
    cdef int place, targets = 0, empties = 0
    cards &= ~info.grounded & column_starters(rules)
    if not cards:
        return
    for place in range(rules.columns):
        targets |= (info.heights[place] <= moves.reach) << place
        empties |= (info.heights[place] == 0) << place
    targets = empties & -empties | (targets & ~empties if digs else 0)
    while targets:
        place = lsb_index(targets)
        targets &= targets - 1
        moves.locations[ONTO_TABLE + place] = Location(place, 0, 0, NO_CARD)
        movers = cards
        while movers:
            move += add_macro_move(rules, info, lsb_index(movers), ONTO_TABLE + place, digs, moves, move)
            movers &= movers - 1
    moves.count = move - &moves.items[0]
