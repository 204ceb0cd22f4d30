# The tuned numbers that steer the searches. Their values are in freecell/weights/.
#
# All are costs, so lower is better. "Room" is the free cells plus the empty columns.

from search.policy_net cimport PolicyNet


cdef enum:
    ROOMS = 6
    MAX_GREEDY = 4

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

# The automatic moves of normalize.pxd.
cdef struct AutoMoves:
    int home_margin  # As for `greedy_home_cards`; 0 for safe autoplay.
    bint move_runs   # Whether it moves whole runs.
    int table_room   # The room from which it moves them to empty columns too.

# How one greedy search searches.
cdef struct GreedyConfig:
    int states  # The most positions that it may store.
    int tries   # How often it runs.
    int noise   # The width of the noise in each cost, in all tries but the first.
    AutoMoves auto_moves
    PolicyNet net

# The greedy searches to run, in order, and how to order the exhaustive search after them.
cdef struct PortfolioConfig:
    const GreedyConfig* greedy
    int greedy_count
    EvalWeights exhaustive
    int patience   # The positions after which the weights no longer order it.
    int staleness  # For each doubling of how often a position's rarest column has been seen.
