/* Four lanes on any x86-64. */
#ifndef PHYSICS_SIMD_SSE2_H
#define PHYSICS_SIMD_SSE2_H

#define LANES 4
#include "physics/simd/lanes.h"

#include <emmintrin.h>

KERNEL_INLINE lanes lanes_min(lanes a, lanes b) { return _mm_min_ps(a, b); }
KERNEL_INLINE lanes lanes_max(lanes a, lanes b) { return _mm_max_ps(a, b); }
KERNEL_INLINE lanes lanes_sqrt(lanes values) { return _mm_sqrt_ps(values); }
KERNEL_INLINE unsigned lanes_bits(lane_mask mask) { return (unsigned)_mm_movemask_ps((lanes)mask); }

KERNEL_INLINE lanes lanes_select(lane_mask where, lanes then, lanes otherwise)
{
    return (lanes)((where & (lane_mask)then) | (~where & (lane_mask)otherwise));
}

KERNEL_INLINE lanes row_in(const void *rows, uint32_t offset)
{
    return _mm_load_ps((const void *)((const char *)rows + offset));
}

KERNEL_INLINE row_lanes transposed(lanes a, lanes b, lanes c, lanes d)
{
    _MM_TRANSPOSE4_PS(a, b, c, d);
    return (row_lanes){a, b, c, d};
}

KERNEL_INLINE row_lanes rows_gather(const void *rows, const uint32_t *offsets)
{
    return transposed(row_in(rows, offsets[0]), row_in(rows, offsets[1]), row_in(rows, offsets[2]),
                      row_in(rows, offsets[3]));
}

KERNEL_INLINE row_lanes rows_difference(const void *rows, const uint32_t *first,
                                        const uint32_t *second)
{
    return transposed(row_in(rows, second[0]) - row_in(rows, first[0]),
                      row_in(rows, second[1]) - row_in(rows, first[1]),
                      row_in(rows, second[2]) - row_in(rows, first[2]),
                      row_in(rows, second[3]) - row_in(rows, first[3]));
}

KERNEL_INLINE void rows_scatter(float *members, const uint32_t *offsets, lanes a, lanes b)
{
    const lanes halves[] = {_mm_unpacklo_ps(a, b), _mm_unpackhi_ps(a, b)};
    const uint32_t at[] = {offsets[0], offsets[1], offsets[2], offsets[3]};
    for (int k = 0; k < 2; k++) {
        _mm_storel_pi((void *)((char *)members + at[2 * k]), halves[k]);
        _mm_storeh_pi((void *)((char *)members + at[2 * k + 1]), halves[k]);
    }
}

KERNEL_INLINE row_vector row_vector_low(row_vector rows) { return _mm_movelh_ps(rows, rows); }

KERNEL_INLINE row_vector row_vector_high(row_vector rows) { return _mm_movehl_ps(rows, rows); }

KERNEL_INLINE row_vector row_vector_swap(row_vector rows)
{
    return _mm_shuffle_ps(rows, rows, 0xb1);
}

KERNEL_INLINE row_vector row_vector_join(row_vector low, row_vector high)
{
    return _mm_shuffle_ps(low, high, _MM_SHUFFLE(3, 2, 1, 0));
}

KERNEL_INLINE void lanes_list(uint32_t *out, uint32_t base, unsigned bits)
{
    static const uint64_t lists[] = {BIT_LISTS_16(0)};
    const __m128i zero = _mm_setzero_si128(), bytes = _mm_loadl_epi64((const void *)&lists[bits]);
    const __m128i numbers = _mm_unpacklo_epi16(_mm_unpacklo_epi8(bytes, zero), zero);
    lanes_store_integers(out, (lane_integers)numbers + (int32_t)base);
}

KERNEL_INLINE lane_integers lanes_running_sum(lane_integers values)
{
    values += (lane_integers)_mm_slli_si128((__m128i)values, 4);
    return values + (lane_integers)_mm_slli_si128((__m128i)values, 8);
}

KERNEL_INLINE lane_integers lanes_last(lane_integers values)
{
    return (lane_integers)_mm_shuffle_epi32((__m128i)values, 0xff);
}

#endif
