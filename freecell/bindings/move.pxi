# Move: one immutable object for each move that can be written.

cimport cython
from cpython.unicode cimport PyUnicode_DecodeASCII
from libc.stdlib cimport free, malloc
from game.notation cimport MAX_MOVE_TEXT, MOVE_CODES, MoveCode, place_names, run_to_empty, source_of
from game.notation cimport target_of, write_moves


cdef str PLACE_NAMES = place_names().decode("ascii")
cdef list MOVE_OBJECTS = [None] * MOVE_CODES
cdef dict MOVES_BY_TEXT = {}  # Of the objects made so far.


@cython.final
cdef class Move:
    """A move in standard notation, such as ``Move("3a")`` or ``Move("84v3")``."""

    cdef MoveCode code

    def __cinit__(self, notation):
        self.code = (<Move>notation).code if isinstance(notation, Move) else read_notation(notation)

    @property
    def source(self):
        """The place that the cards leave, as its character in the notation."""
        return PLACE_NAMES[source_of(self.code)]

    @property
    def target(self):
        """The place that the cards go to."""
        return PLACE_NAMES[target_of(self.code)]

    def __str__(self):
        return moves_text(&self.code, 1)

    def __repr__(self):
        return f"Move({str(self)!r})"

    def __eq__(self, other):
        return self.code == (<Move>other).code if isinstance(other, Move) else NotImplemented

    def __hash__(self):
        return self.code

    def __reduce__(self):
        return Move, (str(self),)


cdef inline int parse_move(notation) except -1:
    if isinstance(notation, Move):
        return (<Move>notation).code
    known = MOVES_BY_TEXT.get(notation) if type(notation) is str else None
    return move_object(read_notation(notation)).code if known is None else (<Move>known).code


cdef int read_notation(notation) except -1:
    if not isinstance(notation, str):
        raise TypeError(f"a move is a Move or its notation, not {shown(notation)}")
    text = str.lower(notation).strip()
    count = 1 if len(text) == 2 else 0
    if len(text) == 4 and text[2] == "v":
        count = "123456789abcd".find(text[3]) + 1
    if not count or text[0] not in PLACE_NAMES or text[1] not in PLACE_NAMES:
        raise IllegalMoveError(f"{shown(notation)} is not a move; moves look like 3a, a7, 1h or 84v3")
    return run_to_empty(PLACE_NAMES.index(text[0]), PLACE_NAMES.index(text[1]), count)


cdef inline Move move_object(MoveCode code):
    move = MOVE_OBJECTS[code]
    if move is None:
        text = moves_text(&code, 1)
        move = MOVE_OBJECTS[code] = MOVES_BY_TEXT.setdefault(text, Move(text))  # Threads may race here.
    return <Move>move


cdef list move_list(const MoveCode* moves, int count):
    cdef list objects = [None] * count
    cdef int i
    for i in range(count):
        objects[i] = move_object(moves[i])
    return objects


cdef str moves_text(const MoveCode* moves, int count):
    cdef char* text = <char*>malloc(<size_t>count * MAX_MOVE_TEXT + 1)
    if text == NULL:
        raise MemoryError
    try:
        return PyUnicode_DecodeASCII(text, write_moves(moves, count, text), NULL)
    finally:
        free(text)
