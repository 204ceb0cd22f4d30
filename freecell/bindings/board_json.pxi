# A quick reader for a line of JSON as `show --json` prints it, with any spacing and order of keys.
#
# It only ever accepts. A line that it does not take is left to freecell.formats, which reads many more
# forms, and names what is wrong with the rest. The text ends in a zero.

from libc.string cimport memcmp, strlen
from game.cards cimport DECK_SIZE, NO_CARD, Cards
from game.rules cimport MAX_CELLS, MAX_COLUMNS, MAX_SPARES, MIN_COLUMNS
from game.setup cimport Setup, clear_setup


cdef struct JsonBoard:
    Setup setup
    Cards seen
    int columns  # These three are -1 until their keys come.
    int cells
    int spares
    int home[4]
    Text name    # These two are the JSON of a value, or empty.
    Text game


cdef inline void skip_spaces(const char** text) noexcept nogil:
    while text[0][0] == c" " or text[0][0] == c"\t":
        text[0] += 1


cdef inline bint take_mark(const char** text, char wanted) noexcept nogil:
    skip_spaces(text)
    return take_character(text, wanted)


cdef inline bint is_word(Text text, const char* word) noexcept nogil:
    return <size_t>text.size == strlen(word) and memcmp(text.data, word, text.size) == 0


cdef inline Text take_scalar(const char** text) noexcept nogil:
    """A string with its quotes, or the characters of a number or a word. Empty if there is neither."""
    skip_spaces(text)
    cdef const char* start = text[0]
    cdef const char* end = start
    if take_character(&end, c'"'):
        while not take_character(&end, c'"'):
            take_character(&end, c"\\")
            if <unsigned char>end[0] < c" ":
                return Text(start, 0)
            end += 1
    else:
        while c"a" <= end[0] <= c"z" or c"A" <= end[0] <= c"Z" or end[0] in b"0123456789+-.":
            end += 1
    text[0] = end
    return Text(start, end - start)


cdef inline int take_json_cards(
    const char** text, Cards* seen, unsigned char* cards, int most, bint with_nulls
) noexcept nogil:
    """Read a list, and return its length or -1."""
    cdef int count
    if not take_mark(text, c"["):
        return -1
    if take_mark(text, c"]"):
        return 0
    for count in range(most):
        if take_mark(text, c'"'):
            cards[count] = take_card(text, seen)
            if cards[count] == NO_CARD or not take_character(text, c'"'):
                return -1
        elif not (with_nulls and is_word(take_scalar(text), "null")):
            return -1
        if not take_mark(text, c","):
            return count + 1 if take_character(text, c"]") else -1
    return -1


cdef inline bint take_json_columns(const char** text, JsonBoard* board) noexcept nogil:
    cdef int column, height
    if not take_mark(text, c"["):
        return False
    for column in range(MAX_COLUMNS):
        height = take_json_cards(text, &board.seen, board.setup.columns[column], DECK_SIZE, False)
        if height < 0:
            return False
        board.setup.heights[column], board.columns = height, column + 1
        if not take_mark(text, c","):
            return board.columns >= MIN_COLUMNS and take_character(text, c"]")
    return False


cdef inline bint take_json_foundations(const char** text, JsonBoard* board) noexcept nogil:
    cdef Text key, count
    cdef int i, suit
    for i in range(4):
        if not take_mark(text, c"," if i else c"{"):
            return False
        key = take_scalar(text)
        suit = AS_SUIT[<unsigned char>key.data[1]] if key.size == 3 and key.data[0] == c'"' else -1
        if suit < 0 or board.home[suit] >= 0 or not take_mark(text, c":"):
            return False
        count = take_scalar(text)
        if count.size == 1 and c"0" <= count.data[0] <= c"9":
            board.home[suit] = count.data[0] - c"0"
        elif count.size == 2 and count.data[0] == c"1" and c"0" <= count.data[1] <= c"3":
            board.home[suit] = 10 + count.data[1] - c"0"
        else:
            return False
    return take_mark(text, c"}")


cdef inline bint take_json_entry(const char** text, JsonBoard* board) noexcept nogil:
    cdef Text key = take_scalar(text), value
    if key.size < 2 or key.data[0] != c'"' or not take_mark(text, c":"):
        return False
    key = Text(key.data + 1, key.size - 2)
    if is_word(key, "columns"):
        return board.columns < 0 and take_json_columns(text, board)
    if is_word(key, "foundations"):
        return take_json_foundations(text, board)
    if is_word(key, "cells") and board.cells < 0:
        board.cells = take_json_cards(text, &board.seen, board.setup.cells, MAX_CELLS, True)
        return board.cells >= 0
    if is_word(key, "spares") and board.spares < 0:
        board.spares = take_json_cards(text, &board.seen, board.setup.spares, MAX_SPARES, True)
        return board.spares >= 0
    # The deck is whole without the other keys, so one that holds a single value is the user's own.
    value = take_scalar(text)
    if is_word(key, "name") and not board.name.size:
        board.name = value
    elif is_word(key, "game") and not board.game.size:
        board.game = value
    elif is_word(key, "name") or is_word(key, "game") or is_word(key, "cells") or is_word(key, "spares"):
        return False
    return value.size > 0


cdef bint take_json_board(const char** text, JsonBoard* board) noexcept nogil:
    """Read a whole line, with its end."""
    cdef int suit
    clear_setup(&board.setup)
    board.seen, board.columns, board.cells, board.spares = 0, -1, -1, -1
    board.name.size = board.game.size = 0
    for suit in range(4):
        board.home[suit] = -1
    if not take_mark(text, c"{"):
        return False
    while True:
        if not take_json_entry(text, board):
            return False
        if not take_mark(text, c","):
            break
    if board.columns < 0 or board.cells < 0 or not rest_is_home(&board.setup, board.seen):
        return False
    for suit in range(4):
        if board.home[suit] != board.setup.home[suit]:
            return False
    return take_character(text, c"}") and take_mark(text, c"\n")
