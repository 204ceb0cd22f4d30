# format_lines: columns as lines of text, with no Python object for a value. split_lines: the way back.

from cpython.conversion cimport PyOS_double_to_string
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcmp, memcpy, strlen


cdef enum:
    MOST_SLOTS = 60
    MOST_WORDS = 16
    LONGEST_NUMBER = 20
    LONGEST_FRACTION = 320

cdef struct Text:
    const char* data
    Py_ssize_t size

# The place of one column in each line.
cdef struct Slot:
    char kind  # "n" for whole numbers, "f" for fractions, "w" for the codes of words, "t" for text.
    Items items
    Text lead
    Text null
    Text words[MOST_WORDS]  # For text, the quote that goes around it.
    int word_count


cdef inline Text text_of(bytes data):
    return Text(<const char*>data, len(data))


cdef inline char* put(char* out, Text text) noexcept nogil:
    memcpy(out, text.data, text.size)
    return out + text.size


cdef inline char* put_number(char* out, uint64_t number) noexcept nogil:
    cdef char[LONGEST_NUMBER] digits
    cdef int count = 0
    while number or not count:
        digits[count] = c"0" + number % 10
        number //= 10
        count += 1
    while count:
        count -= 1
        out[0] = digits[count]
        out += 1
    return out


cdef inline char* put_slot(char* out, Slot* slot, Py_ssize_t row) except NULL:
    cdef Text text
    cdef int64_t value
    out = put(out, slot.lead)
    if slot.kind == c"t":
        text.size = next_text(&slot.items, &text.data)
        return put(put(put(out, slot.words[0]), text), slot.words[0]) if text.size else put(out, slot.null)
    if slot.kind == c"f":
        if not (<const double*>slot.items.data)[row] >= 0:
            return put(out, slot.null)
        text.data = PyOS_double_to_string((<const double*>slot.items.data)[row], c"f", 7, 0, NULL)
        text.size = strlen(text.data)
        while text.data[text.size - 1] == c"0" and text.data[text.size - 2] != c".":
            text.size -= 1
        out = put(out, text)
        PyMem_Free(<void*>text.data)
        return out
    value = item_at(&slot.items, row)
    if slot.kind == c"w":
        return put(out, slot.words[value] if 0 <= value < slot.word_count else slot.null)
    return put_number(out, value) if value >= 0 else put(out, slot.null)


cdef Py_ssize_t fill_slot(Slot* slot, Buffers buffers, tuple parts, Py_ssize_t count) except -1:
    """Return the most bytes that it may take in all the lines."""
    lead, kind, column, null, words = parts
    slot.kind, slot.items = ord(kind), buffers.items(column)
    slot.lead, slot.null = text_of(lead), text_of(null)
    slot.word_count = len(<tuple?>words)
    if not 0 < slot.word_count <= MOST_WORDS:
        raise ValueError(f"a slot has 1 to {MOST_WORDS} words")
    if (kind != "t" and slot.items.count != count) or (kind == "f" and slot.items.size != 8):
        raise ValueError(f"a column must hold {count} items")
    for i, word in enumerate(words):
        slot.words[i] = text_of(word)
    each = len(lead) + len(null) + 2 * max(map(len, words))
    each += LONGEST_FRACTION if kind == "f" else LONGEST_NUMBER
    return each * count + (slot.items.count if kind == "t" else 0)


def format_lines(Py_ssize_t count, tuple slots not None, bytes ending not None):
    """Each line has each slot in turn, and then the ending. A slot is (lead, kind, column, null, words)."""
    cdef Buffers buffers = Buffers()
    cdef Slot[MOST_SLOTS] filled
    cdef Text last = text_of(ending)
    cdef Py_ssize_t row
    cdef int i, slot_count = len(slots)
    if slot_count > MOST_SLOTS or count < 0:
        raise ValueError(f"a line has at most {MOST_SLOTS} slots")
    room = <object>count * last.size
    for i in range(slot_count):
        room += fill_slot(&filled[i], buffers, slots[i], count)
    cdef char* start = <char*>PyMem_Malloc(room)
    cdef char* out = start
    if start == NULL:
        raise MemoryError
    try:
        for row in range(count):
            for i in range(slot_count):
                out = put_slot(out, &filled[i], row)
            out = put(out, last)
        return start[:out - start]
    finally:
        PyMem_Free(start)


cdef inline bint take_text(Text* rest, Text wanted) noexcept nogil:
    if rest.size < wanted.size or memcmp(rest.data, wanted.data, wanted.size):
        return False
    rest.data += wanted.size
    rest.size -= wanted.size
    return True


cdef inline bint take_cell(Text* rest, const bint* is_stop, Text* cell) noexcept nogil:
    """Take text in quotes that has no escape in it, or else text up to a stop. A zero follows `rest`."""
    cdef Py_ssize_t size = 0
    if rest.data[0] == c'"':
        size = 1
        while rest.data[size] != c'"':
            if rest.data[size] == c"\\" or <unsigned char>rest.data[size] < c" ":
                return False
            size += 1
        size += 1
    else:
        while not is_stop[<unsigned char>rest.data[size]]:
            size += 1
    cell[0] = Text(rest.data, size)
    return take_text(rest, cell[0])


cdef object value_of_cell(Text cell, Text null):
    """Digits become a number only if that prints as they stand, so a name such as 007 stays text."""
    cdef int64_t number = 0
    cdef Py_ssize_t i
    if cell.size == null.size and memcmp(cell.data, null.data, cell.size) == 0:
        return None
    if cell.size and cell.data[0] == c'"':
        return cell.data[1:cell.size - 1].decode()
    if not 0 < cell.size < LONGEST_NUMBER - 1 or (cell.data[0] == c"0" and cell.size > 1):
        return cell.data[:cell.size].decode()
    for i in range(cell.size):
        if not c"0" <= cell.data[i] <= c"9":
            return cell.data[:cell.size].decode()
        number = 10 * number + (cell.data[i] - c"0")
    return number


def split_lines(bytes text not None, tuple leads not None, bytes ending not None, bytes null not None):
    """The cells of lines that each have every lead with a cell after it, and then the ending: a list a lead.

    It is None if any line is otherwise, or has an escape in it. Such lines are for csv and json.
    """
    cdef Text rest = text_of(text), cell
    cdef Text[MOST_SLOTS] lead_texts, above
    cdef bint[256] is_stop
    cdef int i, count = len(leads)
    cdef list column, columns = [[] for _ in leads]
    if not 0 < count <= MOST_SLOTS:
        return None
    stops = b'\0\r\n"{[' + ending[:1] + leads[count - 1][:1]
    for i in range(256):
        is_stop[i] = i in stops
    for i in range(count):
        lead_texts[i], above[i] = text_of(leads[i]), Text(NULL, -1)
    while rest.size:
        for i in range(count):
            if not (take_text(&rest, lead_texts[i]) and take_cell(&rest, is_stop, &cell)):
                return None
            column = columns[i]
            if cell.size == above[i].size and memcmp(cell.data, above[i].data, cell.size) == 0:
                column.append(column[len(column) - 1])
            else:
                column.append(value_of_cell(cell, text_of(null)))
            above[i] = cell
        if not take_text(&rest, text_of(ending)):
            return None
        take_text(&rest, Text("\r", 1))
        if not take_text(&rest, Text("\n", 1)):
            return None
    return columns
