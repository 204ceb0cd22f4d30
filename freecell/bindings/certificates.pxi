# prove_lost, which writes the records of a certificate; and BoardChecker, which checks those of one board.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport SIZE_MAX, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from game.cards cimport NO_CARD
from game.rules cimport MAX_SPARES, Rules
from game.setup cimport Setup
from game.solution cimport make_room
from game.state cimport GameState, to_setup
from search.budget cimport SOLVED, STOPPED, UNSOLVABLE, Budget, Verdict, release, set_limit
from search.spare_placements cimport apply_placement, list_placements
from symbolic.layered cimport LayeredSearch
from symbolic.searches cimport CubeSearches, prove_in_layers
from certificate.checker cimport SOUND, TOO_LARGE, Checker, Finding, check_entries, free_checker, owe_start
from certificate.checker cimport read_stratum
from certificate.entries cimport Layout, just, relate_cards, take
from certificate.writer cimport StratumWriter, write_stratum


cdef enum:
    RECORD_BYTES = 1 << 16  # A record ends with the stratum that takes it past this.
    ENTRIES_BETWEEN_SIGNALS = 1 << 12

cdef tuple FINDING_NAMES = (None, "win", "gap", "malformed", "too large")


@cython.final
cdef class _RecordSink:
    cdef StratumWriter writer
    cdef Solver solver
    cdef object take

    cdef flush(self):
        if self.writer.size:
            self.take(b"S", (<char*>self.writer.buffer.data)[:self.writer.size])
            self.writer.size = 0


cdef bint stratum_finished(void* listener, const LayeredSearch* search, Budget* budget) noexcept nogil:
    cdef StratumWriter* writer = &(<_RecordSink>listener).writer
    if not write_stratum(writer, search, budget):
        return False
    if writer.size >= RECORD_BYTES:
        with gil:
            try:
                (<_RecordSink>listener).flush()
            except BaseException as error:
                (<_RecordSink>listener).solver.error = error
                return set_limit(budget, STOPPED)
    return True


cdef bytes board_record(Rules rules, const Setup* setup):
    columns = [bytes([setup.heights[i]]) + setup.columns[i][:setup.heights[i]] for i in range(rules.columns)]
    return b"".join(columns) + bytes(sorted([card for card in setup.cells[:rules.cells] if card != NO_CARD]))


def prove_lost(Solver solver not None, Board board not None, take):
    """Call `take(tag, payload)` with each board and strata record of a lost board's certificate.

    Return None, or the limit that ended the proof before it was whole.
    """
    cdef _RecordSink sink = _RecordSink()
    cdef GameState start = board.snapshot(), state
    cdef Setup setup
    cdef CubeSearches* searches = &solver.workspace.complete.cubes
    cdef Verdict verdict
    sink.solver, sink.take = solver, take
    solver.check_ready()
    solver.begin()
    if not make_room(&solver.solution, MAX_SPARES):
        raise MemoryError
    try:
        for i in range(list_placements(&start, solver.workspace.placements)):
            apply_placement(&start, &solver.workspace.placements[i], &state, &solver.solution)
            to_setup(&state, &setup)
            take(b"B", board_record(state.rules, &setup))
            with nogil:
                verdict = prove_in_layers(searches, &state, stratum_finished, <void*>sink, &solver.budget)
            solver.check(Decision(verdict, 0))
            if verdict == SOLVED:
                raise InputError("this board can be won, so it has no certificate")
            if verdict != UNSOLVABLE:
                return LIMIT_NAMES[<int>solver.budget.limit]
            sink.flush()
    finally:
        release(&sink.writer.buffer, &solver.budget)


@cython.final
cdef class BoardChecker:
    """Checks the strata for one board with no spares. Once a method has given a finding, it is of no use."""

    cdef Checker* checker
    cdef Finding finding
    cdef readonly uint64_t entries

    def __cinit__(self, list columns not None, bytes cells not None, tuple rules not None, max_memory):
        """Each column is the bytes of its cards. The rules are the five numbers of a certificate's head."""
        cards = b"".join(columns) + cells
        if len(columns) != rules[0] or not (0 < rules[0] <= 10 and len(cells) <= rules[1] <= 8):
            raise ValueError("the board does not fit the rules")
        if len(set(cards)) != len(cards) or max(cards, default=0) >= 52:
            raise ValueError("the board's cards are not those of one deck")
        self.checker = <Checker*>calloc(1, sizeof(Checker))
        if self.checker == NULL:
            raise MemoryError
        cdef Layout* layout = &self.checker.layout
        layout.column_count, layout.cell_count = rules[:2]
        layout.by_suit, layout.kings_only, layout.unlimited_runs = rules[2:]
        for i, column in enumerate(columns):
            layout.heights[i] = len(column)
            for height, card in enumerate(column):
                layout.columns[i][height] = card
        relate_cards(layout)
        self.checker.memory_left = min(max_memory, SIZE_MAX)
        self.finding = owe_start(self.checker, sum([just(card) for card in cells]))

    def __dealloc__(self):
        if self.checker != NULL:
            free_checker(self.checker)
        free(self.checker)

    def check(self, bytes strata not None):
        """Check a record of strata. Return None, or the name of what is wrong."""
        cdef const uint8_t* data = strata
        cdef size_t used = 0, left = len(strata)
        cdef uint64_t done, last
        while left and self.finding == SOUND:
            self.finding = read_stratum(self.checker, data, left, &used)
            data, left, done = data + used, left - used, 0
            while self.finding == SOUND and done < self.checker.entry_count:
                last = min(done + ENTRIES_BETWEEN_SIGNALS, self.checker.entry_count)
                self.finding = TOO_LARGE  # If a signal ends the call, these entries are not taken as checked.
                PyErr_CheckSignals()
                with nogil:
                    self.finding = check_entries(self.checker, done + 1, last)
                done = last
            self.entries += done
        return FINDING_NAMES[<int>self.finding]

    def finish(self):
        """After the last record: None if the board is proved lost, or else the name of what is wrong."""
        return FINDING_NAMES[<int>self.finding] or ("gap" if self.checker.debts_owed else None)
