# Makes the certificate of a lost game, and checks each stratum as it comes.
# docs/certificates.md has the format.

from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memmove
from platform.bits cimport lsb_index
from game.cards cimport DECK_SIZE, NO_CARD, Cards, card_bit
from game.rules cimport MAX_CELLS, MAX_COLUMNS, MAX_SPARES, Rules
from game.setup cimport Setup
from game.state cimport GameState, load_setup
from search.budget cimport MEMORY, STOPPED, UNSOLVABLE, Budget, poll, release, set_limit
from symbolic.layered cimport LayeredSearch
from symbolic.searches cimport CubeSearches, prove_in_layers
from certificate.checker cimport SOUND, TOO_LARGE, Checker, Finding, check_entries, free_checker, owe_start
from certificate.checker cimport read_stratum
from certificate.entries cimport relate_cards
from certificate.writer cimport StratumWriter, write_stratum
from engine.problem cimport CERTIFICATE_FAILED, Limits, Problem, Result, start_budget


cdef enum:
    RECORD_BYTES = 1 << 16  # A record ends with the stratum that takes it past this.
    ENTRIES_BETWEEN_POLLS = 1 << 12

# Takes the bytes of a certificate, in order. By returning False it stops the work.
cdef struct Sink:
    bint (*write)(void* caller, const uint8_t* data, size_t size) noexcept nogil
    void* caller

cdef struct Certifier:
    StratumWriter writer
    Checker* checker
    Sink sink
    Budget budget


cdef inline bint emit(Certifier* self, const uint8_t* data, size_t size) noexcept nogil:
    if self.sink.write == NULL or self.sink.write(self.sink.caller, data, size):
        return True
    return set_limit(&self.budget, STOPPED)


cdef inline bint emit_record(Certifier* self, char tag, const uint8_t* data, uint32_t size) noexcept nogil:
    cdef uint8_t[5] frame = [tag, size & 255, (size >> 8) & 255, (size >> 16) & 255, size >> 24]
    return emit(self, frame, 5) and emit(self, data, size)


cdef inline bint emit_head(Certifier* self, Rules rules) noexcept nogil:
    cdef const char* signature = "freecell certificate 1\n"
    cdef uint8_t[5] head = [rules.columns, rules.cells, rules.by_suit, rules.kings_only, rules.unlimited_runs]
    return emit(self, <const uint8_t*>signature, 23) and emit(self, head, 5)


cdef inline Cards cards_in_cells(const Setup* setup) noexcept nogil:
    cdef Cards cards = 0
    cdef int cell
    for cell in range(MAX_CELLS):
        if setup.cells[cell] != NO_CARD:
            cards |= card_bit(setup.cells[cell])
    return cards


cdef inline bint emit_board(Certifier* self, Rules rules, const Setup* setup) noexcept nogil:
    cdef uint8_t[MAX_COLUMNS + DECK_SIZE] record
    cdef Cards parked = cards_in_cells(setup)
    cdef int column, size = 0
    for column in range(rules.columns):
        record[size] = setup.heights[column]
        memcpy(&record[size + 1], setup.columns[column], setup.heights[column])
        size += 1 + setup.heights[column]
    while parked:
        record[size] = lsb_index(parked)
        parked &= parked - 1
        size += 1
    return emit_record(self, c"B", record, size)


cdef inline bint emit_strata(Certifier* self) noexcept nogil:
    cdef size_t size = self.writer.size
    self.writer.size = 0
    return size == 0 or emit_record(self, c"S", <const uint8_t*>self.writer.buffer.data, size)


cdef inline bint passes(Certifier* self, Finding finding) noexcept nogil:
    if finding == TOO_LARGE:
        set_limit(&self.budget, MEMORY)
    return finding == SOUND


cdef inline bint take_stratum(void* listener, const LayeredSearch* search, Budget* budget) noexcept nogil:
    """Write a finished stratum, and check it from those bytes."""
    cdef Certifier* self = <Certifier*>listener
    cdef size_t used = 0, start = self.writer.size
    cdef uint32_t last, done = 0
    if not write_stratum(&self.writer, search, budget):
        return False
    cdef const uint8_t* data = <const uint8_t*>self.writer.buffer.data + start
    if not passes(self, read_stratum(self.checker, data, self.writer.size - start, &used)):
        return False
    while done < self.checker.entry_count:
        if done and not poll(budget):
            return False
        last = min(done + ENTRIES_BETWEEN_POLLS, self.checker.entry_count)
        if not passes(self, check_entries(self.checker, done + 1, last)):
            return False
        done = last
    return self.writer.size < RECORD_BYTES or emit_strata(self)


cdef inline Finding start_checker(Checker* checker, Rules rules, const Setup* setup) noexcept nogil:
    cdef int column, height
    checker.layout.column_count, checker.layout.cell_count = rules.columns, rules.cells
    checker.layout.by_suit, checker.layout.kings_only = rules.by_suit, rules.kings_only
    checker.layout.unlimited_runs = rules.unlimited_runs
    for column in range(rules.columns):
        checker.layout.heights[column] = setup.heights[column]
        for height in range(setup.heights[column]):
            checker.layout.columns[column][height] = setup.columns[column][height]
    relate_cards(&checker.layout)
    return owe_start(checker, cards_in_cells(setup))


cdef inline bint certify_board(
    Certifier* self, CubeSearches* searches, Rules rules, const Setup* setup
) noexcept nogil:
    """Return whether a board with no spares is proved lost."""
    cdef GameState start
    self.checker = <Checker*>calloc(1, sizeof(Checker))
    if self.checker == NULL:
        return set_limit(&self.budget, MEMORY)
    self.checker.memory_left = self.budget.max_memory
    load_setup(&start, rules, setup)
    cdef bint proved = (
        passes(self, start_checker(self.checker, rules, setup))
        and emit_board(self, rules, setup)
        and prove_in_layers(searches, &start, take_stratum, self, &self.budget) == UNSOLVABLE
        and self.checker.debts_owed == 0
        and emit_strata(self)
    )
    free_checker(self.checker)
    free(self.checker)
    return proved


cdef inline bint certify_placements(
    Certifier* self, CubeSearches* searches, Rules rules, const Setup* setup, const Setup* dealt, int spare
) noexcept nogil:
    """Certify every way to lay the spares from this one on: in each column, anywhere above its dealt cards.

    This is apart from the searches' own list of placements, so that a gap in that cannot hide here too.
    """
    cdef Setup laid
    cdef int column, height, above
    if spare == MAX_SPARES:
        return certify_board(self, searches, rules, setup)
    if setup.spares[spare] == NO_CARD:
        return certify_placements(self, searches, rules, setup, dealt, spare + 1)
    for column in range(rules.columns):
        for height in range(dealt.heights[column], setup.heights[column] + 1):
            laid, above = setup[0], setup.heights[column] - height
            memmove(&laid.columns[column][height + 1], &laid.columns[column][height], above)
            laid.columns[column][height], laid.spares[spare] = setup.spares[spare], NO_CARD
            laid.heights[column] += 1
            if not certify_placements(self, searches, rules, &laid, dealt, spare + 1):
                return False
    return True


cdef inline void certify_loss(
    CubeSearches* searches, const Problem* problem, const Limits* limits, Sink sink, Result* result
) noexcept nogil:
    """It has limits of its own, and gives half of their memory to the checker."""
    cdef Certifier self
    cdef const char* nothing = ""
    self.writer.buffer.data, self.writer.buffer.size, self.writer.buffer.capacity = NULL, 0, 0
    self.writer.size, self.sink, self.budget = 0, sink, start_budget(limits)
    self.budget.max_memory //= 2
    result.certified = (
        emit_head(&self, problem.rules)
        and certify_placements(&self, searches, problem.rules, &problem.setup, &problem.setup, 0)
        and emit_record(&self, c"E", <const uint8_t*>nothing, 0)
    )
    release(&self.writer.buffer, &self.budget)
    result.limit = self.budget.limit
    if not result.certified and not result.limit:
        result.bug = CERTIFICATE_FAILED
