#include "physics/geometry/shape.h"

#include <float.h>

#include "base/array.h"
#include "physics/geometry/primitives.h"

const shape_ops *const SHAPE_OPS[] = {[SHAPE_PLANE] = &PLANE_OPS,
                                      [SHAPE_RING] = &RING_OPS,
                                      [SHAPE_DISC] = &DISC_OPS,
                                      [SHAPE_ARC] = &ARC_OPS,
                                      [SHAPE_BOX] = &BOX_OPS};

static const shape_type *const TYPES[] = {[CAROM_SHAPE_ARC] = &ARC_TYPE,
                                          [CAROM_SHAPE_SEGMENT] = &SEGMENT_TYPE,
                                          [CAROM_SHAPE_BOX] = &BOX_TYPE,
                                          [CAROM_SHAPE_DISC] = &DISC_TYPE};

const shape_type *shape_type_of(carom_shape_kind kind)
{
    return (size_t)kind < COUNT_OF(TYPES) ? TYPES[kind] : NULL;
}

carom_shape shape_cleaned(const carom_shape *shape)
{
    carom_shape used = {.kind = shape->kind, .center = shape->center, .angle = shape->angle};
    for (const shape_parameter *each = TYPES[shape->kind]->parameters; each->name; each++)
        memcpy((char *)&used + each->offset, (const char *)shape + each->offset, sizeof(float));
    return used;
}

/* Queries have no way to refuse an unknown kind, and take it for an arc. */
shape_geometry shape_geometry_of(const carom_shape *shape)
{
    const shape_type *type = shape_type_of(shape->kind);
    return (type ? type : &ARC_TYPE)->geometry(shape);
}

pose shape_pose(const shape_geometry *shape, point center, double angle)
{
    if (!SHAPE_OPS[shape->kind]->has_direction) return (pose){center, {1, 0}};
    return (pose){center, maths_direction(angle + shape->axis_offset)};
}

pose shape_pose_at(const shape_geometry *shape, const sweep *motion, double fraction)
{
    return (pose){along(motion->start.center, motion->move, fraction),
                  SHAPE_OPS[shape->kind]->has_direction ? sweep_axis_at(motion, fraction)
                                                        : motion->start.axis};
}

static double support(const shape_geometry *shape, point way)
{
    const shape_ops *ops = SHAPE_OPS[shape->kind];
    return ops->support ? ops->support(shape, way) : shape->radius;
}

aabb shape_aabb(const shape_geometry *shape, pose at, double margin)
{
    const point right = into_frame((point){1, 0}, at.axis), down = quarter_turn(right);
    const double largest = fabs(at.center.x) + fabs(at.center.y) + shape->radius + shape->swing;
    const double grown = (shape->rounding + margin) * 1.001 + largest * (double)FLT_EPSILON;
    return (aabb){(float)(at.center.x - support(shape, times(right, -1)) - grown),
                  (float)(at.center.y - support(shape, times(down, -1)) - grown),
                  (float)(at.center.x + support(shape, right) + grown),
                  (float)(at.center.y + support(shape, down) + grown)};
}

bounding_volume shape_bounding_volume(const shape_geometry *shape, pose at, double margin)
{
    const shape_ops *ops = SHAPE_OPS[shape->kind];
    bounding_volume where = {.box = shape_aabb(shape, at, margin)};
    if (ops->annulus) where.ring = ops->annulus(shape, at, shape->rounding + margin);
    return where;
}

/* Turning is followed in straight slices of at most this angle. */
#define SLICE_TURN (1.0 / 32)
enum { MAX_SLICES = 256 };

double shape_cast(const shape_geometry *shape, const sweep *motion, const cast_input *ball)
{
    const double left = 1 - ball->fraction;
    const point way = minus(ball->to, ball->from);
    const pose first_pose = shape_pose_at(shape, motion, ball->fraction);
    const closest_point near = shape_closest_point(shape, first_pose, ball->from);

    /* Cast as if the ball were just clear, so that it starts outside whatever the rounding. */
    const double hair = ball->radius * 1e-6;
    double grown = shape->rounding + ball->radius;
    const double closing = fabs(way.x) + fabs(way.y) + fabs(motion->move.x) + fabs(motion->move.y) +
                           fabs(motion->turn) * shape->swing;
    if (near.distance - ball->radius > closing + hair) return CAST_MISS;
    if (near.distance - ball->radius < hair) {
        const point wall_way = times(sweep_move_at(motion, ball->from, ball->fraction), left);
        if (dot(minus(way, wall_way), near.normal) < 0) return ball->fraction;
        grown = shape->rounding + near.distance - hair;
        if (grown <= 0) return CAST_MISS;
    }

    const double turn = SHAPE_OPS[shape->kind]->has_direction ? motion->turn * left : 0;
    const int slices = 1 + (int)min_d(fabs(turn) / SLICE_TURN, MAX_SLICES);
    const double part = 1.0 / slices;
    sweep slice = {first_pose, times(motion->move, left * part), turn * part};
    for (int k = 0; k < slices; k++) {
        const point from = along(ball->from, way, k * part),
                    to = along(ball->from, way, (k + 1) * part);
        const double share =
            SHAPE_OPS[shape->kind]->cast(shape, grown, &slice, minus(from, slice.start.center),
                                         minus(minus(to, from), slice.move));
        if (share <= 1) return ball->fraction + left * (k + share) * part;
        slice.start = shape_pose_at(shape, &slice, 1);
    }
    return CAST_MISS;
}

float carom_shape_distance(const carom_shape *shape, carom_vec2 place)
{
    const shape_geometry traced = shape_geometry_of(shape);
    const pose at = shape_pose(&traced, widen(shape->center), (double)shape->angle);
    return (float)shape_closest_point(&traced, at, widen(place)).distance;
}
