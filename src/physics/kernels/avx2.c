#include "physics/kernels/avx_lanes.h"

KERNEL_INLINE row_vector row_vector_high(row_vector rows) { return _mm256_permute_ps(rows, 0xee); }

KERNEL_INLINE row_vector row_vector_join(row_vector low, row_vector high)
{
    return _mm256_blend_ps(low, high, 0xcc);
}

KERNEL_INLINE unsigned row_vector_beyond(row_vector rows, row_vector limit)
{
    return lanes_bits(_mm256_andnot_ps(lanes_all(-0.0f), rows) > limit);
}

KERNEL_INLINE void lanes_list(uint32_t *out, uint32_t base, unsigned bits)
{
    static const uint64_t lists[] = {BIT_LISTS_64(0), BIT_LISTS_64(64), BIT_LISTS_64(128),
                                     BIT_LISTS_64(192)};
    const __m256i numbers = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&lists[bits]));
    lanes_store_integers(out, (lane_integers)numbers + (int32_t)base);
}

#define KERNEL_SET avx2_kernels
#define KERNEL_SIMD CAROM_SIMD_AVX2
#include "physics/kernels/kernel_table.h"
