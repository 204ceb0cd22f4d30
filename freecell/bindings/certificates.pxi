# BoardChecker: checks the records of a certificate that are about one board.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport SIZE_MAX, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from certificate.checker cimport SOUND, TOO_LARGE, Checker, Finding, check_entries, free_checker, owe_start
from certificate.checker cimport read_stratum
from certificate.entries cimport Layout, just, relate_cards


cdef enum:
    ENTRIES_BETWEEN_SIGNALS = 1 << 12

cdef tuple FINDING_NAMES = (None, "win", "gap", "malformed", "too large")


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
