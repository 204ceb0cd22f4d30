# The tuned numbers that steer the searches. Their values are in src/freecell/solver/weights/.
#
# All are costs, so lower is better. "Room" is the free cells plus the empty columns.

cdef enum:
    ROOMS = 6
    MAX_GREEDY = 12

# What a position costs.
cdef struct EvalWeights:
    # For each run that lies on a buried card, whether it is on top or buried itself:
    int head
    int head_rank           # For each rank of its head.
    int head_over_lower     # Its head lies over a lower rank.
    int head_over_own_suit  # Its head lies over a lower card of its suit.

    int over_lower     # For each card of a top run that has a lower rank buried under it.
    int over_safe      # For each card on one that safe autoplay waits for.
    int over_next      # For each card on another one that is next to go home.
    int grounded_rank  # For each rank that the head of a run on the table is short of a king.
    int movable_head   # For each top run on a buried card whose head has a parent exposed.
    int per_card_out   # For each card that is not home.
    int room[ROOMS]    # By the room left.
    int empty_column
    int cell_high      # For each parked card that is a nine or more.
    int cell_soon      # For each parked card that is next, or second next, to go home.

# What a move costs before it is played, beside its change to the `head` costs.
cdef struct MoveWeights:
    int room[ROOMS]    # By the room that it will probably leave.
    int urgency        # Weight, in 1/16ths, on the change in cards that cover the next foundation cards.
    int park           # For each card that it parks.
    int cell_high      # For each nine or more that it leaves parked.
    int cell_soon      # For each card that it leaves parked within two ranks of going home.
    int home
    int home_unsafe    # Its card goes home, though safe autoplay would not send it.
    int home_chain     # Its card goes home, and the next of its suit is exposed.
    int build_rank     # For each rank of a card that stays on the table.
    int to_table       # Its card goes to an empty column.
    int to_table_rank
    int from_cell
    int shift          # Its card lay on a parent already.
    int empties        # It empties a column.
    int frees_home     # It exposes a card that is next to go home.
    int nears_home     # It leaves just one card on such a card.
    int frees_head     # It exposes a card that has a parent exposed.
    int brings_parent  # Its card is a parent of the head of a top run.
    int frees_parent   # It exposes a parent of the head of a top run.

    # What the best move of a stage is expected to cost, before the stage is listed:
    int near_stage
    int table_stage
    int far_stage
    int stage_room[ROOMS]  # Added to those, by the room there is.

# The automatic moves of normalize.pxd.
cdef struct AutoMoves:
    int home_margin  # As for `greedy_home_cards`; 0 for safe autoplay.
    bint move_runs   # Whether it moves whole runs.
    int table_room   # The room from which it moves them to empty columns too.

# How one greedy search searches.
cdef struct GreedyConfig:
    int states  # The most positions that it may store.
    AutoMoves auto_moves
    EvalWeights position
    MoveWeights move

# The greedy searches to run, in order, and how to order the exhaustive search after them.
cdef struct PortfolioConfig:
    GreedyConfig greedy[MAX_GREEDY]
    int greedy_count
    EvalWeights exhaustive
    int patience   # The positions after which the weights no longer order it.
    int staleness  # For each doubling of how often a position's rarest column has been seen.
