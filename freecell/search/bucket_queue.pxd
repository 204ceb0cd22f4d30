# A bucket queue (Dial, 1969): one stack for each small integer cost, and a bitmap of the stacks in use.
# The items are numbers, and their owner keeps each one's link to the next in its stack.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset
from platform.assertions cimport check
from platform.bits cimport lsb_index


cdef enum:
    BUCKETS = 4096
    NO_ITEM = 0

cdef struct BucketQueue:
    uint64_t summary        # A bit for each word of `used` that is not 0.
    uint64_t used[64]
    uint32_t tops[BUCKETS]  # Valid only where used, so clearing need not touch it.
    int origin              # The cost of bucket 0.


cdef inline void clear_queue(BucketQueue* queue, int lowest_cost) noexcept nogil:
    """Empty the queue. It will tell BUCKETS costs apart; any beyond them share the first or last bucket."""
    queue.summary, queue.origin = 0, lowest_cost
    memset(queue.used, 0, sizeof(queue.used))


cdef inline bint is_empty(const BucketQueue* queue) noexcept nogil:
    return not queue.summary


cdef inline int bucket_for(const BucketQueue* queue, int cost) noexcept nogil:
    return min(max(cost - queue.origin, 0), BUCKETS - 1)


cdef inline uint32_t push(BucketQueue* queue, int cost, uint32_t item) noexcept nogil:
    """Add an item, and return the link to keep with it."""
    cdef int bucket = bucket_for(queue, cost)
    cdef uint64_t word = queue.used[bucket >> 6]
    cdef uint32_t in_use = (word >> (bucket & 63)) & 1
    cdef uint32_t link = queue.tops[bucket] & -in_use  # NO_ITEM if not, with no branch.
    queue.tops[bucket] = item
    queue.used[bucket >> 6] = word | (<uint64_t>1 << (bucket & 63))
    queue.summary |= <uint64_t>1 << (bucket >> 6)
    return link


cdef inline int cheapest(const BucketQueue* queue) noexcept nogil:
    """The first bucket in use. The queue must not be empty."""
    check(not is_empty(queue))
    cdef int word = lsb_index(queue.summary)
    return 64 * word + lsb_index(queue.used[word])


cdef inline void pop(BucketQueue* queue, int bucket, uint32_t link) noexcept nogil:
    """Remove the top item of a bucket, given that item's link."""
    queue.tops[bucket] = link
    queue.used[bucket >> 6] ^= <uint64_t>(link == NO_ITEM) << (bucket & 63)
    queue.summary ^= <uint64_t>(queue.used[bucket >> 6] == 0) << (bucket >> 6)
