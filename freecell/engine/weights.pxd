# The tuned weights, as a constant table. The build makes it from freecell/weights/, whose folders and files
# are the fields below. tools/ trains them.

from search.weights cimport MAX_GREEDY, GreedyConfig
from shortest.beam cimport BeamWeights
from symbolic.cube_cost cimport CubeWeights


cdef enum:
    PERCENTILES = 100
    MAX_SCALED_GAMES = 16

cdef struct GreedySearches:
    int count
    GreedyConfig searches[MAX_GREEDY]

cdef struct GreedyFamilies:
    GreedySearches standard
    GreedySearches three_cells
    GreedySearches few_cells
    GreedySearches few_columns
    GreedySearches unlimited_runs
    GreedySearches kings_only
    GreedySearches by_suit
    GreedySearches by_suit_kings_only

cdef struct CubeFamilies:
    CubeWeights by_colour
    CubeWeights few_cells
    CubeWeights by_suit

cdef struct BeamFamilies:
    BeamWeights standard
    BeamWeights single_cards
    BeamWeights tight
    BeamWeights by_suit

# The effort of difficulty.pxd that each percentile of random deals takes.
cdef struct Scale:
    int efforts[PERCENTILES + 1]

cdef struct GameScales:
    Scale games[MAX_SCALED_GAMES]  # In the order of game/games.pxd.

cdef struct Weights "fc_weights":
    GreedyFamilies greedy
    CubeFamilies cubes
    BeamFamilies beam
    GameScales difficulty

cdef extern from "weight_table.h":
    void find_weights "fc_find_weights"(const Weights** weights) noexcept nogil


cdef inline const Weights* tuned() noexcept nogil:
    cdef const Weights* weights = NULL
    find_weights(&weights)
    return weights
