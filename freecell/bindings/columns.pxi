# The passes over a column of freecell.solver.rows that every row of a run goes through.
#
# A column of numbers is an array of 1, 4 or 8 bytes an item. A column of text has a zero after each row's.
# Arrays come back as bytes, and places are int64.

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int8_t, int32_t, int64_t, uint64_t
from libc.string cimport memchr, memcpy, memset
from platform.bits cimport msb_index


cdef enum:
    COUNTED_IN_PLACE = 512
    MOST_LARGEST = 64
    PAGE_BITS = 7

GRADES_A_PAGE = 1 << PAGE_BITS


cdef inline int64_t item_at(const Items* items, Py_ssize_t i) noexcept nogil:
    if items.size == 8:
        return (<const int64_t*>items.data)[i]
    return (<const int32_t*>items.data)[i] if items.size == 4 else (<const int8_t*>items.data)[i]


cdef inline Py_ssize_t next_text(Items* texts, const char** text) noexcept nogil:
    """Take the first text off a column. Return its length, which is 0 if there is none."""
    cdef const char* end = <const char*>memchr(texts.data, 0, texts.count) if texts.count else NULL
    text[0] = texts.data
    if end == NULL:
        return 0
    texts.count -= end + 1 - texts.data
    texts.data = end + 1
    return end - text[0]


def count_values(column, bint bit_lengths=False):
    """How often each value comes, or each bit length. Nulls are left out."""
    cdef Buffers buffers = Buffers()
    cdef Items items = buffers.items(column)
    cdef int64_t[COUNTED_IN_PLACE] small
    cdef int64_t value
    cdef Py_ssize_t i
    cdef dict counts = {}
    memset(small, 0, sizeof(small))
    for i in range(items.count):
        value = item_at(&items, i)
        if bit_lengths and value > 0:
            value = msb_index(value) + 1
        if value >= COUNTED_IN_PLACE:
            counts[value] = counts.get(value, 0) + 1
        elif value >= 0:
            small[value] += 1
    for i in range(COUNTED_IN_PLACE):
        if small[i]:
            counts[i] = small[i]
    return counts


def sum_values(column):
    """The sum of all but the nulls."""
    cdef Buffers buffers = Buffers()
    cdef Items items = buffers.items(column)
    cdef uint64_t low = 0, high = 0, value
    cdef Py_ssize_t i
    for i in range(items.count):
        value = max(item_at(&items, i), 0)
        low += value
        high += low < value
    return (<object>high << 64) | <object>low


def largest_places(column, int most):
    """A list of the places of the largest values, from the largest. Of equals, the earlier goes first."""
    cdef Buffers buffers = Buffers()
    cdef Items items = buffers.items(column)
    cdef Py_ssize_t[MOST_LARGEST + 1] places
    cdef Py_ssize_t i
    cdef int count = 0, at
    most = min(max(most, 0), MOST_LARGEST)
    for i in range(items.count):
        at = count
        while at and item_at(&items, places[at - 1]) < item_at(&items, i):
            places[at] = places[at - 1]
            at -= 1
        places[at] = i
        count += count < most
    return [places[at] for at in range(count)]


def places_where(mask, column=None, int64_t bound=0):
    """The places where the mask is not zero, or where the column is above the bound."""
    cdef Buffers buffers = Buffers()
    cdef Items flags = buffers.items(mask)
    cdef Items items = flags if column is None else buffers.items(column)
    cdef Py_ssize_t i, found = 0, count = min(flags.count, items.count)
    cdef bytes room = PyBytes_FromStringAndSize(NULL, 8 * count)
    for i in range(count):
        if item_at(&flags, i) or item_at(&items, i) > bound:
            (<int64_t*><char*>room)[found] = i
            found += 1
    return room[:8 * found]


def count_from(int64_t start, int64_t step, Py_ssize_t count, Py_ssize_t times=1):
    """An arithmetic progression, with each term several times over."""
    if count < 0 or times < 0:
        raise ValueError("a count cannot be negative")
    cdef bytes room = PyBytes_FromStringAndSize(NULL, <object>count * times * 8)
    cdef int64_t* terms = <int64_t*><char*>room
    cdef Py_ssize_t i, j
    for i in range(count):
        for j in range(times):
            terms[i * times + j] = <uint64_t>start + <uint64_t>step * i
    return room


def text_starts(column):
    """Where each row's text starts, and where one more would."""
    cdef Buffers buffers = Buffers()
    cdef Items texts = buffers.items(column)
    cdef const char* text
    cdef Py_ssize_t i, count = column.count(0)
    cdef bytes room = PyBytes_FromStringAndSize(NULL, 8 * (count + 1))
    cdef int64_t* starts = <int64_t*><char*>room
    starts[0] = 0
    for i in range(count):
        starts[i + 1] = starts[i] + next_text(&texts, &text) + 1
    return room


def take_places(column, places, starts=None):
    """The items at those places. A column of text comes with its `text_starts`."""
    cdef Buffers buffers = Buffers()
    cdef Items items = buffers.items(column), wanted = buffers.items(places)
    cdef Items edges = Items(NULL, items.count + 1, 8) if starts is None else buffers.items(starts)
    cdef Py_ssize_t i, first, end, size = 0
    for i in range(wanted.count):
        size += bytes_of_item(&items, &edges, item_at(&wanted, i), &first)
    cdef bytes room = PyBytes_FromStringAndSize(NULL, size)
    end = 0
    for i in range(wanted.count):
        size = bytes_of_item(&items, &edges, item_at(&wanted, i), &first)
        memcpy(<char*>room + end, items.data + first, size)
        end += size
    return room


cdef inline Py_ssize_t bytes_of_item(
    const Items* items, const Items* edges, int64_t place, Py_ssize_t* first
) except -1:
    if not 0 <= place < edges.count - 1:
        raise IndexError(f"there is no row {place}")
    first[0] = item_at(edges, place) if edges.data else place * items.size
    cdef Py_ssize_t end = item_at(edges, place + 1) if edges.data else first[0] + items.size
    if not 0 <= first[0] <= end <= items.count * items.size:
        raise IndexError(f"row {place} lies outside its column")
    return end - first[0]


def note_grades(pages, list keys not None, places, bytes grades not None, bytearray before not None):
    """For each place in turn, raise its key's grade to the one there, and put the old one in `before`.

    `pages` maps key // GRADES_A_PAGE to a bytearray of so many grades, and makes any that it lacks.
    """
    cdef Py_ssize_t place, at
    cdef bytearray page
    for place in places:
        page, at = pages[keys[place] >> <int>PAGE_BITS], keys[place] & <int>((1 << PAGE_BITS) - 1)
        before[place] = page[at]
        page[at] = max(<unsigned char>page[at], <unsigned char>grades[place])
