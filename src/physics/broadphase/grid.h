/* The broad phase's grid, laid out afresh for each neighbour list from a sample of the balls. */
#ifndef PHYSICS_BROADPHASE_GRID_H
#define PHYSICS_BROADPHASE_GRID_H

#include "base/maths.h"
#include "physics/bodies/balls.h"
#include "physics/geometry/shape.h"

/* How a neighbour list predicts the balls' motion. It holds each pair whose reaches meet: circles
 * about their straight paths, grown by a skin. */
typedef struct {
    float span;           /* the time that the paths cover */
    float skin;           /* a ball's is this share of its radius, or of the typical one if less */
    float typical_radius; /* the median; no path reaches farther from its middle along an axis */
    bool restored;        /* homes, slacks and the grid are given, as a saved world has them */
} forecast;

/* From a ball to the middle of its path. A faster ball strays, and is then followed by itself. */
static inline float forecast_half_path(const forecast *plan, float velocity)
{
    return clamp_f(velocity * (plan->span / 2), -plan->typical_radius, plan->typical_radius);
}

/* Cells are even where the balls fill their bounds. Elsewhere `lines` divide the axis, close
 * together only where balls are, so that empty space costs nothing. */
typedef struct {
    uint32_t cells;
    float origin, per_cell;
    ARRAY(float) lines;
} grid_axis;

/* A ball's partners lie within so many cells to each side, and so many empty ones end each row. */
enum { SIDE_CELLS = 1 };

typedef struct {
    grid_axis x, y;
    bool even;
    bool turned; /* the grid's x is the world's y, so that rows are short */
    uint32_t row_length;
    float cell_height;       /* the least */
    float narrow_reach;      /* two balls that reach no farther lie in the same or adjacent rows */
    float wide_reach;        /* that few balls pass */
    ARRAY(uint32_t) starts;  /* each cell's first ball, with an empty row after the last */
    ARRAY(uint32_t) sampled; /* rows */
    ARRAY(float) scratch;
} ball_grid;

/* How far from its home a ball may be found by the grid: beyond the narrow reach, so that few of
 * those that are turned aside have to be found otherwise. */
static inline float grid_leash(const ball_grid *grid) { return 1.25f * grid->narrow_reach; }

/* A cell's row and column in one word. Removed balls have the row after the last. */
enum { KEY_ROW_SHIFT = 16, KEY_COLUMN_MASK = 0xffff };

/* Replaces each place by the number of lines at or before it. The searches go in step and without
 * branches, so that the processor overlaps them. */
static inline void axis_cells_between_lines(const grid_axis *axis, float *places, int count)
{
    uint32_t cells[8] = {0};
    for (uint32_t left = axis->cells; left > 1; left -= left / 2) {
        const float *middle = axis->lines.items + left / 2 - 1;
        for (int k = 0; k < count; k++)
            cells[k] += left / 2 & -(uint32_t)(middle[cells[k]] <= places[k]);
    }
    for (int k = 0; k < count; k++) places[k] = (float)cells[k];
}

static inline uint32_t axis_cell(const grid_axis *axis, bool even, float place)
{
    if (even)
        return (uint32_t)clamp_f((place - axis->origin) * axis->per_cell, 0,
                                 (float)(axis->cells - 1));
    axis_cells_between_lines(axis, &place, 1);
    return (uint32_t)place;
}

/* The cells that a box meets. */
typedef struct {
    uint32_t left, top, right, bottom;
} cell_range;

static inline cell_range grid_cells_in(const ball_grid *grid, aabb box)
{
    if (grid->turned) box = (aabb){box.low_y, box.low_x, box.high_y, box.high_x};
    return (cell_range){
        axis_cell(&grid->x, grid->even, box.low_x), axis_cell(&grid->y, grid->even, box.low_y),
        axis_cell(&grid->x, grid->even, box.high_x), axis_cell(&grid->y, grid->even, box.high_y)};
}

static inline cell_range grid_cells_about(const ball_grid *grid, carom_vec2 center, float half)
{
    return grid_cells_in(
        grid, (aabb){center.x - half, center.y - half, center.x + half, center.y + half});
}

/* The first ball of each cell in a row of cells. */
static inline const uint32_t *grid_row_starts(const ball_grid *grid, uint32_t grid_row)
{
    return grid->starts.items + (size_t)grid_row * grid->row_length + SIDE_CELLS;
}

/* Picks the balls that stand for all in the calls below. False where memory is short. */
bool grid_sample(ball_grid *grid, const ball_store *balls);
float grid_typical_radius(ball_grid *grid, const ball_rows *rows);
float grid_typical_speed(const ball_grid *grid, const ball_rows *rows);

bool grid_lay_out(ball_grid *grid, const ball_store *balls, const forecast *plan);
/* For axes that have been set otherwise. */
bool grid_reserve_cells(ball_grid *grid);
void grid_free(ball_grid *grid);

#endif
