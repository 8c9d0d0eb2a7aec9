/* The grid's cells, over the lanes that the including file has chosen. */
#ifndef PHYSICS_BROADPHASE_GRID_LANES_H
#define PHYSICS_BROADPHASE_GRID_LANES_H

#include "physics/broadphase/grid.h"

/* As axis_cell. */
KERNEL_INLINE lanes axis_cells(const grid_axis *axis, bool even, lanes places)
{
    if (even)
        return lanes_clamp((places - axis->origin) * axis->per_cell, lanes_all(0),
                           lanes_all((float)(axis->cells - 1)));
    float each[LANES];
    lanes_store(each, places);
    axis_cells_between_lines(axis, each, LANES);
    return lanes_load(each);
}

KERNEL_INLINE lane_integers cell_keys(lanes column, lanes line)
{
    return LANES_TO_INTEGERS(line) << KEY_ROW_SHIFT | LANES_TO_INTEGERS(column);
}

KERNEL_INLINE lane_integers grid_keys_at(const ball_grid *grid, lanes x, lanes y)
{
    return cell_keys(axis_cells(&grid->x, grid->even, grid->turned ? y : x),
                     axis_cells(&grid->y, grid->even, grid->turned ? x : y));
}

#endif
