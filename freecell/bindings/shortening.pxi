# shorten_solution: improves on a solution within a Solver's limits, with the GIL released.
# Network: the value network and the policy that guide it.

cimport cython
from libc.stdint cimport int64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset
from platform.clock cimport now
from game.setup cimport Setup
from game.solution cimport Solution, add_move, make_room
from game.state cimport GameState, to_setup
from game.verifier cimport replay
from search.budget cimport SOLVED
from shortest.beam cimport BeamWeights
from shortest.move_policy cimport MOVE_CLASSES, MoveFeatures
from shortest.shortening cimport ShortGoal, Shortener, shorten
from shortest.value_net cimport UNITS, Features


cdef tuple feature_names():
    cdef Features features
    cdef MoveFeatures move_features
    memset(&features, 0, sizeof(Features))
    memset(&move_features, 0, sizeof(MoveFeatures))
    return tuple(<dict>features), tuple(<dict>move_features)


BEAM_FEATURES, MOVE_FEATURES = feature_names()


cdef check_width(int width):
    if not 1 <= width <= 1 << 20:
        raise ValueError("the width of a beam is out of range")


@cython.final
cdef class Network:
    """The weights that guide a beam.

    A feature of a position has its direct weight and then one for each unit. A feature of a move has one
    for each class of move.
    """

    cdef BeamWeights weights

    def __cinit__(self, dict features not None, dict policy not None):
        for i, name in enumerate(BEAM_FEATURES):
            self.weights.value.direct[i] = features[name][0]
            for unit in range(UNITS):
                self.weights.value.hidden[i][unit] = features[name][1 + unit]
        for i in range(MOVE_CLASSES):
            self.weights.policy.by_class[i] = {name: policy[name][i] for name in MOVE_FEATURES}


def shorten_solution(
    Solver solver not None,
    Board board not None,
    list moves not None,
    Network network not None,
    bint by_length,
    bint prove,
    int width,
    int64_t states=0,
    double seconds=0,
):
    """Improve on a solution that took `states` and `seconds` of the solver's limits to find.

    Return (limit, states, card_moves, moves, lower), where `lower` bounds the length if `by_length`,
    and otherwise the card moves.
    """
    cdef ShortGoal wanted = ShortGoal(by_length, prove, width, network.weights)
    cdef GameState state = board.snapshot()
    cdef Solution* solution = &solver.solution
    cdef Setup setup
    cdef int card_moves, lower
    solver.check_ready()
    check_width(width)
    solution.length = 0
    if not make_room(solution, len(moves) + 1):
        raise MemoryError
    for move in tuple(moves):
        add_move(solution, parse_move(move))
    to_setup(&state, &setup)
    if replay(state.rules, &setup, solution.moves, solution.length) < 0:
        raise ValueError("these moves do not win")
    cdef Shortener* shortener = <Shortener*>calloc(1, sizeof(Shortener))
    if shortener == NULL:
        raise MemoryError
    solver.budget = solver.limits
    solver.budget.states, solver.budget.deadline = states, now() + solver.timeout - seconds
    with nogil:
        shorten(shortener, &wanted, &state, &solver.budget, solution)
        lower = shortener.lower
        free(shortener)
        card_moves = replay(state.rules, &setup, solution.moves, solution.length)
    solver.check(Decision(SOLVED, card_moves))
    limit = LIMIT_NAMES[<int>solver.budget.limit]
    return limit, solver.budget.states, card_moves, move_list(solution.moves, solution.length), lower
