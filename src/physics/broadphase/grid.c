#include "physics/broadphase/grid.h"

#include <float.h>
#include <stdlib.h>

#include "physics/geometry/shape.h"

/* An even grid may have this many cells a ball, if need be by growing them to twice their area. */
enum { CELLS_PER_BALL = 3, MAX_CELLS_ACROSS = 30000 };
/* What a cell has over twice the narrow reach, for the rounding of a ball's column. */
#define CELL_MARGIN 1.03f

void grid_free(ball_grid *grid)
{
    free(grid->x.lines.items);
    free(grid->y.lines.items);
    free(grid->starts.items);
    free(grid->sampled.items);
    free(grid->scratch.items);
}

bool grid_sample(ball_grid *grid, const ball_store *balls)
{
    /* A cluster that a sample of this size misses is too small to cost more than n in one cell. */
    const uint32_t roomy = 32 + 2 * (uint32_t)sqrtf((float)balls->count);
    const uint32_t wanted = roomy < balls->row_count ? roomy : balls->row_count;
    if (!ARRAY_RESERVE(grid->sampled, wanted) || !ARRAY_RESERVE(grid->scratch, 2 * wanted))
        return false;

    grid->sampled.count = 0;
    for (uint64_t k = 0; k < wanted; k++) {
        uint32_t row = (uint32_t)(k * balls->row_count / wanted);
        const uint32_t end = (uint32_t)((k + 1) * balls->row_count / wanted);
        /* Scattered within its stretch, lest the sample fall into step with the grid's rows. */
        const uint32_t scattered = row + (uint32_t)(k * 2654435761U >> 8) % (end - row);
        if (balls->rows.body[scattered].radius > 0) row = scattered;
        while (row < end && balls->rows.body[row].radius == 0) row++;
        if (row < end) grid->sampled.items[grid->sampled.count++] = row;
    }
    return true;
}

/* The median, by Hoare's selection, which reorders the values. */
static float median_of(float *values, size_t count)
{
    const ptrdiff_t middle = (ptrdiff_t)(count - 1) / 2;
    for (ptrdiff_t low = 0, high = (ptrdiff_t)count - 1; low < high;) {
        const float pivot = values[middle];
        ptrdiff_t up = low, down = high;
        while (up <= down) {
            while (values[up] < pivot) up++;
            while (values[down] > pivot) down--;
            if (up > down) break;
            const float kept = values[up];
            values[up++] = values[down];
            values[down--] = kept;
        }
        if (down < middle) low = up;
        if (up > middle) high = down;
    }
    return values[middle];
}

float grid_typical_radius(ball_grid *grid, const ball_rows *rows)
{
    for (size_t k = 0; k < grid->sampled.count; k++)
        grid->scratch.items[k] = rows->body[grid->sampled.items[k]].radius;
    return median_of(grid->scratch.items, grid->sampled.count);
}

float grid_typical_speed(const ball_grid *grid, const ball_rows *rows)
{
    /* The root mean square would follow a bullet, and the median would miss a lively third. */
    double sum = 0;
    for (size_t k = 0; k < grid->sampled.count; k++)
        sum += sqrt(length(widen(ball_velocity(rows, grid->sampled.items[k]))));
    const double mean = sum / (double)grid->sampled.count;
    return (float)(mean * mean);
}

/* ---- The size of a cell --------------------------------------------------------------------- */

/* Reaches are binned by their leading bits, sixteen bins an octave, from the least one up. */
enum { BIN_SHIFT = 19, REACH_BINS = 256 };

typedef struct {
    float balls, crowding, reach; /* sums: of 1, of 1 / radius², and of the reach */
} reach_bin;

static uint32_t bin_of(float reach)
{
    uint32_t bits = 0;
    memcpy(&bits, &reach, sizeof bits);
    return bits >> BIN_SHIFT;
}

static float top_of_bin(uint32_t bin)
{
    const uint32_t bits = (bin + 1) << BIN_SHIFT;
    float top = 0;
    memcpy(&top, &bits, sizeof top);
    return top;
}

/* A narrow ball's search costs by the balls that a cell could hold, and a wide one's by the rows
 * that it spans. The weights are nanoseconds, of which only the ratios matter. */
static float search_cost(float narrow_reach, float narrow_crowding, reach_bin wide)
{
    return 1.2f * narrow_reach * narrow_reach * narrow_crowding + 40 * wide.balls +
           16 * wide.reach / narrow_reach;
}

static void choose_reaches(ball_grid *grid, const ball_rows *rows, const forecast *plan)
{
    const size_t count = grid->sampled.count;
    float *reaches = grid->scratch.items;
    uint32_t lowest = UINT32_MAX;
    for (size_t k = 0; k < count; k++) {
        const uint32_t row = grid->sampled.items[k];
        const float radius = rows->body[row].radius;
        const float x = forecast_half_path(plan, rows->motion[row].vx),
                    y = forecast_half_path(plan, rows->motion[row].vy);
        reaches[k] =
            radius + plan->skin * min_f(radius, plan->typical_radius) + sqrtf(x * x + y * y);
        if (bin_of(reaches[k]) < lowest) lowest = bin_of(reaches[k]);
    }

    reach_bin bins[REACH_BINS] = {0}, wide = {0};
    for (size_t k = 0; k < count; k++) {
        const uint32_t above = bin_of(reaches[k]) - lowest;
        const float radius = rows->body[grid->sampled.items[k]].radius;
        reach_bin *bin = &bins[above < REACH_BINS ? above : REACH_BINS - 1];
        *bin = (reach_bin){bin->balls + 1, bin->crowding + 1 / (radius * radius),
                           bin->reach + reaches[k]};
        wide = (reach_bin){wide.balls + 1, 0, wide.reach + reaches[k]};
    }

    float min_cost = INFINITY, crowding = 0;
    grid->narrow_reach = grid->wide_reach = top_of_bin(lowest);
    for (uint32_t k = 0; k < REACH_BINS && wide.balls > 0; k++) {
        if (bins[k].balls == 0) continue;
        const float top = top_of_bin(lowest + k);
        if (wide.balls > (float)count / 64) grid->wide_reach = top;
        crowding += bins[k].crowding;
        wide = (reach_bin){wide.balls - bins[k].balls, 0, max_f(wide.reach - bins[k].reach, 0)};
        const float cost = search_cost(top, crowding, wide);
        if (cost < min_cost) grid->narrow_reach = top;
        min_cost = min_f(cost, min_cost);
    }
}

/* ---- The axes ------------------------------------------------------------------------------- */

/* Leaves the sample's places in the scratch, every x and then every y, and gives their bounds. */
static aabb sample_places(ball_grid *grid, const ball_rows *rows, const forecast *plan)
{
    const size_t count = grid->sampled.count;
    float *x = grid->scratch.items, *y = x + count;
    aabb all = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t k = 0; k < count; k++) {
        const uint32_t row = grid->sampled.items[k];
        x[k] = ball_position(rows, row).x + forecast_half_path(plan, rows->motion[row].vx);
        y[k] = ball_position(rows, row).y + forecast_half_path(plan, rows->motion[row].vy);
        all = (aabb){min_f(x[k], all.low_x), min_f(y[k], all.low_y), max_f(x[k], all.high_x),
                     max_f(y[k], all.high_y)};
    }
    return all;
}

static void divide_evenly(grid_axis *axis, float low, float extent, float cell)
{
    axis->origin = low;
    axis->per_cell = 1 / cell;
    axis->cells = (uint32_t)(extent / cell) + 1;
}

static int compare_floats(const void *a, const void *b)
{
    const float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

/* Draws up to `parts` lines from each place to the next, at least `cell` apart. */
static bool divide_at_places(grid_axis *axis, float *places, size_t count, float cell, int parts)
{
    if (!ARRAY_RESERVE(axis->lines, count * (size_t)parts)) return false;
    qsort(places, count, sizeof *places, compare_floats);
    float last = places[0];
    axis->lines.count = 0;
    for (size_t k = 1; k < count; k++) {
        for (int part = 1; part <= parts; part++) {
            const float wanted =
                places[k - 1] + (places[k] - places[k - 1]) * (float)part / (float)parts;
            if (!(wanted - last >= cell)) continue;
            /* Among close places, keep the cells as small as they may be. */
            const float closest = last + cell + fabsf(last) * FLT_EPSILON;
            last = wanted - last < 2 * cell ? min_f(closest, wanted) : wanted;
            axis->lines.items[axis->lines.count++] = last;
        }
    }
    axis->cells = (uint32_t)axis->lines.count + 1;
    return true;
}

static bool divide_axes(ball_grid *grid, const ball_store *balls, const forecast *plan)
{
    const size_t count = grid->sampled.count;
    aabb all = sample_places(grid, &balls->rows, plan);
    grid->turned = all.high_x - all.low_x > 1.25f * (all.high_y - all.low_y);
    if (grid->turned) all = (aabb){all.low_y, all.low_x, all.high_y, all.high_x};

    /* The balls reach beyond the sample by a few of its gaps. Any farther join the last cell. */
    const float spill = 3 / (float)count;
    const float spill_x = spill * (all.high_x - all.low_x),
                spill_y = spill * (all.high_y - all.low_y);
    const float width = all.high_x - all.low_x + 2 * spill_x;
    const float height = all.high_y - all.low_y + 2 * spill_y;

    const float least = 2 * CELL_MARGIN * grid->narrow_reach;
    const float excess =
        (width / least + 1) * (height / least + 1) / (CELLS_PER_BALL * (float)balls->count + 64);
    grid->even = excess <= 2 && max_f(width, height) / least < MAX_CELLS_ACROSS;
    grid->cell_height = grid->even && excess > 1 ? least * sqrtf(excess) : least;
    grid->narrow_reach = grid->cell_height / (2 * CELL_MARGIN);
    if (grid->even) {
        divide_evenly(&grid->x, all.low_x - spill_x, width, grid->cell_height);
        divide_evenly(&grid->y, all.low_y - spill_y, height, grid->cell_height);
        return true;
    }
    float *x = grid->scratch.items + (grid->turned ? count : 0);
    float *y = grid->scratch.items + (grid->turned ? 0 : count);
    return divide_at_places(&grid->x, x, count, least, 2) &&
           divide_at_places(&grid->y, y, count, least, 1);
}

bool grid_lay_out(ball_grid *grid, const ball_store *balls, const forecast *plan)
{
    choose_reaches(grid, &balls->rows, plan);
    if (!divide_axes(grid, balls, plan)) return false;
    return grid_reserve_cells(grid);
}

bool grid_reserve_cells(ball_grid *grid)
{
    grid->row_length = grid->x.cells + 2 * SIDE_CELLS;
    grid->starts.count = (size_t)grid->row_length * (grid->y.cells + 1) + 1;
    return ARRAY_RESERVE(grid->starts, grid->starts.count);
}
