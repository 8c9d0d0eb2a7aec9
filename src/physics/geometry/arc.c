/* An arc with round ends, and the ring that it becomes when closed. */
#include "physics/geometry/primitives.h"

static double arc_support(const shape_geometry *arc, point way)
{
    const point end = arc->corner;
    return way.x < end.x ? arc->radius * (way.x * end.x + fabs(way.y) * end.y) : arc->radius;
}

static annulus arc_annulus(const shape_geometry *arc, pose at, double margin)
{
    return annulus_about(at.center, arc->radius, arc->radius, margin);
}

static closest_point closest_on_circle(point offset, double radius)
{
    const closest_point center = closest_on_point(offset);
    const double distance = fabs(center.distance - radius);
    if (center.distance > radius)
        return (closest_point){distance, center.normal, center.curvature, distance};
    return (closest_point){distance, times(center.normal, -1), -center.curvature,
                           min_d(distance, center.distance)};
}

static bool arc_spans(const shape_geometry *arc, point local)
{
    return local.x >= length(local) * arc->corner.x;
}

static closest_point closest_on_arc(const shape_geometry *arc, point local)
{
    const point end = {arc->corner.x, arc->corner.y * sign_of(local.y)};
    const double to_end = fabs(cross(end, local));
    if (arc_spans(arc, local) && (local.x != 0 || local.y != 0))
        return within_range(closest_on_circle(local, arc->radius), to_end);
    return within_range(closest_on_point(along(local, end, -arc->radius)),
                        min_d(to_end, fabs(local.y)));
}

static void ring_closest_point(const shape_geometry *ring, const pose *at, point place,
                               closest_point *found)
{
    *found = rounded(ring, closest_on_circle(minus(place, at->center), ring->radius));
}

static void arc_closest_point(const shape_geometry *arc, const pose *at, point place,
                              closest_point *found)
{
    *found = rounded(arc, closest_on_arc(arc, into_frame(minus(place, at->center), at->axis)));
    found->normal = out_of_frame(found->normal, at->axis);
}

/* The circles are met in a frame that does not turn, where they are exact at any spin. */
static double arc_cast(const shape_geometry *arc, double grown, const sweep *slice, point start,
                       point way)
{
    double first = CAST_MISS;
    const point end_axis = sweep_axis_at(slice, arc->kind == SHAPE_RING ? 0 : 1);
    for (int side = -1; side <= 1; side += 2) {
        const double share =
            cast_circle(start, way, arc->radius + side * grown, side > 0 ? ENTERING : LEAVING);
        if (share < first &&
            (arc->kind == SHAPE_RING ||
             arc_spans(arc, into_frame(along(start, way, share), sweep_axis_at(slice, share)))))
            first = share;
        if (arc->kind == SHAPE_RING) continue;

        const point end = times((point){arc->corner.x, side * arc->corner.y}, arc->radius);
        const point before = out_of_frame(end, slice->start.axis);
        const point moved = minus(out_of_frame(end, end_axis), before);
        first = min_d(first, cast_circle(minus(start, before), minus(way, moved), grown, ENTERING));
    }
    return first;
}

static void arc_cut(const shape_geometry *arc, chord_cuts *cuts)
{
    for (int side = -1; side <= 1; side += 2) {
        cut_by_circle(cuts, (point){0, 0}, arc->radius + side * arc->rounding);
        const point end = times((point){arc->corner.x, side * arc->corner.y}, arc->radius);
        if (arc->kind == SHAPE_ARC) cut_by_circle(cuts, end, arc->rounding);
    }
}

const shape_ops RING_OPS = {false, NULL, arc_annulus, ring_closest_point, arc_cast, arc_cut};
const shape_ops ARC_OPS = {true, arc_support, arc_annulus, arc_closest_point, arc_cast, arc_cut};

static shape_geometry arc_geometry(const carom_shape *arc)
{
    const double radius = (double)arc->radius, rounding = (double)arc->thickness / 2;
    if (arc->sweep >= (float)TAU)
        return (shape_geometry){.kind = SHAPE_RING, .rounding = rounding, .radius = radius};
    const double half_sweep = (double)arc->sweep / 2;
    return (shape_geometry){.kind = SHAPE_ARC,
                            .rounding = rounding,
                            .radius = radius,
                            .corner = maths_direction(half_sweep),
                            .axis_offset = half_sweep,
                            .swing = radius};
}

static double arc_area(const carom_shape *arc)
{
    const double width = (double)arc->thickness;
    return min_d((double)arc->sweep, TAU) * (double)arc->radius * width + PI * width * width / 4;
}

const shape_type ARC_TYPE = {arc_geometry,
                             arc_area,
                             {{"sweep", offsetof(carom_shape, sweep), 0},
                              {"thickness", offsetof(carom_shape, thickness), 0},
                              {"radius", offsetof(carom_shape, radius), MIN_RADIUS}}};
