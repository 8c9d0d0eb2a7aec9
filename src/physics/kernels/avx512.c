/* Whole rows take the full 512 bits. All else stays at eight lanes, with twice the registers:
 * sixteen win nothing where rows are gathered or divided, and leave more lanes of a colour idle. */
#define ROWS_PER_VECTOR 4
#include "physics/kernels/avx_lanes.h"

KERNEL_INLINE row_vector row_vector_high(row_vector rows) { return _mm512_permute_ps(rows, 0xee); }

KERNEL_INLINE row_vector row_vector_join(row_vector low, row_vector high)
{
    return _mm512_mask_blend_ps(0xcccc, low, high);
}

KERNEL_INLINE unsigned row_vector_beyond(row_vector rows, row_vector limit)
{
    return _mm512_cmp_ps_mask(_mm512_abs_ps(rows), limit, _CMP_GT_OQ);
}

KERNEL_INLINE void lanes_list(uint32_t *out, uint32_t base, unsigned bits)
{
    const lane_integers numbers = (lane_integers){0, 1, 2, 3, 4, 5, 6, 7} + (int32_t)base;
    lanes_store_integers(
        out, (lane_integers)_mm256_maskz_compress_epi32((__mmask8)bits, (__m256i)numbers));
}

#define KERNEL_SET avx512_kernels
#define KERNEL_SIMD CAROM_SIMD_AVX512
#include "physics/kernels/kernel_table.h"
