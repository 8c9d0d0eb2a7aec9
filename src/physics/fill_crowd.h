/* The balls that a fill has to keep clear of, in a hashed grid that takes one at a time. */
#ifndef PHYSICS_FILL_CROWD_H
#define PHYSICS_FILL_CROWD_H

#include "physics/fill_space.h"

typedef struct {
    fill_ball ball;
    uint32_t next; /* in its cell, counted from 1 */
} crowd_member;

typedef struct {
    ARRAY(crowd_member) members; /* the space's residents first */
    uint32_t *cells;             /* the last member of each, counted from 1 */
    uint64_t mask, row_step;
    point origin;
    double cells_per_length, largest;
} fill_crowd;

/* Empties the crowd but for the residents, and sizes it for `count` more of radius `largest` at
 * most. All zeros is a crowd to start. False where memory is short. */
bool crowd_start(fill_crowd *crowd, const fill_space *space, size_t count, double largest);
void crowd_free(fill_crowd *crowd);

/* False where memory is short. */
bool crowd_add(fill_crowd *crowd, fill_ball ball);

/* A member that overlaps `ball`, or NULL. */
const fill_ball *crowd_blocker(const fill_crowd *crowd, fill_ball ball);

#endif
