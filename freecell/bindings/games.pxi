# The games by name, and the checks on the numbers that choose a game and a deal.

from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.number cimport PyNumber_Index
from libc.stdint cimport uint64_t
from game.dealing cimport LAST_DEAL
from game.rules cimport MAX_CELLS, MAX_COLUMNS, MIN_COLUMNS, Rules


# A new game goes last: pickled results store a game by its place.
cdef dict RULES_OF_GAMES = {
    "freecell": dict(columns=8, cells=4),
    "bakers": dict(columns=8, cells=4, by_suit=True),
    "relaxed-seven": dict(columns=7, cells=3, unlimited_runs=True, spares=3),
    "eight-off": dict(columns=8, cells=8, by_suit=True, kings_only=True, dealt_cells=0b01010101),
    "seahaven": dict(columns=10, cells=4, by_suit=True, kings_only=True, dealt_cells=0b0110),
    "forecell": dict(columns=8, cells=4, kings_only=True, dealt_cells=0b1111),
    "relaxed-freecell": dict(columns=8, cells=4, unlimited_runs=True),
    "relaxed-seahaven": dict(
        columns=10, cells=4, by_suit=True, kings_only=True, unlimited_runs=True, dealt_cells=0b0110
    ),
    "kings-only-bakers": dict(columns=8, cells=4, by_suit=True, kings_only=True),
}
# The two mixes of the switches that no game of ours has. fc-solve's options can ask for them.
cdef dict UNLISTED_RULES = {
    "_relaxed-bakers": dict(columns=8, cells=4, by_suit=True, unlimited_runs=True),
    "_relaxed-kings-only": dict(columns=8, cells=4, kings_only=True, unlimited_runs=True),
}
cdef tuple GAME_NAMES = (*RULES_OF_GAMES, *UNLISTED_RULES)
GAMES = tuple(RULES_OF_GAMES)
MAX_DEAL = LAST_DEAL

cdef Rules[11] GAME_RULES
cdef dict GAME_INDEX = {name: index for index, name in enumerate(GAMES)}
for _index, _name in enumerate(GAME_NAMES):
    GAME_RULES[_index] = dict(by_suit=0, kings_only=0, unlimited_runs=0, spares=0, dealt_cells=0) | (
        (RULES_OF_GAMES | UNLISTED_RULES)[_name]
    )


cdef str shown(value):
    """A caller's value, cut short enough for one line of a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    text = " ".join(repr(value).splitlines())
    return text if len(text) <= 40 else text[:37] + "..."


cdef long long checked_int(value, str what, long long low, long long high) except? -1:
    """Check that a value is an integer from `low` to `high`."""
    if type(value) is not int:
        if isinstance(value, bool) or not hasattr(value, "__index__"):
            raise TypeError(f"{what} must be a whole number, not {shown(value)}")
        value = PyNumber_Index(value)
    cdef int overflow
    cdef long long number = PyLong_AsLongLongAndOverflow(value, &overflow)
    if overflow or not low <= number <= high:
        raise InputError(f"{what} must be from {low:,} to {high:,}, not {shown(value)}")
    return number


cdef uint64_t deal_number(number) except 0:
    return checked_int(number, "a deal number", 1, LAST_DEAL)


cdef int game_index(game) except -1:
    if game is GAME_NAMES[0]:
        return 0
    index = GAME_INDEX.get(game) if isinstance(game, str) else None
    if index is not None:
        return index
    if isinstance(game, str) and game in UNLISTED_RULES:
        return GAME_NAMES.index(game)
    raise InputError(f"there is no game {shown(game)}; the games are {', '.join(GAME_INDEX)}")


cdef Rules make_rules(game, cells, columns) except *:
    return sized_rules(game_index(game), cells, columns)


cdef Rules sized_rules(int game, cells, columns) except *:
    cdef Rules rules = GAME_RULES[game]
    if cells is not None:
        rules.cells = checked_int(cells, "the number of cells", 0, MAX_CELLS)
    if columns is not None:
        rules.columns = checked_int(columns, "the number of columns", MIN_COLUMNS, MAX_COLUMNS)
    return rules


def describe_rules(game="freecell", cells=None, columns=None):
    """Check a choice of game, and return its rules as a dict."""
    return make_rules(game, cells, columns)
