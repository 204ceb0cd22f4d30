# The games by name, and the checks on the numbers that choose a game and a deal.

from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.number cimport PyNumber_Index
from libc.stdint cimport uint64_t
from game.cards cimport KING
from game.dealing cimport LAST_DEAL
from game.games cimport GAME_COUNT, game_name, game_rules
from game.rules cimport MAX_CELLS, MAX_COLUMNS, MIN_COLUMNS, Rules


cdef tuple GAME_NAMES = tuple([game_name(index).decode() for index in range(GAME_COUNT)])
cdef dict GAME_INDEX = {name: index for index, name in enumerate(GAME_NAMES)}
GAMES = GAME_NAMES
MAX_DEAL = LAST_DEAL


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
    if index is None:
        raise InputError(f"there is no game {shown(game)}; the games are {', '.join(GAME_NAMES)}")
    return index


cdef Rules make_rules(game, cells, columns, ranks=None) except *:
    return sized_rules(game_index(game), cells, columns, ranks)


cdef Rules sized_rules(int game, cells, columns, ranks=None) except *:
    cdef Rules rules = game_rules(game)
    if cells is not None:
        rules.cells = checked_int(cells, "the number of cells", 0, MAX_CELLS)
    if columns is not None:
        rules.columns = checked_int(columns, "the number of columns", MIN_COLUMNS, MAX_COLUMNS)
    if ranks is not None:
        rules.missing_ranks = KING + 1 - checked_int(ranks, "the number of ranks", 1, KING + 1)
    return rules


def describe_rules(game="freecell", cells=None, columns=None, ranks=None):
    """Check a choice of game, and return its rules as a dict."""
    cdef dict switches = make_rules(game, cells, columns, ranks)
    switches["ranks"] = KING + 1 - switches.pop("missing_ranks")
    return switches
