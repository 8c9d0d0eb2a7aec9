/* Balls that rest or slide on walls. For a run of substeps, a tile's wall pairs lie in lanes, each
 * with the face, circle or corner that is nearest to its ball. Vectors follow the ball along that,
 * and the wall itself is asked again only once it moves, or another part of it may be nearer. */
#ifndef PHYSICS_CONTACTS_WALL_CONTACTS_H
#define PHYSICS_CONTACTS_WALL_CONTACTS_H

#include "physics/solver/state.h"

/* Fills the lanes, and adds the remembered impulses to the kicks. */
void start_wall_contacts(const solver_state *solver, pair_tile *tile);
/* Hands their impulses back to the pairs. */
void store_wall_contacts(const pair_tile *tile);

/* Finds the nearest part of a lane's wall anew. */
void measure_wall_lane(const solver_state *solver, const pair_tile *tile, size_t lane);

/* A ball that fills a ring touches it all round, and has no side to be pushed from. */
bool ball_fills_ring(const wall *ring, closest_point near, double radius);

#endif
