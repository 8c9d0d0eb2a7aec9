/* Runs work on the tiles in an order that is the same on any threads. */
#ifndef PHYSICS_SOLVER_SCHEDULE_H
#define PHYSICS_SOLVER_SCHEDULE_H

#include "physics/solver/state.h"

typedef void (*tile_work)(const solver_state *solver, pair_tile *tile);

/* Runs `on_pairs` on the far tile, the even tiles and then the odd ones, and `on_balls` on each
 * tile once all the pairs that hold its balls are done. Either may be NULL. */
void run_on_tiles(const solver_state *solver, tile_work on_pairs, tile_work on_balls);
/* The same after `first` has run on the balls of every tile, in one pass over memory. */
void run_on_tiles_after(const solver_state *solver, tile_work first, tile_work on_pairs,
                        tile_work on_balls);

#endif
