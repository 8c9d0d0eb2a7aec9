#include "scene/births.h"

#include <math.h>

#include "base/error.h"
#include "base/maths.h"
#include "scene/simulation_state.h"

enum {
    SPOTS_TRIED = 8,
    SIBLINGS_AVOIDED = 64, /* the latest of one birth; overlaps with the rest part by themselves */
    CROWD = 6              /* a ball that would touch this many is not born */
};

#define MAX_COVER 0.8

bool cap_allows_balls(simulation *sim, uint64_t more)
{
    if (simulation_counts(sim).balls + more <= sim->max_balls) return true;
    simulation_notify(sim, NOTICE_BALL_CAP,
                      "growth stopped at the cap of %llu balls; `max_balls` sets another",
                      (unsigned long long)sim->max_balls);
    return false;
}

bool cap_allows_crowding(simulation *sim, carom_vec2 position, float radius)
{
    const carom_shape disc = {.kind = CAROM_SHAPE_DISC, .center = position, .radius = radius};
    if (carom_world_balls_in(sim->world, &disc, NULL, 0) < CROWD) return true;
    simulation_notify(sim, NOTICE_CROWDED,
                      "growth stopped near (%g, %g), where a new ball would lie on %d others",
                      (double)position.x, (double)position.y, CROWD);
    return false;
}

/* In whole shares of the world, so that the order of the balls cannot change the sum. */
static double measure_covered_area(const simulation *sim, double world_area)
{
    const double share = world_area / 0x1p36;
    carom_balls balls;
    carom_balls_init(&balls);
    carom_world_balls(sim->world, &balls);
    uint64_t shares = 0;
    for (size_t i = 0; i < balls.count; i++) {
        const double radius = balls.radius[i];
        shares += (uint64_t)(min_d(PI * radius * radius, world_area) / share);
    }
    return (double)shares * share;
}

bool cap_grants_area(simulation *sim, double more)
{
    const carom_vec2 size = simulation_world_def(sim).size;
    const double world_area = (double)size.x * (double)size.y;
    if (sim->covered_area < 0) sim->covered_area = measure_covered_area(sim, world_area);
    if (more <= 0 || sim->covered_area + more <= MAX_COVER * world_area) {
        sim->covered_area += more;
        return true;
    }
    simulation_notify(sim, NOTICE_AREA_CAP, "growth stopped: balls may cover %g%% of the world",
                      100 * MAX_COVER);
    return false;
}

carom_vec2 births_keep_inside(const carom_world_def *world, carom_vec2 position)
{
    if (!world->open[CAROM_EDGE_LEFT]) position.x = max_f(position.x, 0);
    if (!world->open[CAROM_EDGE_TOP]) position.y = max_f(position.y, 0);
    if (!world->open[CAROM_EDGE_RIGHT]) position.x = min_f(position.x, world->size.x);
    if (!world->open[CAROM_EDGE_BOTTOM]) position.y = min_f(position.y, world->size.y);
    return position;
}

static bool is_inside(const carom_world_def *world, carom_vec2 position)
{
    const carom_vec2 kept = births_keep_inside(world, position);
    return kept.x == position.x && kept.y == position.y;
}

carom_status births_check(const scene_birth *birth, const carom_world_def *world, scene_place place,
                          carom_error *error)
{
    const carom_shape *region = &birth->region.shape;
    if (birth->has_at && !is_inside(world, birth->at))
        return scene_fail(
            place, error, "at: [%g, %g] is outside the solid world, which is %g by %g",
            (double)birth->at.x, (double)birth->at.y, (double)world->size.x, (double)world->size.y);
    if (birth->region.given && !is_inside(world, region->center) &&
        region->kind != CAROM_SHAPE_ARC &&
        carom_shape_distance(region, births_keep_inside(world, region->center)) > 0)
        return scene_fail(place, error, "the region is outside the solid world, which is %g by %g",
                          (double)world->size.x, (double)world->size.y);
    return CAROM_OK;
}

carom_status births_tag(simulation *sim, const scene_ball_template *ball, uint32_t source,
                        uint64_t turn, uint32_t *tag, carom_error *error)
{
    style wanted = {NO_COLOR, simulation_find_name(sim, ball->name), source};
    if (ball->colors.count > 0)
        wanted.color = style_color(ball->colors.items[turn % ball->colors.count]);
    return style_table_tag(&sim->styles, wanted, tag, error);
}

static double draw(rng *random, carom_range range)
{
    return rng_uniform(random, range.low, range.high);
}

/* All but its position and its tag. */
static carom_ball_def draw_ball(rng *random, const scene_birth *birth)
{
    const scene_ball_template *like = &birth->ball;
    carom_ball_def ball;
    carom_ball_def_init(&ball);
    const double radius = draw(random, like->radius);
    const double mass =
        like->has_mass ? draw(random, like->mass) : (double)like->density * PI * radius * radius;
    const double speed = draw(random, like->speed);
    const point heading = maths_direction(draw(random, birth->direction));
    double velocity[2] = {(double)like->velocity.x + speed * heading.x,
                          (double)like->velocity.y + speed * heading.y};
    for (int axis = 0; axis < 2; axis++) {
        velocity[axis] += rng_uniform(random, -like->velocity_spread, like->velocity_spread);
        if (like->temperature > 0)
            velocity[axis] += rng_normal(random) * sqrt((double)like->temperature / mass);
    }
    ball.radius = (float)radius;
    ball.mass = (float)mass;
    ball.velocity = (carom_vec2){(float)velocity[0], (float)velocity[1]};
    ball.spin = (float)draw(random, like->spin);
    ball.acceleration = like->acceleration;
    ball.material = like->material;
    return ball;
}

/* Evenly by area, and such that a ball of this radius lies within the region where it can. */
static carom_vec2 draw_point(rng *random, const carom_shape *region, double radius)
{
    const double u = rng_uniform(random, 0, 1), v = rng_uniform(random, 0, 1);
    double angle = region->angle;
    point local = {0, 0};
    if (region->kind == CAROM_SHAPE_BOX) {
        local.x = (u - 0.5) * max_d((double)region->size.x - 2 * radius, 0);
        local.y = (v - 0.5) * max_d((double)region->size.y - 2 * radius, 0);
    } else {
        const bool is_ring = region->kind == CAROM_SHAPE_ARC;
        const double middle = region->radius;
        const double half_band = max_d((double)region->thickness / 2 - radius, 0);
        const double inner = is_ring ? max_d(middle - half_band, 0) : 0;
        const double outer = is_ring ? middle + half_band : max_d(middle - radius, 0);
        local.x = sqrt(inner * inner + u * (outer * outer - inner * inner));
        angle += v * (is_ring ? min_d(region->sweep, TAU) : TAU);
    }
    const point turn = maths_direction(angle);
    return (carom_vec2){(float)((double)region->center.x + local.x * turn.x - local.y * turn.y),
                        (float)((double)region->center.y + local.x * turn.y + local.y * turn.x)};
}

static bool touches_a_sibling(const simulation *sim, const carom_ball_def *ball)
{
    const size_t count = sim->newborn.count;
    for (size_t i = count > SIBLINGS_AVOIDED ? count - SIBLINGS_AVOIDED : 0; i < count; i++) {
        const carom_ball_def *other = &sim->newborn.items[i];
        const float dx = other->position.x - ball->position.x;
        const float dy = other->position.y - ball->position.y, reach = other->radius + ball->radius;
        if (dx * dx + dy * dy < reach * reach) return true;
    }
    return false;
}

static bool is_clear(const simulation *sim, const carom_ball_def *ball)
{
    return !touches_a_sibling(sim, ball) &&
           carom_world_wall_at(sim->world, ball->position, ball->radius) == CAROM_NO_ID &&
           carom_world_ball_at(sim->world, ball->position, ball->radius) == CAROM_NO_ID;
}

/* Takes a clear spot where it finds one, or else one that is neither in a wall nor crowded. */
static bool place_ball(simulation *sim, const carom_world_def *world, const carom_shape *region,
                       carom_ball_def *ball)
{
    const bool is_point = region->kind == CAROM_SHAPE_DISC && region->radius == 0;
    bool has_spot = false;
    carom_vec2 spot = {0, 0};
    for (int tries = is_point ? 1 : SPOTS_TRIED; tries > 0; tries--) {
        ball->position = draw_point(&sim->random, region, ball->radius);
        if (!is_inside(world, ball->position)) continue;
        if (is_clear(sim, ball)) return true;
        if (carom_world_wall_at(sim->world, ball->position, 0) != CAROM_NO_ID) continue;
        has_spot = true;
        spot = ball->position;
    }
    ball->position = spot;
    return has_spot && cap_allows_crowding(sim, spot, ball->radius);
}

static carom_shape region_of(birth_order order, const carom_world_def *world)
{
    if (order.birth->region.given) return order.birth->region.shape;
    const carom_vec2 *spot = order.birth->has_at ? &order.birth->at : order.where;
    if (spot) return (carom_shape){CAROM_SHAPE_DISC, births_keep_inside(world, *spot)};
    return (carom_shape){.kind = CAROM_SHAPE_BOX,
                         .center = {world->size.x / 2, world->size.y / 2},
                         .size = world->size};
}

carom_status births_add(simulation *sim, birth_order order, uint64_t wanted, carom_ball_id *first,
                        carom_error *error)
{
    const carom_world_def world = simulation_world_def(sim);
    const carom_shape region = region_of(order, &world);
    sim->newborn.count = 0;
    for (uint64_t i = 0; i < wanted && cap_allows_balls(sim, sim->newborn.count + 1); i++) {
        carom_ball_def ball = draw_ball(&sim->random, order.birth);
        if (!place_ball(sim, &world, &region, &ball)) continue;
        if (!cap_grants_area(sim, PI * (double)ball.radius * (double)ball.radius)) break;
        TRY(births_tag(sim, &order.birth->ball, order.source, order.turn + sim->newborn.count,
                       &ball.tag, error));
        if (!ARRAY_PUSH(sim->newborn, ball)) return error_no_memory(error);
    }
    if (sim->newborn.count == 0) return CAROM_OK;
    return carom_world_add_balls(sim->world, sim->newborn.items, sim->newborn.count,
                                 sizeof *sim->newborn.items, first, error);
}
