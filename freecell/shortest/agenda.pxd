# What the fringe search knows of each stored position, and the stack of those that are due for expansion.

from libc.stdint cimport uint32_t
from libc.string cimport memset
from platform.assertions cimport check
from platform.memory cimport prefetch
from game.cards cimport NO_CARD
from search.budget cimport Block, Budget, resize
from search.closed_set cimport ClosedSet, Entry, entry
from shortest.setbacks cimport MAX_SETBACKS


cdef enum:
    MAX_THRESHOLD = 1023
    NEVER = 2047   # When a position is due whose moves have all been made.
    DEPTHS = 64    # The agenda does not sort positions of more detours than this.
    LOOKAHEAD = 8  # How far down the agenda an entry is fetched from memory.
    SPARE_BYTES = 1 << 12

cdef enum Progress:
    UNCHECKED  # The full bound has yet to be asked.
    CHECKED
    RESUMED    # The moves with fewer than the label's setbacks have been made.

# It is packed into the `link` of the position's entry.
cdef struct Label:
    int spent     # The fewest detours that are known to reach the position.
    int due       # The least threshold that may allow a win by a move that has not been made.
    int setbacks  # Those that `due` includes. The rest of it is the estimate: `spent` and a bound.
    int landed    # The card that the last move put on a column, if no other has moved since; or NO_CARD.
    Progress progress

cdef struct Agenda:
    Block numbers  # Of entries. The last is the next.
    uint32_t size


cdef inline Label label_of(const Entry* known) noexcept nogil:
    cdef uint32_t link = known.link
    cdef Progress progress = <Progress>(link >> 30)
    return Label(link & NEVER, (link >> 11) & NEVER, (link >> 22) & 3, (link >> 24) & 63, progress)


cdef inline void set_label(Entry* known, Label label) noexcept nogil:
    check(0 <= label.spent <= label.due <= NEVER)
    check(0 <= label.setbacks <= MAX_SETBACKS and 0 <= label.landed <= NO_CARD)
    known.link = label.spent | (label.due << 11) | (label.setbacks << 22) | (label.landed << 24)
    known.link |= <uint32_t>label.progress << 30


cdef inline int estimate_of(Label label) noexcept nogil:
    return label.due - label.setbacks


cdef inline uint32_t* numbers_of(const Agenda* agenda) noexcept nogil:
    return <uint32_t*>agenda.numbers.data


cdef inline bint reserve_agenda(Agenda* agenda, size_t more, Budget* budget) noexcept nogil:
    cdef size_t size = (agenda.size + more) * sizeof(uint32_t)
    return size <= agenda.numbers.size or resize(&agenda.numbers, size + SPARE_BYTES, budget)


cdef inline void push_due(Agenda* agenda, uint32_t number) noexcept nogil:
    check(agenda.size * sizeof(uint32_t) < agenda.numbers.size)
    numbers_of(agenda)[agenda.size] = number
    agenda.size += 1


cdef inline uint32_t pop_due(Agenda* agenda, const ClosedSet* closed) noexcept nogil:
    check(agenda.size > 0)
    agenda.size -= 1
    if agenda.size >= LOOKAHEAD:
        prefetch(entry(closed, numbers_of(agenda)[agenda.size - LOOKAHEAD]))
    return numbers_of(agenda)[agenda.size]


cdef inline bint list_due(
    Agenda* agenda, const ClosedSet* closed, int threshold, Budget* budget
) noexcept nogil:
    """Make the agenda the positions that are due, by a counting sort, with the deepest next.

    Those have the least left to do, so the bound is likeliest to be exact for them: an iteration that wins
    does so almost at once.
    """
    cdef uint32_t[DEPTHS] places
    cdef uint32_t number, total = 0
    cdef Label label
    cdef int depth
    memset(places, 0, sizeof(places))
    for number in range(1, closed.count + 1):
        label = label_of(entry(closed, number))
        places[min(label.spent, DEPTHS - 1)] += label.due <= threshold
    for depth in range(DEPTHS):
        places[depth], total = total, total + places[depth]
    agenda.size = 0
    if not reserve_agenda(agenda, total, budget):
        return False
    for number in range(1, closed.count + 1):
        label = label_of(entry(closed, number))
        if label.due <= threshold:
            depth = min(label.spent, DEPTHS - 1)
            numbers_of(agenda)[places[depth]] = number
            places[depth] += 1
    agenda.size = total
    return True
