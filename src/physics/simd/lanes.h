/* The thin layer between the kernels and an instruction set. A set's header defines LANES, includes
 * this, and defines the functions declared here. Arithmetic and comparisons are the compiler's own,
 * on its vector types; a comparison gives a `lane_mask`. */
#ifndef PHYSICS_SIMD_LANES_H
#define PHYSICS_SIMD_LANES_H

#include <math.h>
#include <string.h>

#include "base/maths.h"
#include "physics/simd/layout.h"

#if LANES == 1
typedef float lanes;
typedef int32_t lane_mask;
#define LANES_TO_INTEGERS(values) ((lane_mask)(values))
#else
typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t lane_mask __attribute__((vector_size(LANES * sizeof(float))));
#define LANES_TO_INTEGERS(values) __builtin_convertvector(values, lane_mask)
#endif

#define ROWS_PER_VECTOR ((LANES + 3) / 4)

typedef lane_mask lane_integers;

/* The four members of one row for each lane. */
typedef struct {
    lanes x, y, z, w;
} row_lanes;

/* Whole rows as they lie in memory. */
typedef float row_vector
    __attribute__((vector_size(ROWS_PER_VECTOR * ROW_SIZE), aligned(ROW_SIZE), may_alias));

/* min and max give `b` where the two are equal, as min_f and max_f do, but for the sign of zero. */
KERNEL_INLINE lanes lanes_min(lanes a, lanes b);
KERNEL_INLINE lanes lanes_max(lanes a, lanes b);
KERNEL_INLINE lanes lanes_sqrt(lanes values);
KERNEL_INLINE lanes lanes_select(lane_mask where, lanes then, lanes otherwise);
KERNEL_INLINE unsigned lanes_bits(lane_mask mask);

/* Offsets are in bytes. A difference is the second row less the first. */
KERNEL_INLINE row_lanes rows_gather(const void *rows, const uint32_t *offsets);
KERNEL_INLINE row_lanes rows_difference(const void *rows, const uint32_t *first,
                                        const uint32_t *second);
/* Writes two neighbouring floats at each offset from `members`. */
KERNEL_INLINE void rows_scatter(float *members, const uint32_t *offsets, lanes a, lanes b);

/* (x, y, x, y) of each row; (z, w, z, w); (y, x, w, z); and (x, y) of `low` with (z, w) of `high`.
 */
KERNEL_INLINE row_vector row_vector_low(row_vector rows);
KERNEL_INLINE row_vector row_vector_high(row_vector rows);
KERNEL_INLINE row_vector row_vector_swap(row_vector rows);
KERNEL_INLINE row_vector row_vector_join(row_vector low, row_vector high);

/* Writes `base` plus the number of each set bit, and perhaps more, up to LANES values in all. */
KERNEL_INLINE void lanes_list(uint32_t *out, uint32_t base, unsigned bits);
/* Each lane's sum of itself and those before it; and the last lane in every lane. */
KERNEL_INLINE lane_integers lanes_running_sum(lane_integers values);
KERNEL_INLINE lane_integers lanes_last(lane_integers values);

static const uint32_t IN_ORDER[BLOCK_LANES] = {
    0,           ROW_SIZE, 2 * ROW_SIZE, 3 * ROW_SIZE, 4 * ROW_SIZE, 5 * ROW_SIZE, 6 * ROW_SIZE,
    7 * ROW_SIZE};

/* The numbers of the set bits of `m`, a byte each, from the lowest: the rows of lanes_list's table.
 */
#define BIT_PLACE(m, k)                                                                            \
    ((uint64_t)((m) >> (k)&1) * (k) << 8 * __builtin_popcount((m) & ((1U << (k)) - 1)))
#define BIT_LIST(m)                                                                                \
    (BIT_PLACE(m, 1) | BIT_PLACE(m, 2) | BIT_PLACE(m, 3) | BIT_PLACE(m, 4) | BIT_PLACE(m, 5) |     \
     BIT_PLACE(m, 6) | BIT_PLACE(m, 7))
#define BIT_LISTS_4(m) BIT_LIST(m), BIT_LIST((m) + 1), BIT_LIST((m) + 2), BIT_LIST((m) + 3)
#define BIT_LISTS_16(m)                                                                            \
    BIT_LISTS_4(m), BIT_LISTS_4((m) + 4), BIT_LISTS_4((m) + 8), BIT_LISTS_4((m) + 12)
#define BIT_LISTS_64(m)                                                                            \
    BIT_LISTS_16(m), BIT_LISTS_16((m) + 16), BIT_LISTS_16((m) + 32), BIT_LISTS_16((m) + 48)

KERNEL_INLINE lanes lanes_all(float value) { return value - (lanes){0}; }

KERNEL_INLINE lanes lanes_load(const float *values)
{
    lanes loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

KERNEL_INLINE lane_integers lanes_load_integers(const uint32_t *values)
{
    lane_integers loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

KERNEL_INLINE void lanes_store(float *to, lanes values) { memcpy(to, &values, sizeof values); }

KERNEL_INLINE void lanes_store_integers(uint32_t *to, lane_integers values)
{
    memcpy(to, &values, sizeof values);
}

KERNEL_INLINE float lanes_at(lanes values, unsigned lane)
{
    float all[LANES];
    lanes_store(all, values);
    return all[lane];
}

KERNEL_INLINE float lanes_greatest(lanes values)
{
    float most = lanes_at(values, 0);
    for (unsigned lane = 1; lane < LANES; lane++) most = max_f(most, lanes_at(values, lane));
    return most;
}

KERNEL_INLINE lanes lanes_clamp(lanes values, lanes low, lanes high)
{
    return lanes_min(lanes_max(values, low), high);
}

KERNEL_INLINE lanes lanes_abs(lanes values) { return lanes_max(values, -values); }

KERNEL_INLINE uint32_t count_bits(unsigned bits)
{
    /* Four lanes need no instruction that the processor may lack. */
    return LANES > 4 ? (uint32_t)__builtin_popcount(bits) : 0x4332322132212110U >> 4 * bits & 7;
}

/* A bit for each of the first so many lanes. */
KERNEL_INLINE unsigned first_lanes(size_t count)
{
    return (1U << (count < LANES ? count : LANES)) - 1;
}

/* Writes whole rows, one after another. */
KERNEL_INLINE void rows_put(void *rows, row_lanes values)
{
    rows_scatter(rows, IN_ORDER, values.x, values.y);
    rows_scatter((float *)rows + 2, IN_ORDER, values.z, values.w);
}

/* The rows from `row` on, one for each lane. */
KERNEL_INLINE row_lanes rows_at(const void *rows, size_t row)
{
    return rows_gather((const char *)rows + row * ROW_SIZE, IN_ORDER);
}

/* Runs the statement that follows for the first lane of each vector in a block. */
#define FOR_LANES(lane) for (uint32_t lane = 0; lane < BLOCK_LANES; lane += LANES)

/* Runs the statement that follows for the number of each set bit. */
#define FOR_BITS(lane, bits)                                                                       \
    for (unsigned left_ = (bits), lane = 0; left_ && (lane = (unsigned)__builtin_ctz(left_), 1);   \
         left_ &= left_ - 1)

#endif
