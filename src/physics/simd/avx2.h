/* Eight lanes on x86-64. */
#ifndef PHYSICS_SIMD_AVX2_H
#define PHYSICS_SIMD_AVX2_H

#define LANES 8
#include "physics/simd/lanes.h"

#include <immintrin.h>

KERNEL_INLINE lanes lanes_min(lanes a, lanes b) { return _mm256_min_ps(a, b); }
KERNEL_INLINE lanes lanes_max(lanes a, lanes b) { return _mm256_max_ps(a, b); }
KERNEL_INLINE lanes lanes_sqrt(lanes values) { return _mm256_sqrt_ps(values); }

KERNEL_INLINE unsigned lanes_bits(lane_mask mask)
{
    return (unsigned)_mm256_movemask_ps((lanes)mask);
}

KERNEL_INLINE lanes lanes_select(lane_mask where, lanes then, lanes otherwise)
{
    return _mm256_blendv_ps(otherwise, then, (lanes)where);
}

/* The rows of lanes k and k + 4. Plain loads and a transpose beat the gather instruction. */
KERNEL_INLINE lanes two_rows(const void *rows, const uint32_t *offsets, int k)
{
    return _mm256_set_m128(_mm_load_ps((const void *)((const char *)rows + offsets[k + 4])),
                           _mm_load_ps((const void *)((const char *)rows + offsets[k])));
}

KERNEL_INLINE row_lanes transposed(lanes a, lanes b, lanes c, lanes d)
{
    const lanes low_ab = _mm256_unpacklo_ps(a, b), low_cd = _mm256_unpacklo_ps(c, d);
    const lanes high_ab = _mm256_unpackhi_ps(a, b), high_cd = _mm256_unpackhi_ps(c, d);
    return (row_lanes){
        _mm256_shuffle_ps(low_ab, low_cd, 0x44), _mm256_shuffle_ps(low_ab, low_cd, 0xee),
        _mm256_shuffle_ps(high_ab, high_cd, 0x44), _mm256_shuffle_ps(high_ab, high_cd, 0xee)};
}

KERNEL_INLINE row_lanes rows_gather(const void *rows, const uint32_t *offsets)
{
    return transposed(two_rows(rows, offsets, 0), two_rows(rows, offsets, 1),
                      two_rows(rows, offsets, 2), two_rows(rows, offsets, 3));
}

KERNEL_INLINE row_lanes rows_difference(const void *rows, const uint32_t *first,
                                        const uint32_t *second)
{
    return transposed(two_rows(rows, second, 0) - two_rows(rows, first, 0),
                      two_rows(rows, second, 1) - two_rows(rows, first, 1),
                      two_rows(rows, second, 2) - two_rows(rows, first, 2),
                      two_rows(rows, second, 3) - two_rows(rows, first, 3));
}

KERNEL_INLINE void store_two(char *members, const uint32_t *offsets, __m128 pairs)
{
    const uint32_t first = offsets[0], second = offsets[1];
    _mm_storel_pi((void *)(members + first), pairs);
    _mm_storeh_pi((void *)(members + second), pairs);
}

KERNEL_INLINE void rows_scatter(float *members, const uint32_t *offsets, lanes a, lanes b)
{
    const lanes low = _mm256_unpacklo_ps(a, b), high = _mm256_unpackhi_ps(a, b);
    store_two((char *)members, offsets, _mm256_castps256_ps128(low));
    store_two((char *)members, offsets + 2, _mm256_castps256_ps128(high));
    store_two((char *)members, offsets + 4, _mm256_extractf128_ps(low, 1));
    store_two((char *)members, offsets + 6, _mm256_extractf128_ps(high, 1));
}

KERNEL_INLINE lane_integers lanes_running_sum(lane_integers values)
{
    values += (lane_integers)_mm256_slli_si256((__m256i)values, 4);
    values += (lane_integers)_mm256_slli_si256((__m256i)values, 8);
    const __m256i lower_half_up = _mm256_permute2x128_si256((__m256i)values, (__m256i)values, 8);
    return values + (lane_integers)_mm256_shuffle_epi32(lower_half_up, 0xff);
}

KERNEL_INLINE lane_integers lanes_last(lane_integers values)
{
    return (lane_integers)_mm256_permutevar8x32_epi32((__m256i)values, _mm256_set1_epi32(7));
}

KERNEL_INLINE row_vector row_vector_low(row_vector rows) { return _mm256_permute_ps(rows, 0x44); }

KERNEL_INLINE row_vector row_vector_high(row_vector rows) { return _mm256_permute_ps(rows, 0xee); }

KERNEL_INLINE row_vector row_vector_swap(row_vector rows) { return _mm256_permute_ps(rows, 0xb1); }

KERNEL_INLINE row_vector row_vector_join(row_vector low, row_vector high)
{
    return _mm256_blend_ps(low, high, 0xcc);
}

KERNEL_INLINE void lanes_list(uint32_t *out, uint32_t base, unsigned bits)
{
    static const uint64_t lists[] = {BIT_LISTS_64(0), BIT_LISTS_64(64), BIT_LISTS_64(128),
                                     BIT_LISTS_64(192)};
    const __m256i numbers = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&lists[bits]));
    lanes_store_integers(out, (lane_integers)numbers + (int32_t)base);
}

#endif
