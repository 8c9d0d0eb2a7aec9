/* Four lanes on AArch64. */
#ifndef PHYSICS_SIMD_NEON_H
#define PHYSICS_SIMD_NEON_H

#define LANES 4
#include "physics/simd/lanes.h"

#include <arm_neon.h>

/* These forms give the number where the other operand is NaN, which clamping relies on. */
KERNEL_INLINE lanes lanes_min(lanes a, lanes b) { return vminnmq_f32(a, b); }
KERNEL_INLINE lanes lanes_max(lanes a, lanes b) { return vmaxnmq_f32(a, b); }
KERNEL_INLINE lanes lanes_sqrt(lanes values) { return vsqrtq_f32(values); }

KERNEL_INLINE unsigned lanes_bits(lane_mask mask)
{
    return (unsigned)vaddvq_s32(mask & (lane_mask){1, 2, 4, 8});
}

KERNEL_INLINE lanes lanes_select(lane_mask where, lanes then, lanes otherwise)
{
    return vbslq_f32((uint32x4_t)where, then, otherwise);
}

KERNEL_INLINE lanes row_in(const void *rows, uint32_t offset)
{
    return vld1q_f32((const void *)((const char *)rows + offset));
}

KERNEL_INLINE row_lanes transposed(lanes a, lanes b, lanes c, lanes d)
{
    const float32x4x2_t ac = vzipq_f32(a, c), bd = vzipq_f32(b, d);
    const float32x4x2_t low = vzipq_f32(ac.val[0], bd.val[0]);
    const float32x4x2_t high = vzipq_f32(ac.val[1], bd.val[1]);
    return (row_lanes){low.val[0], low.val[1], high.val[0], high.val[1]};
}

KERNEL_INLINE row_lanes rows_gather(const void *rows, const uint32_t *offsets)
{
    return transposed(row_in(rows, offsets[0]), row_in(rows, offsets[1]), row_in(rows, offsets[2]),
                      row_in(rows, offsets[3]));
}

KERNEL_INLINE row_lanes rows_difference(const void *rows, const uint32_t *first,
                                        const uint32_t *second)
{
    const row_lanes a = rows_gather(rows, first), b = rows_gather(rows, second);
    return (row_lanes){b.x - a.x, b.y - a.y, b.z - a.z, b.w - a.w};
}

KERNEL_INLINE void rows_scatter(float *members, const uint32_t *offsets, lanes a, lanes b)
{
    const float32x4x2_t pairs = vzipq_f32(a, b);
    for (int k = 0; k < 2; k++) {
        vst1_f32((void *)((char *)members + offsets[2 * k]), vget_low_f32(pairs.val[k]));
        vst1_f32((void *)((char *)members + offsets[2 * k + 1]), vget_high_f32(pairs.val[k]));
    }
}

KERNEL_INLINE row_vector row_vector_low(row_vector rows)
{
    return vcombine_f32(vget_low_f32(rows), vget_low_f32(rows));
}

KERNEL_INLINE row_vector row_vector_high(row_vector rows)
{
    return vcombine_f32(vget_high_f32(rows), vget_high_f32(rows));
}

KERNEL_INLINE row_vector row_vector_swap(row_vector rows) { return vrev64q_f32(rows); }

KERNEL_INLINE row_vector row_vector_join(row_vector low, row_vector high)
{
    return vcombine_f32(vget_low_f32(low), vget_high_f32(high));
}

KERNEL_INLINE void lanes_list(uint32_t *out, uint32_t base, unsigned bits)
{
    static const uint64_t lists[] = {BIT_LISTS_16(0)};
    const uint32x4_t numbers = vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(lists[bits]))));
    vst1q_u32(out, vaddq_u32(numbers, vdupq_n_u32(base)));
}

KERNEL_INLINE lane_integers lanes_running_sum(lane_integers values)
{
    values += (lane_integers)vextq_s32(vdupq_n_s32(0), values, 3);
    return values + (lane_integers)vextq_s32(vdupq_n_s32(0), values, 2);
}

KERNEL_INLINE lane_integers lanes_last(lane_integers values) { return vdupq_laneq_s32(values, 3); }

#endif
