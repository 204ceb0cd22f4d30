# The text that `freecell show` prints, and no other. Only the amount of white space is free.
#
#     Foundations: H-0 C-A D-0 S-0
#     Freecells: - 7C - -
#     Spares: AD - TS        (in a game that has them)
#     : 7D TD TH KD          (a line for each column)

from libc.stdint cimport uint8_t
from libc.stdio cimport snprintf
from libc.string cimport memcmp, strchr, strcspn, strlen, strncmp, strspn
from game.cards cimport DECK_SIZE, NO_CARD, Cards, card_bit, first_card, rank_of, suit_of, suit_up_to
from game.rules cimport Rules
from game.setup cimport Setup, append_card, clear_setup
from game.short_deck cimport outer_card, rank_count, to_inner_cards
from capi.solver cimport ERROR_SIZE


cdef struct BoardReader:
    const char* word  # The current one. It is empty at the end of a line.
    size_t length
    int line
    Cards deck
    Cards seen
    char* error       # ERROR_SIZE bytes.


cdef inline const char* rank_letters() noexcept nogil:
    return "A23456789TJQK"


cdef inline const char* suit_letters() noexcept nogil:
    return "CDHS"


cdef inline const char* foundation_order() noexcept nogil:
    return "HCDS"


cdef inline int letter_index(const char* letters, char letter) noexcept nogil:
    """-1 if it is not among them."""
    cdef const char* found = strchr(letters, letter)
    return found - letters if letter and found != NULL else -1


cdef inline char* put_text(char* out, const char* text) noexcept nogil:
    """This and the other writers end their text with a zero, and return its address."""
    while text[0]:
        out[0] = text[0]
        out += 1
        text += 1
    out[0] = 0
    return out


cdef inline char* put_card(char* out, int card) noexcept nogil:
    """Write a player's card, or a dash for none."""
    if card == NO_CARD:
        return put_text(out, "-")
    out[0], out[1], out[2] = rank_letters()[rank_of(card)], suit_letters()[suit_of(card)], 0
    return out + 2


cdef inline char* put_line(
    char* out, const char* label, Rules rules, const uint8_t* cards, int count
) noexcept nogil:
    cdef int i
    out = put_text(out, label)
    for i in range(count):
        out = put_card(put_text(out, " "), outer_card(rules, cards[i]))
    return out


cdef inline int write_board(Rules rules, const Setup* setup, char* text) noexcept nogil:
    """Return the text's length."""
    cdef char* out = put_text(text, "Foundations:")
    cdef int i, height
    for i in range(4):
        height = setup.home[letter_index(suit_letters(), foundation_order()[i])] - rules.missing_ranks
        out[0], out[1], out[2] = c" ", foundation_order()[i], c"-"
        out[3] = rank_letters()[height - 1] if height else c"0"
        out += 4
    out = put_line(out, "\nFreecells:", rules, setup.cells, rules.cells)
    if rules.spares:
        out = put_line(out, "\nSpares:", rules, setup.spares, rules.spares)
    for i in range(rules.columns):
        out = put_line(out, "\n:", rules, setup.columns[i], setup.heights[i])
    return out - text


cdef inline bint next_word(BoardReader* reader) noexcept nogil:
    """Return whether the line has another."""
    reader.word += reader.length
    reader.word += strspn(reader.word, " \t\r")
    reader.length = strcspn(reader.word, " \t\r\n")
    return reader.length != 0


cdef inline void first_word(BoardReader* reader) noexcept nogil:
    """Go to the next line that has a word, or to the end of the text."""
    while not next_word(reader) and reader.word[0] == c"\n":
        reader.word += 1
        reader.line += 1


cdef inline bint word_is(const BoardReader* reader, const char* word) noexcept nogil:
    return reader.length == strlen(word) and memcmp(reader.word, word, reader.length) == 0


cdef inline bint expected(BoardReader* reader, const char* wanted) noexcept nogil:
    """Refuse the current word, of which only printable characters are quoted. Return False."""
    cdef char[13] shown
    cdef size_t i, length = min(reader.length, sizeof(shown) - 1)
    for i in range(length):
        shown[i] = reader.word[i] if c" " < reader.word[i] <= c"~" else c"?"
    shown[length] = 0
    if length:
        snprintf(reader.error, ERROR_SIZE, "line %d: expected %s, not '%s'", reader.line, wanted, shown)
    else:
        snprintf(reader.error, ERROR_SIZE, "line %d: expected %s", reader.line, wanted)
    return False


cdef inline bint bad_card(BoardReader* reader, int card, const char* trouble) noexcept nogil:
    cdef char[3] name
    put_card(name, card)
    snprintf(reader.error, ERROR_SIZE, "%s %s", name, trouble)
    return False


cdef inline bint wrong_count(BoardReader* reader, const char* places, int found, int wanted) noexcept nogil:
    snprintf(
        reader.error, ERROR_SIZE, "the board's %s number %d, but the rules have %d", places, found, wanted
    )
    return False


cdef inline bint read_label(BoardReader* reader, const char* label) noexcept nogil:
    cdef char[64] wanted
    first_word(reader)
    if word_is(reader, label):
        return True
    snprintf(wanted, sizeof(wanted), "'%s', as `freecell show` prints it", label)
    return expected(reader, wanted)


cdef inline bint claim(BoardReader* reader, Cards cards) noexcept nogil:
    if cards & ~reader.deck:
        return bad_card(reader, first_card(cards & ~reader.deck), "is not in a deck of so few ranks")
    if cards & reader.seen:
        return bad_card(reader, first_card(cards & reader.seen), "appears twice, or is home already")
    reader.seen |= cards
    return True


cdef inline bint read_card(BoardReader* reader, uint8_t* card) noexcept nogil:
    cdef int rank = -1, suit = -1
    if reader.length == 2:
        rank = letter_index(rank_letters(), reader.word[0])
        suit = letter_index(suit_letters(), reader.word[1])
    if rank < 0 or suit < 0:
        return expected(reader, "a card such as 7H or TD")
    card[0] = 4 * rank + suit
    return claim(reader, card_bit(card[0]))


cdef inline bint read_foundations(BoardReader* reader, Setup* setup) noexcept nogil:
    cdef int i, suit, height
    if not read_label(reader, "Foundations:"):
        return False
    for i in range(4):
        next_word(reader)
        height = -1
        if reader.length == 3 and reader.word[0] == foundation_order()[i] and reader.word[1] == c"-":
            height = letter_index("0A23456789TJQK", reader.word[2])
        if height < 0:
            return expected(reader, "foundations such as H-0 C-A D-2 S-T, in that order")
        suit = letter_index(suit_letters(), foundation_order()[i])
        setup.home[suit] = height
        if not claim(reader, suit_up_to(suit, height)):
            return False
    if next_word(reader):
        return expected(reader, "the end of the line")
    return True


cdef inline bint read_places(
    BoardReader* reader, const char* label, const char* places, uint8_t* cards, int wanted
) noexcept nogil:
    """The cells or the spares. A dash stands for an empty one."""
    cdef uint8_t card
    cdef int count = 0
    if not read_label(reader, label):
        return False
    while next_word(reader):
        if count == DECK_SIZE:
            return expected(reader, "the end of the line")
        card = NO_CARD
        if not word_is(reader, "-") and not read_card(reader, &card):
            return False
        if count < wanted:
            cards[count] = card
        count += 1
    if count != wanted:
        return wrong_count(reader, places, count, wanted)
    return True


cdef inline bint read_columns(BoardReader* reader, int wanted, Setup* setup) noexcept nogil:
    cdef uint8_t card = NO_CARD
    cdef int count = 0
    first_word(reader)
    while reader.length:
        if count == DECK_SIZE:
            return expected(reader, "the end of the board")
        if not word_is(reader, ":"):
            return expected(reader, "':' and a space before a column's cards")
        while next_word(reader):
            if not read_card(reader, &card):
                return False
            if count < wanted:
                append_card(setup, count, card)
        count += 1
        first_word(reader)
    if count != wanted:
        return wrong_count(reader, "columns", count, wanted)
    return True


cdef inline bint read_board(Rules rules, const char* text, Setup* setup, char* error) noexcept nogil:
    """Fill in a setup that holds each card once. Otherwise write the cause, and return False."""
    cdef BoardReader reader = BoardReader(text, 0, 1, card_bit(4 * rank_count(rules)) - 1, 0, error)
    if strncmp(text, b"\xef\xbb\xbf", 3) == 0:  # The mark that Windows may put at the start of a file.
        reader.word += 3
    clear_setup(setup)
    if not read_foundations(&reader, setup):
        return False
    if not read_places(&reader, "Freecells:", "cells", setup.cells, rules.cells):
        return False
    if rules.spares and not read_places(&reader, "Spares:", "spares", setup.spares, rules.spares):
        return False
    if not read_columns(&reader, rules.columns, setup):
        return False
    if reader.seen != reader.deck:
        return bad_card(&reader, first_card(reader.deck & ~reader.seen), "is missing")
    to_inner_cards(rules, setup)
    return True
