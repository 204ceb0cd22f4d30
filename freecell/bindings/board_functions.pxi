# What Board's methods and the other bindings do with a whole board.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyTypeObject
from libc.stdint cimport uint64_t
from game.moves cimport MAX_MOVES, legal_moves, perft
from game.notation cimport MoveCode
from game.rules cimport Rules
from game.setup cimport Setup
from game.state cimport GameState, Undo, load_setup, play, take_back, to_setup
from game.verifier cimport replay


cdef Board board_of(int game, Rules rules, const Setup* setup, str name):
    """A board from a setup that holds each card once."""
    cdef Board board = Board.__new__(Board)
    board.game_name, board.name = GAME_NAMES[game], name
    load_setup(&board.state, rules, setup)
    return board


cdef str board_expression(Board board):
    """What builds the position again, with no keyword that has its default."""
    cdef Rules rules = board.state.rules, usual = make_rules(board.game_name, None, None)
    numbering, _, number = (board.name or "").partition(":")
    keywords = {}
    if board.number or numbering == "shuffle":
        call = f"Board.{numbering or 'deal'}({number or board.number}"
        if board.game_name != GAME_NAMES[0]:
            keywords["game"] = board.game_name
        if rules.cells != usual.cells:
            keywords["cells"] = rules.cells
        if rules.columns != usual.columns:
            keywords["columns"] = rules.columns
    else:
        call = f"Board({[' '.join(column) for column in board.columns]}"
        keywords["cells"] = list(board.cells)
        if any(board.foundations.values()):
            keywords["foundations"] = board.foundations
        if any(board.spares):
            keywords["spares"] = list(board.spares)
        if board.game_name != GAME_NAMES[0]:
            keywords["game"] = board.game_name
    if rules.missing_ranks:
        keywords["ranks"] = board.ranks
    return call + "".join([f", {name}={value!r}" for name, value in keywords.items()]) + ")"


cdef publish(cls, const char* name):
    """Give a class the name that the package exports it under, which is what its pickles then hold."""
    (<PyTypeObject*>cls).tp_name = name
    if "__module__" in cls.__dict__:
        (<dict>(<PyTypeObject*>cls).tp_dict)["__module__"] = "freecell"


publish(Board, "freecell.Board")
publish(Move, "freecell.Move")


cdef interruptible_perft(GameState* state, int depth, bint distinct):
    """The last few plies run without the GIL; those above them look for Ctrl-C."""
    cdef MoveCode[MAX_MOVES] moves
    cdef Undo played
    cdef uint64_t leaves
    cdef int i
    PyErr_CheckSignals()
    if depth <= 4:
        with nogil:
            leaves = perft(state, depth, distinct)
        return leaves
    total = <object>0
    for i in range(legal_moves(state, distinct, moves)):
        played = play(state, moves[i])
        total += interruptible_perft(state, depth - 1, distinct)
        take_back(state, &played)
    return total


@cython.critical_section
def verify_solution(Board board not None, moves):
    """What the solver's verifier makes of a solution: its single-card moves, or None if it does not win."""
    cdef Setup setup
    cdef bytearray codes = bytearray()
    cdef MoveCode code
    for move in moves:
        code = parse_move(move)
        codes += (<char*>&code)[:sizeof(MoveCode)]
    to_setup(&board.state, &setup)
    cdef int count = len(codes) // sizeof(MoveCode)
    cdef int total = replay(board.state.rules, &setup, <const MoveCode*><char*>codes, count)
    return None if total < 0 else total
