/* The first test of a ball's line against its neighbours', in single precision and with room for
 * its rounding, over the lanes that the including file has chosen. */
#ifndef PHYSICS_IMPACTS_SCAN_KERNEL_H
#define PHYSICS_IMPACTS_SCAN_KERNEL_H

#include "physics/solver/constants.h"
#include "physics/solver/state.h"

/* So few are sooner tested one by one. */
enum { FEW_ROWS = 3 };

typedef struct {
    uint32_t near, listed;
} scan_counts;

/* Counts the rows of a run whose homes lie in the disc, and appends those that can reach the line:
 * a ball with no path keeps within its reach. Only a heap born on one spot is cut short. */
KERNEL_INLINE scan_counts list_homes(const line_scan *scan, uint32_t begin, uint32_t end,
                                     uint32_t *found, scan_counts counts)
{
    const reach_columns *reaches = &scan->balls->reaches;
    do {
        const lanes x = lanes_load(reaches->x + begin) - scan->center.x,
                    y = lanes_load(reaches->y + begin) - scan->center.y;
        const lanes squared = x * x + y * y, own = lanes_load(reaches->radius + begin) + scan->span;
        const uint32_t self = scan->row - begin;
        const unsigned near =
            lanes_bits(squared < scan->reach * scan->reach) & first_lanes(end - begin);
        const unsigned bits =
            near & ~(self < LANES ? 1U << self : 0) &
            lanes_bits((squared < own * own) | (lanes_load_integers(scan->has_path + begin) != 0));
        lanes_list(found + counts.listed, begin, bits);
        counts = (scan_counts){counts.near + count_bits(near), counts.listed + count_bits(bits)};
        begin += LANES;
    } while (begin < end && counts.listed < scan->most);
    if (counts.listed > scan->most) counts.listed = scan->most;
    return counts;
}

KERNEL_INLINE lanes taxicab(lanes x, lanes y) { return lanes_abs(x) + lanes_abs(y); }

/* The radii, with room for the gap at which balls touch and for rounding, among lengths up to
 * `size`. */
KERNEL_INLINE lanes with_doubt(lanes radii, lanes size)
{
    return radii + 4 * RESOLUTION * (radii + size);
}

/* Whether balls that are so far apart may come so near in the time that is left, faster than
 * `least`. */
KERNEL_INLINE lane_mask may_meet_within(lanes x, lanes y, lanes ux, lanes uy, lanes near,
                                        lanes least, lanes left)
{
    const lanes opening = x * ux + y * uy, squared = x * x + y * y;
    return (opening < 0) & (opening * opening > least * least * squared) &
           (squared + opening * (2 * left) < near * near);
}

/* Which of these rows the ball may meet, were they on the lines that their rows hold. */
KERNEL_INLINE unsigned may_meet_lines(const line_scan *scan, const uint32_t *rows)
{
    const ball_store *balls = scan->balls;
    uint32_t offsets[LANES];
    lanes_store_integers(offsets, lanes_load_integers(rows) * ROW_SIZE);
    const row_lanes body = rows_gather(balls->rows.body, offsets),
                    end = rows_gather(balls->rows.motion, offsets);
    const row_lanes kick = rows_gather(balls->kicks, offsets);
    const lanes x = body.x - scan->center.x + (end.x - kick.z * scan->left - scan->offset.x);
    const lanes y = body.y - scan->center.y + (end.y - kick.w * scan->left - scan->offset.y);
    const lanes ux = kick.z - scan->velocity.x, uy = kick.w - scan->velocity.y;
    const lanes least = scan->least_approach * lanes_min(body.z, lanes_all(scan->radius));
    const lanes near =
        with_doubt(body.z + scan->radius,
                   lanes_all(fabsf(scan->center.x) + fabsf(scan->center.y) + 2 * scan->reach));
    return lanes_bits(may_meet_within(x, y, ux, uy, near, least, lanes_all(scan->left)));
}

static uint32_t scan_lines(const line_scan *shared, uint32_t *found, size_t *count)
{
    const line_scan scan = *shared;
    const ball_grid *grid = scan.search->grid;
    const cell_range cells = grid_cells_about(grid, scan.center, scan.reach);
    scan_counts counts = {0, 0};
    const uint32_t *starts = grid_row_starts(grid, cells.top);
    for (uint32_t line = cells.top; line <= cells.bottom; line++, starts += grid->row_length)
        counts = list_homes(&scan, starts[cells.left], starts[cells.right + 1], found, counts);
    *count = counts.listed;
    if (counts.listed <= FEW_ROWS && scan.least_approach == 0) return counts.near;

    lanes_store_integers(found + counts.listed, (lane_integers){0} + (int32_t)scan.row);
    uint32_t kept = 0;
    for (uint32_t first = 0; first < counts.listed; first += LANES) {
        unsigned bits = may_meet_lines(&scan, found + first);
        for (uint32_t k = first; k < first + LANES && k < counts.listed; k++, bits >>= 1) {
            const uint32_t row = found[k];
            found[kept] = row;
            kept += (bits & 1) | (scan.has_path[row] != 0);
        }
    }
    *count = kept;
    return counts.near;
}

#endif
