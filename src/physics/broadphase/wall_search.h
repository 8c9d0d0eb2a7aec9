#ifndef PHYSICS_BROADPHASE_WALL_SEARCH_H
#define PHYSICS_BROADPHASE_WALL_SEARCH_H

#include "physics/bodies/walls.h"
#include "physics/broadphase/state.h"

/* Lists the walls that may meet the reach of each of the tile's balls in this step, and notes each
 * ball's room. False where memory is short. */
bool find_wall_pairs(const broad_phase *phase, pair_tile *tile, const ball_store *balls,
                     const wall_set *walls, search_scratch *worker);

/* Hands an old tile's impulses, times `scale`, to the same pairs in the new tiles. */
void carry_wall_impulses(const pair_tile *old, const ball_store *balls, const tile_set *tiles,
                         float scale);

#endif
