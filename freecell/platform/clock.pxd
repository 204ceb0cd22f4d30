# A monotonic clock.

cdef extern from "platform/system.h":
    double now "fc_now"() noexcept nogil  # In seconds.
