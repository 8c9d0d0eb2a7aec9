/* Where a fill may put balls: its region, less the solid edges and what already stands there. */
#ifndef PHYSICS_FILL_SPACE_H
#define PHYSICS_FILL_SPACE_H

#include <carom/world.h>

#include "base/array.h"
#include "base/maths.h"

typedef struct {
    double left, top, right, bottom;
} fill_box;

typedef struct {
    carom_shape shape;
    fill_box box;
} fill_obstacle;

/* A node of the hierarchy over the obstacles, in depth-first order. */
typedef struct {
    fill_box box;
    uint32_t first, count; /* of its obstacles; the count is 0 where it has children */
    uint32_t second_child;
} obstacle_node;

typedef struct {
    float x, y, radius;
} fill_ball;

typedef struct {
    const carom_shape *region; /* or NULL */
    fill_box bounds;
    ARRAY(fill_obstacle) obstacles; /* walls, and balls larger than the fill's */
    ARRAY(obstacle_node) nodes;
    ARRAY(fill_ball) residents; /* the other balls, which space_room does not see */
    double resident_area;

    /* Equal squares, in Z order, that cover each place where the smallest ball could go. */
    ARRAY(point) tiles;
    double tile_side;
    double area;      /* about that of those places */
    double most_area; /* at least what balls can cover */

    point known_place; /* the last that was measured */
    double known_room;
} fill_space;

/* False where memory is short. Needs space_free either way. */
bool space_survey(fill_space *space, const carom_world *world, const carom_fill_def *def);
void space_free(fill_space *space);

/* The radius of the largest ball that could stand at `place`; negative within an obstacle. Where
 * that is `enough` or more, the answer may be too low, but is `enough` or more as well. */
double space_room(fill_space *space, carom_vec2 place, double enough);

#endif
