# The tuned numbers that steer the searches. Their values are in freecell/weights/.
#
# "Room" is the free cells plus the empty columns.

from search.policy_net cimport PolicyNet


cdef enum:
    MAX_GREEDY = 4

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
