# The few vector operations of the greedy search. Each has a portable twin that gives the same results, and
# whose loops of fixed length a compiler turns into the vector code of its own processor.

from libc.stdint cimport int8_t, int32_t, uint8_t, uint64_t


cdef extern from *:
    """
    #include <stdint.h>
    #include <string.h>

    #if defined(__GNUC__)
    #define FC_UNROLL _Pragma("GCC unroll 16")
    #else
    #define FC_UNROLL
    #endif

    #if defined(__AVX2__)
    #include <immintrin.h>
    #define FC_LOAD(address) _mm256_loadu_si256((const __m256i *) (address))
    #define FC_FOLD(op, all, four) ( \\
        four = op(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1)), \\
        four = op(four, _mm_shuffle_epi32(four, 0x4E)), \\
        _mm_cvtsi128_si32(op(four, _mm_shuffle_epi32(four, 0xB1))))

    static inline void fc_add_rows(
        const int8_t *first, const int8_t *table, const size_t *rows, int count, int8_t *sum
    ) {
        __m256i lanes = FC_LOAD(first);
        FC_UNROLL for (int i = 0; i < count; i++)
            lanes = _mm256_add_epi8(lanes, FC_LOAD(table + 32 * rows[i]));
        _mm256_storeu_si256((__m256i *) sum, lanes);
    }
    static inline int32_t fc_rectified_balance(const int8_t *lanes) {
        const __m256i zero = _mm256_setzero_si256();
        __m256i sums = _mm256_sad_epu8(_mm256_max_epi8(FC_LOAD(lanes), zero), zero);
        __m128i two = _mm_sub_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
        return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_unpackhi_epi64(two, two)));
    }
    static inline int32_t fc_least(const int32_t *values, int blocks) {
        __m256i least = _mm256_set1_epi32(INT32_MAX);
        __m128i four;
        for (; blocks; blocks--, values += 32)
            least = _mm256_min_epi32(least, _mm256_min_epi32(
                _mm256_min_epi32(FC_LOAD(values), FC_LOAD(values + 8)),
                _mm256_min_epi32(FC_LOAD(values + 16), FC_LOAD(values + 24))));
        return FC_FOLD(_mm_min_epi32, least, four);
    }
    static inline __m256i fc_append_bit(__m256i bytes, __m256i plane, int64_t first_byte) {
        const int64_t ones = 0x0101010101010101, first = first_byte * ones;
        const __m256i own_byte = _mm256_setr_epi64x(first, first + ones, first + 2 * ones, first + 3 * ones);
        const __m256i own_bit = _mm256_set1_epi64x((int64_t) UINT64_C(0x8040201008040201));
        __m256i bits = _mm256_and_si256(_mm256_shuffle_epi8(plane, own_byte), own_bit);
        return _mm256_sub_epi8(_mm256_add_epi8(bytes, bytes), _mm256_cmpeq_epi8(bits, own_bit));
    }
    static inline void fc_transpose_planes(const uint64_t *planes, int count, uint8_t *bytes) {
        __m256i low = _mm256_setzero_si256(), high = low;
        FC_UNROLL for (int i = count - 1; i >= 0; i--) {
            low = fc_append_bit(low, _mm256_set1_epi64x((int64_t) planes[i]), 0);
            high = fc_append_bit(high, _mm256_set1_epi64x((int64_t) planes[i]), 4);
        }
        _mm256_storeu_si256((__m256i *) bytes, low);
        _mm256_storeu_si256((__m256i *) bytes + 1, high);
    }
    #else
    static inline void fc_add_rows(
        const int8_t *first, const int8_t *table, const size_t *rows, int count, int8_t *sum
    ) {
        uint8_t lanes[32];
        memcpy(lanes, first, sizeof lanes);
        FC_UNROLL for (int i = 0; i < count; i++)
            for (int lane = 0; lane < 32; lane++) lanes[lane] += (uint8_t) table[32 * rows[i] + lane];
        memcpy(sum, lanes, sizeof lanes);
    }
    static inline int32_t fc_rectified_balance(const int8_t *lanes) {
        int16_t sum = 0;
        for (int i = 0; i < 16; i++) {
            int8_t raising = lanes[i] > 0 ? lanes[i] : 0, lowering = lanes[16 + i] > 0 ? lanes[16 + i] : 0;
            sum += (int8_t) (raising - lowering);
        }
        return sum;
    }
    static inline int32_t fc_least(const int32_t *values, int blocks) {
        int32_t least = INT32_MAX;
        for (int i = 0; i < 32 * blocks; i++) least = values[i] < least ? values[i] : least;
        return least;
    }
    static inline void fc_transpose_planes(const uint64_t *planes, int count, uint8_t *bytes) {
        FC_UNROLL for (int byte = 0; byte < 8; byte++) {
            uint64_t square = 0, swap; /* Eight bits by eight, which three swaps transpose. */
            FC_UNROLL for (int i = 0; i < count; i++) square |= (planes[i] >> 8 * byte & 255) << 8 * i;
            swap = (square ^ square >> 7) & UINT64_C(0x00AA00AA00AA00AA), square ^= swap ^ swap << 7;
            swap = (square ^ square >> 14) & UINT64_C(0x0000CCCC0000CCCC), square ^= swap ^ swap << 14;
            swap = (square ^ square >> 28) & UINT64_C(0x00000000F0F0F0F0), square ^= swap ^ swap << 28;
            FC_UNROLL for (int i = 0; i < 8; i++) bytes[8 * byte + i] = (uint8_t) (square >> 8 * i);
        }
    }
    #endif
    """
    # `first` plus some rows of a table. Each has LANES numbers, and their sums wrap round.
    void add_rows "fc_add_rows"(
        const int8_t* first, const int8_t* table, const size_t* rows, int count, int8_t* sum
    ) noexcept nogil
    # Of LANES numbers, the sum of the positive ones in the first half, less that in the second half.
    int32_t rectified_balance "fc_rectified_balance"(const int8_t* lanes) noexcept nogil
    # The least of some blocks of SCAN_BLOCK values.
    int32_t least "fc_least"(const int32_t* values, int blocks) noexcept nogil
    # Write 64 bytes, such that bit i of byte j is bit j of plane i. There are at most eight planes.
    void transpose_planes "fc_transpose_planes"(
        const uint64_t* planes, int count, uint8_t* bytes
    ) noexcept nogil

cdef enum:
    LANES = 32
    SCAN_BLOCK = 32
