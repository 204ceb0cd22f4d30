# From the bits of a word to bytes, as an array of booleans holds them, and back.

from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t


cdef extern from *:
    """
    #include <stdint.h>
    #include <string.h>

    #if defined(__AVX2__)
    #include <immintrin.h>
    static inline void fc_spread_bits(uint32_t bits, uint8_t *bytes) {
        const __m256i own_byte = _mm256_setr_epi64x(
            0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
        const __m256i own_bit = _mm256_set1_epi64x((int64_t) UINT64_C(0x8040201008040201));
        __m256i lanes = _mm256_and_si256(_mm256_shuffle_epi8(_mm256_set1_epi32(bits), own_byte), own_bit);
        _mm256_storeu_si256((__m256i *) bytes, _mm256_min_epu8(lanes, _mm256_set1_epi8(1)));
    }
    static inline uint64_t fc_lanes_below(const int8_t *lanes, int limit) {
        const __m256i limits = _mm256_set1_epi8((char) limit), *halves = (const __m256i *) lanes;
        uint32_t low = _mm256_movemask_epi8(_mm256_cmpgt_epi8(limits, _mm256_loadu_si256(halves)));
        uint32_t high = _mm256_movemask_epi8(_mm256_cmpgt_epi8(limits, _mm256_loadu_si256(halves + 1)));
        return (uint64_t) high << 32 | low;
    }
    #elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
    #include <arm_neon.h>
    #define FC_OWN_BIT vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201)))
    static inline void fc_spread_bits(uint32_t bits, uint8_t *bytes) {
        int i;
        for (i = 0; i < 32; i += 16) {
            uint8x16_t lanes = vcombine_u8(vdup_n_u8(bits >> i & 255), vdup_n_u8(bits >> (i + 8) & 255));
            vst1q_u8(bytes + i, vminq_u8(vandq_u8(lanes, FC_OWN_BIT), vdupq_n_u8(1)));
        }
    }
    static inline uint64_t fc_lanes_below(const int8_t *lanes, int limit) {
        uint8x16_t bits[4], sums;
        int i;
        for (i = 0; i < 4; i++)
            bits[i] = vandq_u8(vcltq_s8(vld1q_s8(lanes + 16 * i), vdupq_n_s8((int8_t) limit)), FC_OWN_BIT);
        sums = vpaddq_u8(vpaddq_u8(bits[0], bits[1]), vpaddq_u8(bits[2], bits[3]));
        return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
    }
    #else
    #define FC_BITS1(n) {(n) & 1, (n) >> 1 & 1, (n) >> 2 & 1, (n) >> 3 & 1, \\
                         (n) >> 4 & 1, (n) >> 5 & 1, (n) >> 6 & 1, (n) >> 7}
    #define FC_BITS4(n) FC_BITS1(n), FC_BITS1(n + 1), FC_BITS1(n + 2), FC_BITS1(n + 3)
    #define FC_BITS16(n) FC_BITS4(n), FC_BITS4(n + 4), FC_BITS4(n + 8), FC_BITS4(n + 12)
    #define FC_BITS64(n) FC_BITS16(n), FC_BITS16(n + 16), FC_BITS16(n + 32), FC_BITS16(n + 48)
    static inline void fc_spread_bits(uint32_t bits, uint8_t *bytes) {
        static const uint8_t spread[256][8] = {FC_BITS64(0), FC_BITS64(64), FC_BITS64(128), FC_BITS64(192)};
        int i;
        for (i = 0; i < 4; i++) memcpy(bytes + 8 * i, spread[bits >> 8 * i & 255], 8);
    }
    static inline uint64_t fc_lanes_below(const int8_t *lanes, int limit) {
        const uint16_t one = 1;
        const uint64_t ones = UINT64_C(0x0101010101010101);
        /* Multiplying by it gathers a bit from each of eight bytes, in their order in memory. */
        const uint64_t gather =
            *(const uint8_t *) &one ? UINT64_C(0x0102040810204080) : UINT64_C(0x8040201008040201);
        uint64_t word, bits = 0;
        int i;
        for (i = 0; i < 8; i++) {
            memcpy(&word, lanes + 8 * i, 8);
            bits |= ((ones * (127 + limit) - word) >> 7 & ones) * gather >> 56 << 8 * i;
        }
        return bits;
    }
    #endif
    """
    void spread_bits "fc_spread_bits"(uint32_t bits, uint8_t* bytes) noexcept nogil  # Writes 32 bytes.
    # A bit for each of 64 bytes that is less than the limit. All are from 0 to 127.
    uint64_t lanes_below "fc_lanes_below"(const int8_t* lanes, int limit) noexcept nogil
