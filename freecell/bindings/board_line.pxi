# A board on one line, as a row of results stores it: "JDKD2S/2DKC/...:-8H--".
#
# The columns come with slashes between them, then a colon and the cells, with a dash for an empty one. A
# game with spares has another colon and those. The cards that are missing are home.

from libc.stdint cimport int8_t
from libc.string cimport memset
from platform.bits cimport popcount
from game.cards cimport CLUBS, DECK, DECK_SIZE, NO_CARD, Cards, card_bit, rank_of, suit_of, suit_up_to
from game.rules cimport MAX_CELLS, MAX_COLUMNS, MAX_SPARES, MIN_COLUMNS, Rules
from game.setup cimport Setup, append_card, clear_setup
from game.short_deck cimport outer_card, rank_count, to_inner_cards


cdef enum:
    LONGEST_BOARD_LINE = 2 * DECK_SIZE + MAX_COLUMNS + MAX_CELLS + MAX_SPARES + 2

cdef const char* RANK_CHARACTERS = "A23456789TJQK"
cdef const char* SUIT_CHARACTERS = "CDHS"
# What a character adds to a card, as its rank or as its suit. Any other makes the sum negative.
cdef int8_t[256] AS_RANK, AS_SUIT
memset(AS_RANK, -64, 256)
memset(AS_SUIT, -64, 256)
for _index in range(DECK_SIZE):
    AS_RANK[<int>RANK_CHARACTERS[rank_of(_index)]] = 4 * rank_of(_index)
    AS_SUIT[<int>SUIT_CHARACTERS[suit_of(_index)]] = suit_of(_index)


cdef inline int take_card(const char** text, Cards* seen) noexcept nogil:
    """Read a card that has not been seen, from text that ends in a zero. Or return NO_CARD, and stay."""
    cdef int card = AS_RANK[<unsigned char>text[0][0]]
    if card < 0:
        return NO_CARD
    card += AS_SUIT[<unsigned char>text[0][1]]
    if card < 0 or seen[0] & card_bit(card):
        return NO_CARD
    seen[0] |= card_bit(card)
    text[0] += 2
    return card


cdef inline bint take_character(const char** text, char wanted) noexcept nogil:
    if text[0][0] != wanted:
        return False
    text[0] += 1
    return True


cdef inline bint rest_is_home(Setup* setup, Cards in_play) noexcept nogil:
    """Put the other cards on the foundations. Return False if they cannot all be there."""
    cdef Cards home = 0
    cdef int suit
    for suit in range(4):
        setup.home[suit] = popcount(~in_play & (CLUBS << suit))
        home |= suit_up_to(suit, setup.home[suit])
    return (home | in_play) == DECK


cdef inline int take_cells(const char** text, Cards* seen, unsigned char* places, int most) noexcept nogil:
    cdef int count
    for count in range(most):
        if not take_character(text, c"-"):
            places[count] = take_card(text, seen)
            if places[count] == NO_CARD:
                return count
    return most


cdef bint read_board_line(const char* text, Rules* rules, Setup* setup) noexcept nogil:
    """Fill in the setup, and the rules' counts. Return False unless the text is a board of that game."""
    cdef Cards seen = 0
    cdef int card, column = 0
    clear_setup(setup)
    while True:
        card = take_card(&text, &seen)
        if card != NO_CARD:
            append_card(setup, column, card)
        elif column + 1 < MAX_COLUMNS and take_character(&text, c"/"):
            column += 1
        else:
            break
    if column + 1 < MIN_COLUMNS or not take_character(&text, c":"):
        return False
    rules.columns, rules.cells = column + 1, take_cells(&text, &seen, setup.cells, MAX_CELLS)
    if take_character(&text, c":"):
        take_cells(&text, &seen, setup.spares, rules.spares)
    cdef Cards too_high = DECK & ~(card_bit(4 * rank_count(rules[0])) - 1)
    if text[0] or seen & too_high or not rest_is_home(setup, seen | too_high):
        return False
    to_inner_cards(rules[0], setup)
    return True


cdef inline char* put_cards(
    Rules rules, char* out, const unsigned char* cards, int count, char ending
) noexcept nogil:
    cdef int i, card
    for i in range(count):
        card = outer_card(rules, cards[i])
        if card == NO_CARD:
            out[0] = c"-"
            out += 1
        else:
            out[0], out[1] = RANK_CHARACTERS[rank_of(card)], SUIT_CHARACTERS[suit_of(card)]
            out += 2
    out[0] = ending
    return out + 1


cdef char* put_board_line(char* out, Rules rules, const Setup* setup) noexcept nogil:
    """Write the line, with a zero after it."""
    cdef int i
    for i in range(rules.columns):
        out = put_cards(rules, out, setup.columns[i], setup.heights[i], c"/")
    (out - 1)[0] = c":"
    out = put_cards(rules, out, setup.cells, rules.cells, c":" if rules.spares else 0)
    return put_cards(rules, out, setup.spares, rules.spares, 0) if rules.spares else out


def board_of_line(str line not None, game, ranks=None):
    cdef int index = game_index(game)
    cdef Rules rules = sized_rules(index, None, None, ranks)
    cdef Setup setup
    if not read_board_line(line.encode(), &rules, &setup):
        raise BoardError(f"{shown(line)} is not a board of {game}")
    return board_of(index, rules, &setup, None)
