/* A shape's bounds, its closest point to a place, and when a moving ball first touches it. */
#ifndef PHYSICS_GEOMETRY_SHAPE_H
#define PHYSICS_GEOMETRY_SHAPE_H

#include "physics/geometry/shape_ops.h"

/* What lies in both a box and an annulus, or in the box where the annulus is all zeros. A box alone
 * would hold all that is inside a ring, and all that runs beside a long slanting wall. */
typedef struct {
    aabb box;
    annulus ring;
} bounding_volume;

#define EMPTY_BOX ((aabb){INFINITY, INFINITY, -INFINITY, -INFINITY})
#define EMPTY_VOLUME ((bounding_volume){.box = EMPTY_BOX})

static inline aabb aabb_union(aabb a, aabb b)
{
    return (aabb){min_f(a.low_x, b.low_x), min_f(a.low_y, b.low_y), max_f(a.high_x, b.high_x),
                  max_f(a.high_y, b.high_y)};
}

/* A square that holds all within `reach` of a place, whatever the rounding. */
static inline aabb aabb_about(carom_vec2 place, float reach)
{
    const float half = reach + 1e-6f * (reach + fabsf(place.x) + fabsf(place.y));
    return (aabb){place.x - half, place.y - half, place.x + half, place.y + half};
}

extern const shape_ops *const SHAPE_OPS[];

/* NULL where there is no such kind. */
const shape_type *shape_type_of(carom_shape_kind kind);
/* With zeros in the members that its kind, which must exist, does not read. */
carom_shape shape_cleaned(const carom_shape *shape);

shape_geometry shape_geometry_of(const carom_shape *shape);
pose shape_pose(const shape_geometry *shape, point center, double angle);
pose shape_pose_at(const shape_geometry *shape, const sweep *motion, double fraction);

/* Both hold the outline, and all within `margin` of it. */
aabb shape_aabb(const shape_geometry *shape, pose at, double margin);
bounding_volume shape_bounding_volume(const shape_geometry *shape, pose at, double margin);

static inline void shape_find_closest_point(const shape_geometry *shape, const pose *at,
                                            point place, closest_point *found)
{
    SHAPE_OPS[shape->kind]->closest_point(shape, at, place, found);
}

static inline closest_point shape_closest_point(const shape_geometry *shape, pose at, point place)
{
    closest_point found;
    shape_find_closest_point(shape, &at, place, &found);
    return found;
}

/* How far the wall's material at `place` moves in the whole sweep, at its rate at `fraction`. */
static inline point sweep_move_at(const sweep *motion, point place, double fraction)
{
    const point arm = minus(place, along(motion->start.center, motion->move, fraction));
    return along(motion->move, quarter_turn(arm), motion->turn);
}

/* A ball that goes straight from `from`, at `fraction` of a sweep, to `to` at its end. */
typedef struct {
    point from, to;
    double fraction, radius;
} cast_input;

/* The fraction of the sweep at which the ball first runs into the wall, or CAST_MISS. A ball
 * that overlaps already does so at once if it is going deeper, and else where it next would. */
double shape_cast(const shape_geometry *shape, const sweep *motion, const cast_input *ball);

#endif
