/* Kernels of the sort, over the lanes that the including file has chosen. */
#include "physics/broadphase/grid_lanes.h"
#include "physics/broadphase/state.h"

KERNEL_INLINE lanes home_of(lanes base, lanes offset, lanes velocity, const forecast *plan)
{
    if (plan->restored) return base;
    const lanes most = lanes_all(plan->typical_radius);
    return base + (offset + lanes_clamp(velocity * (plan->span / 2), -most, most));
}

static void find_cells(uint32_t begin, uint32_t end, const ball_rows *unsorted,
                       const ball_grid *grid, const forecast *shared, uint32_t *keys)
{
    const ball_rows rows = *unsorted;
    const forecast plan = *shared;
    const grid_axis across = grid->x, down = grid->y;
    const lanes removed_row = lanes_all((float)down.cells);
    const bool turned = grid->turned, even = grid->even;

    for (uint32_t row = begin; row < end; row += LANES) {
        const row_lanes body = rows_at(rows.body, row), motion = rows_at(rows.motion, row);
        const lanes x = home_of(body.x, motion.x, motion.z, &plan);
        const lanes y = home_of(body.y, motion.y, motion.w, &plan);
        const lanes column = axis_cells(&across, even, turned ? y : x),
                    line = axis_cells(&down, even, turned ? x : y);
        lanes_store_integers(keys + row,
                             cell_keys(column, lanes_select(body.z > 0, line, removed_row)));
    }
}

static void sum_counts(uint32_t *counts, size_t size, uint32_t start)
{
    lane_integers before = (lane_integers){0} + (int32_t)start;
    size_t k = 0;
    for (; k + LANES <= size; k += LANES) {
        const lane_integers own = lanes_load_integers(counts + k), sums = lanes_running_sum(own);
        lanes_store_integers(counts + k, before + sums - own);
        before += lanes_last(sums);
    }
    memcpy(&start, &before, sizeof start);
    for (; k < size; k++) {
        const uint32_t own = counts[k];
        counts[k] = start;
        start += own;
    }
}

static void settle_homes(uint32_t begin, uint32_t end, const ball_store *balls,
                         const forecast *shared, float *min_radius)
{
    const ball_rows rows = balls->rows;
    const reach_columns reaches = balls->reaches;
    const forecast plan = *shared;
    lanes least = lanes_all(*min_radius);
    for (uint32_t row = begin; row < end; row += LANES) {
        const row_lanes body = rows_at(rows.body, row), motion = rows_at(rows.motion, row);
        const lanes home_x = home_of(body.x, motion.x, motion.z, &plan);
        const lanes home_y = home_of(body.y, motion.y, motion.w, &plan);
        const lanes x = motion.x + (body.x - home_x), y = motion.y + (body.y - home_y);
        const lanes slack = plan.restored
                                ? lanes_load(reaches.slack + row)
                                : lanes_sqrt(x * x + y * y) +
                                      plan.skin * lanes_min(body.z, lanes_all(plan.typical_radius));
        rows_scatter(&rows.body[row].x, IN_ORDER, home_x, home_y);
        rows_scatter(&rows.motion[row].x, IN_ORDER, x, y);
        lanes_store(reaches.x + row, home_x);
        lanes_store(reaches.y + row, home_y);
        lanes_store(reaches.radius + row, body.z + slack);
        lanes_store(reaches.slack + row, slack);
        least = lanes_min(least, body.z);
    }
    for (unsigned lane = 0; lane < LANES; lane++)
        *min_radius = min_f(*min_radius, lanes_at(least, lane));
}

static void measure_edges(uint32_t begin, uint32_t end, const reach_columns *shared, aabb solid,
                          uint32_t **rows)
{
    const reach_columns reaches = *shared;
    for (uint32_t row = begin; row < end; row += LANES) {
        const lanes x = lanes_load(reaches.x + row), y = lanes_load(reaches.y + row);
        const lanes room = lanes_min(lanes_min(x - solid.low_x, solid.high_x - x),
                                     lanes_min(y - solid.low_y, solid.high_y - y));
        lanes_store(reaches.wall_room + row, room);
        FOR_BITS (lane, lanes_bits(room < lanes_load(reaches.radius + row)))
            *(*rows)++ = row + lane;
    }
}

static unsigned near_box(const reach_columns *reaches, uint32_t row, const aabb *box, float near)
{
    unsigned bits = 0;
    for (uint32_t k = 0; k < BATCH_BALLS; k += LANES) {
        const lanes x = lanes_load(reaches->x + row + k), y = lanes_load(reaches->y + row + k);
        const lanes dx = x - lanes_clamp(x, lanes_all(box->low_x), lanes_all(box->high_x)),
                    dy = y - lanes_clamp(y, lanes_all(box->low_y), lanes_all(box->high_y));
        bits |= lanes_bits(dx * dx + dy * dy < near * near) << k;
    }
    return bits;
}
