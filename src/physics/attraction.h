/* Mutual attraction in linear time, by a fast multipole method. The balls are sorted into a binary
 * tree of cells. Two cells that are far apart for their size attract through a Taylor series of
 * 1 / d, and the balls of near leaves attract pair by pair. Each cell gathers its own pull, so
 * threads share nothing; but both cells of a pair take the same decisions and keep the same terms,
 * so action equals reaction, and momentum is kept to rounding. */
#ifndef PHYSICS_ATTRACTION_H
#define PHYSICS_ATTRACTION_H

#include "physics/forces.h"

/* Makes or grows the tree. False where memory is short. */
bool attraction_reserve(attraction_tree **tree, size_t ball_count);
void attraction_free(attraction_tree *tree);

/* Adds the pull of all balls on each other. Where two overlap, it fades linearly to zero. */
void attraction_add(attraction_tree *tree, float constant, const carom_balls *balls,
                    thread_pool *pool, carom_simd simd, ball_force *forces);

#endif
