/* A box, and a segment, which is a rounded box of no height. */
#include "physics/geometry/primitives.h"

static double box_support(const shape_geometry *box, point way)
{
    return fabs(way.x) * box->corner.x + fabs(way.y) * box->corner.y;
}

/* A long box is nearly an arc about a far centre, at 32 to 64 of its lengths. The distance is a
 * power of two, so that walls that run side by side have their centres side by side too. */
static annulus box_annulus(const shape_geometry *box, pose at, double margin)
{
    const bool is_wide = box->corner.x >= box->corner.y;
    const double half_length = max_d(box->corner.x, box->corner.y);
    const double half_width = min_d(box->corner.x, box->corner.y);
    const point across = is_wide ? quarter_turn(at.axis) : at.axis;
    if (half_length * min_d(fabs(across.x), fabs(across.y)) <= 2 * (half_width + margin))
        return (annulus){0}; /* its bounds are as good */
    const double far = ldexp(128, ilogb(half_length));
    return annulus_about(along(at.center, across, far * sign_of(across.y)), far - half_width,
                         length((point){half_length, far + half_width}), margin);
}

static closest_point closest_on_box(point corner, point local)
{
    const point side = {sign_of(local.x), sign_of(local.y)};
    const point beyond = {fabs(local.x) - corner.x, fabs(local.y) - corner.y};
    if (beyond.x > 0 && beyond.y >= 0)
        return within_range(closest_on_point((point){beyond.x * side.x, beyond.y * side.y}),
                            min_d(beyond.x, beyond.y));
    const double range = max_d(min_d(max_d(beyond.x, beyond.y), -min_d(beyond.x, beyond.y)), 0);
    if (beyond.x > beyond.y) return (closest_point){beyond.x, {side.x, 0}, 0, range};
    return (closest_point){beyond.y, {0, side.y}, 0, range};
}

static void box_closest_point(const shape_geometry *box, const pose *at, point place,
                              closest_point *found)
{
    *found =
        rounded(box, closest_on_box(box->corner, into_frame(minus(place, at->center), at->axis)));
    found->normal = out_of_frame(found->normal, at->axis);
}

/* The two faces at x = ±`half_x`, which reach to y = ±`half_y`. */
static double cast_faces(point start, point way, double half_x, double half_y)
{
    if (start.x * way.x >= 0) return CAST_MISS;
    const double share = (fabs(start.x) - half_x) / fabs(way.x);
    return fabs(start.y + way.y * share) <= half_y ? within_ray(share) : CAST_MISS;
}

static double cast_in_frame(point corner, double grown, point start, point way)
{
    double first =
        min_d(cast_faces(start, way, corner.x + grown, corner.y),
              cast_faces(quarter_turn(start), quarter_turn(way), corner.y + grown, corner.x));
    for (int k = 0; k < 4; k++) {
        const point at = {k & 1 ? corner.x : -corner.x, k & 2 ? corner.y : -corner.y};
        first = min_d(first, cast_circle(minus(start, at), way, grown, ENTERING));
    }
    return first;
}

static double box_cast(const shape_geometry *box, double grown, const sweep *slice, point start,
                       point way)
{
    const point from = into_frame(start, slice->start.axis);
    const point to = into_frame(plus(start, way), sweep_axis_at(slice, 1));
    return cast_in_frame(box->corner, grown, from, minus(to, from));
}

/* By the two lines on which one coordinate is ±`half`. */
static void cut_by_slab(chord_cuts *cuts, double start, double way, double half)
{
    if (way == 0) return;
    cut_at(cuts, (-half - start) / way);
    cut_at(cuts, (half - start) / way);
}

static void box_cut(const shape_geometry *box, chord_cuts *cuts)
{
    cut_by_slab(cuts, cuts->start.x, cuts->way.x, box->corner.x);
    cut_by_slab(cuts, cuts->start.y, cuts->way.y, box->corner.y + box->rounding);
    cut_by_circle(cuts, (point){-box->corner.x, 0}, box->rounding);
    cut_by_circle(cuts, (point){box->corner.x, 0}, box->rounding);
}

const shape_ops BOX_OPS = {true, box_support, box_annulus, box_closest_point, box_cast, box_cut};

static shape_geometry box_geometry(const carom_shape *box)
{
    const point half = times(widen(box->size), 0.5);
    return (shape_geometry){.kind = SHAPE_BOX, .corner = half, .swing = length(half)};
}

static double box_area(const carom_shape *box) { return (double)box->size.x * (double)box->size.y; }

const shape_type BOX_TYPE = {box_geometry,
                             box_area,
                             {{"width", offsetof(carom_shape, size.x), MIN_RADIUS},
                              {"height", offsetof(carom_shape, size.y), MIN_RADIUS}}};

static shape_geometry segment_geometry(const carom_shape *segment)
{
    const double half = (double)segment->size.x / 2, rounding = (double)segment->thickness / 2;
    return (shape_geometry){
        .kind = SHAPE_BOX, .rounding = rounding, .corner = {half, 0}, .swing = half};
}

static double segment_area(const carom_shape *segment)
{
    const double width = (double)segment->thickness;
    return (double)segment->size.x * width + PI * width * width / 4;
}

const shape_type SEGMENT_TYPE = {segment_geometry,
                                 segment_area,
                                 {{"length", offsetof(carom_shape, size.x), 0},
                                  {"thickness", offsetof(carom_shape, thickness), 0}}};

carom_shape carom_segment(carom_vec2 from, carom_vec2 to, float thickness)
{
    const point way = minus(widen(to), widen(from));
    return (carom_shape){.kind = CAROM_SHAPE_SEGMENT,
                         .center = narrow(along(widen(from), way, 0.5)),
                         .angle = (float)maths_atan2(way.y, way.x),
                         .thickness = thickness,
                         .size = {(float)length(way), 0}};
}
