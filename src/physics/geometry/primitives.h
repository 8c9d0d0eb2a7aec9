/* The points, circles and rays that shapes are made from. */
#ifndef PHYSICS_GEOMETRY_PRIMITIVES_H
#define PHYSICS_GEOMETRY_PRIMITIVES_H

#include "physics/geometry/shape_ops.h"

static inline double sign_of(double value) { return value < 0 ? -1 : 1; }

static inline annulus annulus_about(point center, double inner, double outer, double margin)
{
    const double grown = margin * 1.001 + 1e-6 * (fabs(center.x) + fabs(center.y) + outer + margin);
    return (annulus){(float)center.x, (float)center.y, (float)max_d(inner - grown, 0),
                     (float)(outer + grown)};
}

/* The axis after a fraction of a sweep, for a shape that has a direction. */
static inline point sweep_axis_at(const sweep *motion, double fraction)
{
    if (motion->turn * fraction == 0) return motion->start.axis;
    return out_of_frame(maths_direction(motion->turn * fraction), motion->start.axis);
}

/* From the closest point on a shape's core to that on its outline. */
static inline closest_point rounded(const shape_geometry *shape, closest_point core)
{
    core.distance -= shape->rounding;
    return core;
}

static inline closest_point within_range(closest_point found, double range)
{
    found.range = min_d(found.range, range);
    return found;
}

static inline closest_point closest_on_point(point offset)
{
    const double distance = length(offset);
    if (distance == 0) return (closest_point){0, {0, -1}, 0, 0};
    const double inverse = 1 / distance;
    return (closest_point){distance, times(offset, inverse), inverse, distance};
}

typedef enum { ENTERING = -1, LEAVING = 1 } ray_crossing;

static inline double within_ray(double share)
{
    return share >= 0 && share <= 1 ? share : CAST_MISS;
}

static inline double cast_circle(point start, point way, double radius, ray_crossing which)
{
    const double squared = dot(way, way), side = cross(start, way);
    const double discriminant = squared * radius * radius - side * side;
    if (radius <= 0 || discriminant <= 0) return CAST_MISS;
    return within_ray(((double)which * sqrt(discriminant) - dot(start, way)) / squared);
}

static inline void cut_at(chord_cuts *cuts, double share)
{
    if (!(share > 0 && share < 1)) return;
    uint32_t place = cuts->count++;
    for (; place > 0 && cuts->shares[place - 1] > share; place--)
        cuts->shares[place] = cuts->shares[place - 1];
    cuts->shares[place] = share;
}

static inline void cut_by_circle(chord_cuts *cuts, point center, double radius)
{
    const point start = minus(cuts->start, center);
    const double squared = dot(cuts->way, cuts->way), side = cross(start, cuts->way);
    const double discriminant = squared * radius * radius - side * side;
    if (!(discriminant > 0)) return;
    cut_at(cuts, (-dot(start, cuts->way) - sqrt(discriminant)) / squared);
    cut_at(cuts, (-dot(start, cuts->way) + sqrt(discriminant)) / squared);
}

#endif
