/* Four lanes in WebAssembly. */
#ifndef PHYSICS_SIMD_WASM_H
#define PHYSICS_SIMD_WASM_H

#define LANES 4
#include "physics/simd/lanes.h"

#include <wasm_simd128.h>

#define SHUFFLE __builtin_shufflevector

/* The "pseudo" minimum and maximum are one instruction on x86, and give their first where equal. */
KERNEL_INLINE lanes lanes_min(lanes a, lanes b)
{
    return (lanes)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}

KERNEL_INLINE lanes lanes_max(lanes a, lanes b)
{
    return (lanes)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}

KERNEL_INLINE lanes lanes_sqrt(lanes values) { return (lanes)wasm_f32x4_sqrt((v128_t)values); }
KERNEL_INLINE unsigned lanes_bits(lane_mask mask) { return (unsigned)wasm_i32x4_bitmask(mask); }

KERNEL_INLINE lanes lanes_select(lane_mask where, lanes then, lanes otherwise)
{
    return (lanes)wasm_v128_bitselect((v128_t)then, (v128_t)otherwise, where);
}

KERNEL_INLINE lanes row_in(const void *rows, uint32_t offset)
{
    return *(const row_vector *)(const void *)((const char *)rows + offset);
}

KERNEL_INLINE row_lanes transposed(lanes a, lanes b, lanes c, lanes d)
{
    const lanes low_ab = SHUFFLE(a, b, 0, 4, 1, 5), high_ab = SHUFFLE(a, b, 2, 6, 3, 7);
    const lanes low_cd = SHUFFLE(c, d, 0, 4, 1, 5), high_cd = SHUFFLE(c, d, 2, 6, 3, 7);
    return (row_lanes){SHUFFLE(low_ab, low_cd, 0, 1, 4, 5), SHUFFLE(low_ab, low_cd, 2, 3, 6, 7),
                       SHUFFLE(high_ab, high_cd, 0, 1, 4, 5),
                       SHUFFLE(high_ab, high_cd, 2, 3, 6, 7)};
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
    const v128_t halves[] = {(v128_t)SHUFFLE(a, b, 0, 4, 1, 5), (v128_t)SHUFFLE(a, b, 2, 6, 3, 7)};
    const uint32_t at[] = {offsets[0], offsets[1], offsets[2], offsets[3]};
    for (int k = 0; k < 2; k++) {
        wasm_v128_store64_lane((char *)members + at[2 * k], halves[k], 0);
        wasm_v128_store64_lane((char *)members + at[2 * k + 1], halves[k], 1);
    }
}

KERNEL_INLINE row_vector row_vector_low(row_vector rows) { return SHUFFLE(rows, rows, 0, 1, 0, 1); }

KERNEL_INLINE row_vector row_vector_high(row_vector rows)
{
    return SHUFFLE(rows, rows, 2, 3, 2, 3);
}

KERNEL_INLINE row_vector row_vector_swap(row_vector rows)
{
    return SHUFFLE(rows, rows, 1, 0, 3, 2);
}

KERNEL_INLINE row_vector row_vector_join(row_vector low, row_vector high)
{
    return SHUFFLE(low, high, 0, 1, 6, 7);
}

KERNEL_INLINE void lanes_list(uint32_t *out, uint32_t base, unsigned bits)
{
    static const uint64_t lists[] = {BIT_LISTS_16(0)};
    const v128_t numbers = wasm_u32x4_extend_low_u16x8(wasm_u16x8_load8x8(&lists[bits]));
    lanes_store_integers(out, numbers + (int32_t)base);
}

KERNEL_INLINE lane_integers lanes_running_sum(lane_integers values)
{
    const lane_integers zero = {0};
    values += SHUFFLE(zero, values, 3, 4, 5, 6);
    return values + SHUFFLE(zero, values, 2, 3, 4, 5);
}

KERNEL_INLINE lane_integers lanes_last(lane_integers values)
{
    return SHUFFLE(values, values, 3, 3, 3, 3);
}

#endif
