/* One lane: the reference for the other sets. */
#ifndef PHYSICS_SIMD_SCALAR_H
#define PHYSICS_SIMD_SCALAR_H

#define LANES 1
#include "physics/simd/lanes.h"

KERNEL_INLINE lanes lanes_min(lanes a, lanes b) { return min_f(a, b); }
KERNEL_INLINE lanes lanes_max(lanes a, lanes b) { return max_f(a, b); }
KERNEL_INLINE lanes lanes_sqrt(lanes values) { return sqrtf(values); }
KERNEL_INLINE unsigned lanes_bits(lane_mask mask) { return (unsigned)mask; }

KERNEL_INLINE lanes lanes_select(lane_mask where, lanes then, lanes otherwise)
{
    return where ? then : otherwise;
}

KERNEL_INLINE row_lanes rows_gather(const void *rows, const uint32_t *offsets)
{
    row_lanes row;
    memcpy(&row, (const char *)rows + *offsets, sizeof row);
    return row;
}

KERNEL_INLINE row_lanes rows_difference(const void *rows, const uint32_t *first,
                                        const uint32_t *second)
{
    const row_lanes a = rows_gather(rows, first), b = rows_gather(rows, second);
    return (row_lanes){b.x - a.x, b.y - a.y, b.z - a.z, b.w - a.w};
}

KERNEL_INLINE void rows_scatter(float *members, const uint32_t *offsets, lanes a, lanes b)
{
    float *place = members + *offsets / sizeof *members;
    place[0] = a;
    place[1] = b;
}

KERNEL_INLINE row_vector row_vector_low(row_vector rows)
{
    return (row_vector){rows[0], rows[1], rows[0], rows[1]};
}

KERNEL_INLINE row_vector row_vector_high(row_vector rows)
{
    return (row_vector){rows[2], rows[3], rows[2], rows[3]};
}

KERNEL_INLINE row_vector row_vector_swap(row_vector rows)
{
    return (row_vector){rows[1], rows[0], rows[3], rows[2]};
}

KERNEL_INLINE row_vector row_vector_join(row_vector low, row_vector high)
{
    return (row_vector){low[0], low[1], high[2], high[3]};
}

KERNEL_INLINE void lanes_list(uint32_t *out, uint32_t base, unsigned bits)
{
    if (bits) *out = base;
}

KERNEL_INLINE lane_integers lanes_running_sum(lane_integers values) { return values; }
KERNEL_INLINE lane_integers lanes_last(lane_integers values) { return values; }

#endif
