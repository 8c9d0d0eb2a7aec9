/* A half plane, which a world's edge is. */
#include "physics/geometry/primitives.h"

static void plane_closest_point(const shape_geometry *plane, const pose *at, point place,
                                closest_point *found)
{
    *found = rounded(
        plane, (closest_point){dot(minus(place, at->center), at->axis), at->axis, 0, INFINITY});
}

static double plane_cast(const shape_geometry *plane, double grown, const sweep *slice, point start,
                         point way)
{
    (void)plane;
    const point axis = slice->start.axis;
    return dot(way, axis) < 0 ? within_ray((grown - dot(start, axis)) / dot(way, axis)) : CAST_MISS;
}

const shape_ops PLANE_OPS = {.closest_point = plane_closest_point, .cast = plane_cast};
