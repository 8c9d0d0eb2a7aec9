#include "physics/fluid.h"

#include <math.h>

/* The surface is a spring to a floating ball. These are the most radians of its bobbing that one
 * step may have to follow, and the drag a step that calms a ball which would need more. */
#define MOST_BOB_PER_STEP 0.5
#define CALMING_PER_STEP 0.5

typedef struct {
    double share; /* of the ball's area */
    double depth; /* how far the ball would have to move to be dry */
} immersion;

/* The area of the unit disc in the strip from 0 to x, above its axis; x is from 0 to 1. */
static double strip_area(double x)
{
    if (x == 1) return PI / 4;
    const double height = sqrt(1 - x * x);
    return (x * height + maths_atan2(x, height)) / 2;
}

/* The signed area of the unit disc in the rectangle from the origin to (x, y). */
static double corner_area(double x, double y)
{
    const double width = min_d(fabs(x), 1), height = min_d(fabs(y), 1);
    const double area = width * width + height * height <= 1
                            ? width * height
                            : strip_area(width) + strip_area(height) - PI / 4;
    return copysign(area, x * y);
}

/* `offset` is the ball's, in the frame of the box. */
static immersion immersion_in_box(carom_vec2 size, point offset, double radius)
{
    const double right = (double)size.x / 2 - fabs(offset.x), left = right - (double)size.x;
    const double bottom = (double)size.y / 2 - fabs(offset.y), top = bottom - (double)size.y;
    const double depth = min_d(right, bottom) + radius;
    if (depth <= 0) return (immersion){0, 0};
    if (depth >= 2 * radius) return (immersion){1, depth};
    const double x0 = left / radius, x1 = right / radius, y0 = top / radius, y1 = bottom / radius;
    const double area =
        (corner_area(x1, y1) - corner_area(x0, y1)) - (corner_area(x1, y0) - corner_area(x0, y0));
    return (immersion){clamp_d(area / PI, 0, 1), depth};
}

/* The area of a disc beyond a chord, from the chord's half length and its signed distance. */
static double cap_area(double radius, double half_chord, double distance)
{
    return radius * radius * maths_atan2(half_chord, distance) - half_chord * distance;
}

static immersion immersion_in_disc(double pond, point offset, double radius)
{
    const double apart = sqrt(offset.x * offset.x + offset.y * offset.y);
    const double depth = pond + radius - apart;
    if (depth <= 0) return (immersion){0, 0};
    if (apart <= fabs(pond - radius))
        return (immersion){min_d(pond * pond / (radius * radius), 1), depth};
    const double to_chord = ((apart - pond) * (apart + pond) + radius * radius) / (2 * apart);
    const double half_chord = sqrt(max_d(radius * radius - to_chord * to_chord, 0));
    const double area =
        cap_area(radius, half_chord, to_chord) + cap_area(pond, half_chord, apart - to_chord);
    return (immersion){clamp_d(area / (PI * radius * radius), 0, 1), depth};
}

void fluid_add(const carom_fluid *fluid, const carom_world_def *def, const carom_balls *balls,
               size_t first, size_t end, ball_force *forces)
{
    const carom_shape *region = &fluid->region;
    const point axis = maths_direction((double)region->angle);
    const point gravity = {(double)def->gravity.x, (double)def->gravity.y};
    const double weight = sqrt(gravity.x * gravity.x + gravity.y * gravity.y);
    const double fastest_bob = MOST_BOB_PER_STEP * def->steps_per_second;

    for (size_t i = first; i < end; i++) {
        const double radius = (double)balls->radius[i];
        const double dx = (double)balls->x[i] - (double)region->center.x;
        const double dy = (double)balls->y[i] - (double)region->center.y;
        const point offset = {dx * axis.x + dy * axis.y, dy * axis.x - dx * axis.y};
        const immersion wet = region->kind == CAROM_SHAPE_BOX
                                  ? immersion_in_box(region->size, offset, radius)
                                  : immersion_in_disc((double)region->radius, offset, radius);
        if (wet.share == 0) continue;

        const double displaced = (double)fluid->density * wet.share * PI * radius * radius;
        double lift = displaced / (double)balls->mass[i]; /* in units of gravity */
        double drag = (double)fluid->drag * wet.share;
        /* One step of the whole lift would throw a very light ball out faster than it came in. */
        const double most = fastest_bob * fastest_bob * wet.depth;
        if (lift * weight > most) {
            drag += CALMING_PER_STEP * def->steps_per_second * (1 - most / (lift * weight));
            lift = most / weight;
        }
        add_bounded(&forces[i].pull, -lift * gravity.x, -lift * gravity.y);
        forces[i].push.x += (float)drag * fluid->flow.x;
        forces[i].push.y += (float)drag * fluid->flow.y;
        forces[i].drag += (float)drag;
    }
}
