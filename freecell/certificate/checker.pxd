# Checks that the entries for one board hold its start, hold no win, and hold every successor of each other.
#
# It keeps one stratum at a time. A successor in another stratum is a debt, which that stratum must pay when
# it comes. So the order of the strata is no part of the proof: in a wrong order, debts are left over.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memset
from platform.bits cimport lsb_index, msb_index
from certificate.entries cimport ALL_CARDS, ONE_SUIT, CardSet, Layout, Positions, autoplay, just, list_moves
from certificate.entries cimport put_home, uncover


cdef enum Finding:
    SOUND
    HOLDS_A_WIN
    LEAVES_A_GAP
    MALFORMED
    TOO_LARGE

cdef enum:
    DEBT_BITS = 15
    MAX_DEBTS = 2000000000

# An entry of the stratum in hand, or a debt. Both count from 1.
cdef struct Record:
    CardSet dealt
    CardSet home
    CardSet first
    CardSet second
    CardSet cells
    uint32_t next  # In its chain.

cdef struct Array:
    void* data
    size_t size

# It starts as all zeros, but for `layout` and `memory_left`.
cdef struct Checker:
    Layout layout
    size_t memory_left
    Positions stratum  # What the entries in hand share.
    Array entries
    Array chains
    uint32_t entry_count
    int chain_bits
    Array debts
    uint32_t debts_made
    uint32_t debts_owed
    uint32_t spare_debt  # The first of a chain of paid ones.
    uint32_t debt_chains[1 << DEBT_BITS]
    Positions results[4 * 52]


cdef inline bint enlarge(Checker* self, Array* array, uint64_t size) noexcept nogil:
    if size <= array.size:
        return True
    size += size // 4 + 4096
    cdef void* data = realloc(array.data, size) if size - array.size <= self.memory_left else NULL
    if data != NULL:
        self.memory_left -= size - array.size
        array.data, array.size = data, size
    return data != NULL


cdef inline Record* record_at(const Array* array, uint32_t number) noexcept nogil:
    return <Record*>array.data + number


cdef inline uint64_t scatter(CardSet a, CardSet b, int bits) noexcept nogil:
    cdef uint64_t sum = a * 0xFF51AFD7ED558CCDULL + b * 0xC4CEB9FE1A85EC53ULL
    return ((sum ^ (sum >> 31)) * 0xFF51AFD7ED558CCDULL) >> (64 - bits)


cdef inline uint32_t* entry_chain(const Checker* self, CardSet stacked, CardSet cells) noexcept nogil:
    return <uint32_t*>self.chains.data + scatter(stacked, cells, self.chain_bits)


cdef inline bint is_held(const Checker* self, CardSet first, CardSet second, CardSet cells) noexcept nogil:
    """Whether one entry of the stratum in hand holds all of these positions."""
    cdef uint32_t number = entry_chain(self, first | second, cells)[0]
    cdef const Record* held
    while number:
        held = record_at(&self.entries, number)
        if held.cells == cells and (held.first | held.second) == (first | second):
            if not (first & ~held.first) | (second & ~held.second):
                return True
        number = held.next
    return False


cdef inline Finding owe(Checker* self, const Positions* p) noexcept nogil:
    cdef uint32_t* chain = &self.debt_chains[scatter(p.dealt, p.home, DEBT_BITS)]
    cdef uint32_t number = self.spare_debt
    if p.home == ALL_CARDS:
        return HOLDS_A_WIN
    if number:
        self.spare_debt = record_at(&self.debts, number).next
    elif self.debts_made < MAX_DEBTS and enlarge(self, &self.debts, (self.debts_made + 2) * sizeof(Record)):
        self.debts_made += 1
        number = self.debts_made
    else:
        return TOO_LARGE
    record_at(&self.debts, number)[0] = Record(p.dealt, p.home, p.first, p.second, p.cells, chain[0])
    chain[0] = number
    self.debts_owed += 1
    return SOUND


cdef inline Finding pay_debts(Checker* self) noexcept nogil:
    cdef uint32_t* place = &self.debt_chains[scatter(self.stratum.dealt, self.stratum.home, DEBT_BITS)]
    cdef uint32_t number
    cdef Record* debt
    while place[0]:
        number = place[0]
        debt = record_at(&self.debts, number)
        if debt.dealt != self.stratum.dealt or debt.home != self.stratum.home:
            place = &debt.next
        elif is_held(self, debt.first, debt.second, debt.cells):
            place[0], debt.next, self.spare_debt = debt.next, self.spare_debt, number
            self.debts_owed -= 1
        else:
            return LEAVES_A_GAP
    return SOUND


cdef inline Finding owe_start(Checker* self, CardSet cells) noexcept nogil:
    cdef const Layout* layout = &self.layout
    cdef Positions start = Positions(0, 0, 0, 0, cells, 0, 0)
    cdef CardSet in_play = cells, top
    cdef int column, height
    for column in range(layout.column_count):
        top = 0
        for height in range(layout.heights[column]):
            top = just(layout.columns[column][height])
            start.dealt |= top
            in_play |= top
        uncover(layout, &start, top)
    put_home(layout, &start, ALL_CARDS ^ in_play)
    autoplay(layout, &start)
    return owe(self, &start)


cdef inline bint read_head(const Layout* layout, const uint8_t* data, Positions* stratum) noexcept nogil:
    cdef CardSet home = 0
    cdef int i, height
    stratum[0] = Positions(0, 0, 0, 0, 0, 0, 0)
    for i in range(layout.column_count):
        if data[i] > layout.heights[i]:
            return False
        for height in range(data[i]):
            stratum.dealt |= just(layout.columns[i][height])
        stratum.tops |= just(layout.columns[i][data[i] - 1]) if data[i] else 0
    for i in range(4):
        height = data[layout.column_count + i]
        if height > 13:
            return False
        home |= (ONE_SUIT << i) & (just(4 * height) - 1)
    put_home(layout, stratum, home)
    return not home & stratum.dealt


cdef inline uint64_t bits_at(const uint8_t* data, int start, int count) noexcept nogil:
    cdef uint64_t bits = 0
    cdef int i
    for i in range((start + count + 7) // 8 - 1, start // 8 - 1, -1):
        bits = (bits << 8) | data[i]
    return (bits >> (start % 8)) & (just(count) - 1)


cdef inline void read_entry(
    const uint8_t* data, const CardSet* loose, int count, int places, Record* read
) noexcept nogil:
    cdef uint64_t first = bits_at(data, 0, count), second = bits_at(data, count, count)
    cdef uint64_t cells = bits_at(data, 2 * count, places), unstacked
    cdef Record found = Record(0, 0, 0, 0, 0, 0)
    cdef int i
    for i in range(count):
        found.first |= loose[i] * ((first >> i) & 1)
        found.second |= loose[i] * ((second >> i) & 1)
        unstacked = (~(first | second) >> i) & 1
        found.cells |= loose[i] * (cells & unstacked)
        cells >>= unstacked
    read[0] = found


cdef inline Finding read_stratum(
    Checker* self, const uint8_t* data, size_t size, size_t* used
) noexcept nogil:
    """Take the first stratum of some bytes in hand, and pay what it owes. `used` becomes its length."""
    cdef size_t head = self.layout.column_count + 8
    if size < head or not read_head(&self.layout, data, &self.stratum):
        return MALFORMED
    cdef CardSet[52] loose
    cdef CardSet cards = ALL_CARDS & ~(self.stratum.dealt | self.stratum.home)
    cdef int count = 0, places = self.layout.column_count + self.layout.cell_count
    while cards:
        loose[count] = just(lsb_index(cards))
        cards ^= loose[count]
        count += 1
    cdef uint64_t number, entries = bits_at(data + head - 4, 0, 32), width = (2 * count + places + 7) // 8
    if entries * width > size - head:
        return MALFORMED
    used[0], self.entry_count, self.chain_bits = head + entries * width, entries, msb_index(entries | 1) + 2
    if not enlarge(self, &self.entries, (entries + 1) * sizeof(Record)):
        return TOO_LARGE
    if not enlarge(self, &self.chains, <uint64_t>sizeof(uint32_t) << self.chain_bits):
        return TOO_LARGE
    memset(self.chains.data, 0, sizeof(uint32_t) << self.chain_bits)
    cdef Record* read
    cdef uint32_t* chain
    for number in range(1, entries + 1):
        read = record_at(&self.entries, number)
        read_entry(data + head + (number - 1) * width, loose, count, places, read)
        chain = entry_chain(self, read.first | read.second, read.cells)
        read.next, chain[0] = chain[0], number
    return pay_debts(self)


cdef inline Finding check_entries(Checker* self, uint64_t first, uint64_t last) noexcept nogil:
    """Check the successors of some entries of the stratum in hand."""
    cdef Positions held = self.stratum
    cdef Positions* result
    cdef const Record* read
    cdef Finding finding
    cdef uint64_t number
    cdef int i
    for number in range(first, last + 1):
        read = record_at(&self.entries, number)
        held.first, held.second, held.cells = read.first, read.second, read.cells
        for i in range(list_moves(&self.layout, &held, self.results)):
            result = &self.results[i]
            autoplay(&self.layout, result)
            if result.dealt != held.dealt or result.home != held.home:
                finding = owe(self, result)
                if finding != SOUND:
                    return finding
            elif not is_held(self, result.first, result.second, result.cells):
                return LEAVES_A_GAP
    return SOUND


cdef inline void free_checker(Checker* self) noexcept nogil:
    free(self.entries.data)
    free(self.chains.data)
    free(self.debts.data)
