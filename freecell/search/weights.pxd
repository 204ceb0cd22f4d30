# The tuned numbers that steer the greedy searches. Their values are in freecell/weights/greedy/.
#
# "Room" is the free cells plus the empty columns.

from search.policy_net cimport PolicyNet


cdef enum:
    MAX_GREEDY = 2

# The automatic moves of bold_moves.pxd.
cdef struct BoldMoves:
    int home_margin  # As for `greedy_home_cards`: 13 sends every card that can go. 0 is safe autoplay.
    bint move_runs   # Whether it moves whole runs.
    int table_room   # The room from which it moves them to empty columns too.

# How one greedy search searches.
cdef struct GreedyConfig:
    int states  # The most positions that it may store.
    int tries   # How often it runs.
    int noise   # The width of the noise in each cost, in all tries but the first.
    BoldMoves bold
    PolicyNet net
