/* What each kind of shape provides, from a file of its own. shape.h is the way to call it. */
#ifndef PHYSICS_GEOMETRY_SHAPE_OPS_H
#define PHYSICS_GEOMETRY_SHAPE_OPS_H

#include "physics/geometry/point.h"

typedef enum {
    SHAPE_PLANE, /* all that lies behind the centre, seen along the axis */
    SHAPE_RING,
    SHAPE_DISC,
    SHAPE_ARC, /* the axis points at its middle */
    SHAPE_BOX  /* a segment is a rounded box of no height */
} shape_kind;

/* A core (a circle, a point, a box) grown by `rounding` on every side. */
typedef struct {
    shape_kind kind;
    double rounding;
    double radius;      /* ring, arc */
    point corner;       /* box: half its size; arc: the direction of one end */
    double axis_offset; /* from the shape's angle to the axis */
    double swing;       /* how far the core's farthest point moves in a turn of one radian */
} shape_geometry;

typedef struct {
    point center, axis;
} pose;

/* A wall's steady motion over a stretch of time, which fractions from 0 to 1 divide. */
typedef struct {
    pose start;
    point move;
    double turn;
} sweep;

typedef struct {
    double distance;  /* negative inside */
    point normal;     /* away from the wall */
    double curvature; /* of a path that keeps this distance: negative in a hollow */
    double range; /* the place can move so far, and the same face, circle or corner stay closest */
} closest_point;

typedef struct {
    float low_x, low_y, high_x, high_y;
} aabb;

/* All that lies between two distances from a centre. */
typedef struct {
    float x, y, inner, outer;
} annulus;

#define MIN_RADIUS (1 / CAROM_MAX_MAGNITUDE)
#define CAST_MISS 2.0

/* The shares of a chord at which it meets the lines and circles that an outline is made of. Between
 * two of them it stays on one side. They are in order, with room for a last 1. */
typedef struct {
    point start, way; /* in the shape's frame */
    uint32_t count;
    double shares[4 * 2 + 1];
} chord_cuts;

typedef struct {
    bool has_direction; /* else its pose does not turn */
    /* How far the core reaches in a direction of its own frame. NULL: `radius`, in all. */
    double (*support)(const shape_geometry *shape, point way);
    /* Holds all within `margin` of the core. NULL: a box is as tight. */
    annulus (*annulus)(const shape_geometry *shape, pose at, double margin);
    void (*closest_point)(const shape_geometry *shape, const pose *at, point place,
                          closest_point *found);
    /* Casts a ray at the core, grown by `grown`, through a slice of a sweep that hardly turns. The
     * ray is counted from the moving centre. Gives a share of it, or CAST_MISS. */
    double (*cast)(const shape_geometry *shape, double grown, const sweep *slice, point start,
                   point way);
    /* NULL for what no sensor can be. */
    void (*cut)(const shape_geometry *shape, chord_cuts *cuts);
} shape_ops;

extern const shape_ops PLANE_OPS, RING_OPS, DISC_OPS, ARC_OPS, BOX_OPS;

/* A float of carom_shape that a kind reads, beside the centre and the angle. */
typedef struct {
    const char *name;
    size_t offset;
    float min;
} shape_parameter;

/* A carom_shape_kind. */
typedef struct {
    shape_geometry (*geometry)(const carom_shape *shape);
    double (*area)(const carom_shape *shape);
    shape_parameter parameters[4]; /* up to one with no name */
} shape_type;

extern const shape_type ARC_TYPE, SEGMENT_TYPE, BOX_TYPE, DISC_TYPE;

#endif
