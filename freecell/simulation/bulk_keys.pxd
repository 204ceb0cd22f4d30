# `compact_key` for many games at once.
#
# A column's key is a chain through its runs, whose length no processor can predict. So the changed columns
# of a block of games all go down one run together, in loops that the compiler can turn into vector code.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset
from platform.bits cimport lsb_index
from platform.memory cimport prefetch
from platform.threads cimport Share
from game.cards cimport card_bit
from game.hashing cimport avalanche, chain_key
from game.position cimport BASES, Column, base_of, run_on
from game.rules cimport MAX_COLUMNS, Rules
from simulation.compact_state cimport BUILT, COLUMN_PLACES, CompactState, summed_key, uncovered_by
from simulation.episode cimport CACHE_LINE, Episode
from simulation.games cimport Games


cdef enum:
    KEY_BLOCK = 32  # Of games.
    LANES = 8       # The loops that hash take this many chains at a time, past the last if need be.
    MAX_CHAINS = KEY_BLOCK * MAX_COLUMNS + LANES

# The `avalanche` of each buried run of one card, by that card's base and the base under it.
cdef struct RunHashes:
    uint64_t of[BASES][64]

cdef struct KeyArguments:
    const RunHashes* hashes
    uint64_t* keys

# For each changed column, a key that has taken in the runs above a base.
cdef struct Chains:
    uint64_t keys[MAX_CHAINS]
    uint64_t run_hashes[MAX_CHAINS]  # Of the next run; 0, which no run hashes to, for the table.
    CompactState* states[MAX_CHAINS]
    uint8_t columns[MAX_CHAINS]
    uint8_t bases[MAX_CHAINS]


cdef inline void fill_run_hashes(RunHashes* hashes) noexcept nogil:
    cdef int base, link
    for base in range(BASES):
        for link in range(BASES):
            hashes.of[base][link] = avalanche(run_on(card_bit(base) >> 1, link))


cdef inline Py_ssize_t list_chains(Chains* chains, Episode* episodes, Py_ssize_t games) noexcept nogil:
    cdef uint32_t stale
    cdef Py_ssize_t i, count = 0
    for i in range(games):
        stale, episodes[i].state.stale = episodes[i].state.stale, 0
        # A move changes one or two columns, so they are taken two at a time.
        while stale:
            for _ in range(2):
                chains.states[count] = &episodes[i].state
                chains.columns[count] = lsb_index(stale | 1U << MAX_COLUMNS)
                count += (stale + <int>COLUMN_PLACES) >> MAX_COLUMNS  # 1 if any is left.
                stale &= stale - 1
    for i in range(count):
        chains.keys[i] = chains.states[i].position.columns[chains.columns[i]]
        chains.bases[i] = base_of(chains.keys[i])
    return count


cdef inline void avalanche_chains(Chains* chains, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t group, lane
    for group in range((count + LANES - 1) // LANES):
        for lane in range(LANES):
            chains.keys[group * LANES + lane] = avalanche(chains.keys[group * LANES + lane])


cdef inline bint deepen_chains(const RunHashes* hashes, Chains* chains, Py_ssize_t count) noexcept nogil:
    """Take one more run into each key. Return whether any chain goes on."""
    cdef Column run
    cdef uint64_t key, deeper, run_hash
    cdef size_t base, link, going = 0
    cdef Py_ssize_t i, group, lane
    for i in range(count):
        base = chains.bases[i]
        link = chains.states[i].links[base]
        if link & BUILT:
            run = uncovered_by(chains.states[i], base)
            link, run_hash = base_of(run), avalanche(run)
        else:
            run_hash = hashes.of[base][link]
        chains.run_hashes[i], chains.bases[i] = run_hash, link
        going |= link
    for group in range((count + LANES - 1) // LANES):
        for lane in range(LANES):
            key, run_hash = chains.keys[group * LANES + lane], chains.run_hashes[group * LANES + lane]
            deeper = chain_key(key, run_hash)
            chains.keys[group * LANES + lane] = deeper if run_hash else key
    return going != 0


cdef inline void prefetch_hashed(const CompactState* state) noexcept nogil:
    """Fetch the cache lines that a key needs: those from the position on."""
    cdef size_t line
    for line in range(sizeof(state.seen) // CACHE_LINE, (sizeof(CompactState) - 1) // CACHE_LINE + 1):
        prefetch(<const char*>state + line * CACHE_LINE)


cdef inline bint hash_games(Share* share) noexcept nogil:
    cdef Games* games = <Games*>share.data
    cdef const KeyArguments* given = <KeyArguments*>share.arguments
    cdef Rules rules = games.config.rules
    cdef Chains chains
    cdef Py_ssize_t i, count, first, last = share.first
    memset(&chains, 0, sizeof(Chains))
    while last < share.last:
        first, last = last, min(last + KEY_BLOCK, share.last)
        count = list_chains(&chains, games.episodes + first, last - first)
        avalanche_chains(&chains, count)
        while deepen_chains(given.hashes, &chains, count):
            pass
        avalanche_chains(&chains, count)
        for i in range(count):
            chains.states[i].column_keys[chains.columns[i]] = chains.keys[i]
        for i in range(first, last):
            prefetch_hashed(&games.episodes[min(i + KEY_BLOCK, share.last - 1)].state)
            given.keys[i] = summed_key(rules, &games.episodes[i].state)
    return True
