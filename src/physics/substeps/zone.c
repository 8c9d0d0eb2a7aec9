#include "physics/substeps/zone.h"

#include "physics/links/links.h"
#include "physics/solver/constants.h"

/* Boxes are tried about the loads of more than a quarter of the greatest, an eighth, and so on. */
enum { FIRST_LEVEL = 2, LEVELS = 5 };

static float stress_of_load(const solver_state *solver)
{
    return solver->inverse_h * (solver->def->stiffness / STATIC_STIFFNESS);
}

static float zone_rate(const solver_state *solver)
{
    return min_f(solver->zone.controller.rate,
                 (float)(MAX_SUBSTEPS * solver->def->steps_per_second));
}

static float root_of_share(float share) { return sqrtf(max_f(share, 1.0f / MAX_SWEEPS)); }

/* At a rate R, a share s of the balls that need r costs R (1 + s r² / R²): least at R = r √s. */
float rate_for_loads(const solver_state *solver)
{
    return max_f(solver->controller.rate, zone_rate(solver) * root_of_share(solver->zone.share));
}

float zone_stiffness(const solver_state *solver)
{
    const float substeps = zone_rate(solver) * solver->h;
    return max_f(substeps * substeps, 1);
}

void zone_bear(solver_state *solver, float load, float zone_load, bool calm)
{
    const float stress = stress_of_load(solver);
    /* Any contact needs the least rate of the whole world, even one in the zone. */
    const float min_rate = max_f(load, zone_load) > 0 ? solver->contact_rate : 0;
    controller_update(&solver->controller, load * stress, min_rate, calm);
    /* The zone's windows pass as they would at its own rate. */
    for (uint32_t k = 0; solver->zone.share > 0 && (float)(k * k) < solver->zone_stiffness; k++)
        controller_update(&solver->zone.controller, zone_load * stress, min_rate, calm);
}

/* ---- Drawing it ----------------------------------------------------------------------------- */

/* The least box about the homes of the contacts whose loads pass each level. */
typedef struct {
    const body_row *bodies;
    float top; /* the greatest load, over the smaller radius */
    aabb boxes[LEVELS];
} load_map;

static float level_of(int level) { return 1 / (float)(1 << (FIRST_LEVEL + level)); }

static void map_load(load_map *map, row_pair pair, carom_vec2 impulse)
{
    if (!bears_load(impulse)) return;
    const body_row a = map->bodies[pair.first], b = map->bodies[pair.second];
    const float radius = min_f(a.radius, b.radius), load = (float)length(widen(impulse)) / radius;
    /* With a few balls to spare, so that a load may shift. */
    const aabb both = aabb_union(aabb_about((carom_vec2){a.x, a.y}, a.radius + 8 * radius),
                                 aabb_about((carom_vec2){b.x, b.y}, b.radius + 8 * radius));
    for (int level = 0; level < LEVELS; level++)
        if (load > map->top * level_of(level))
            map->boxes[level] = aabb_union(map->boxes[level], both);
}

static load_map map_loads(const solver_state *solver)
{
    const tile_set *tiles = &solver->broad.tiles;
    load_map map = {solver->balls->rows.body};
    for (int level = 0; level < LEVELS; level++) map.boxes[level] = EMPTY_BOX;
    for (uint32_t k = 0; k < all_tiles(tiles); k++)
        map.top = max_f(map.top, max_f(tiles->items[k].load, tiles->items[k].zone_load));
    for (const pair_tile *tile = tiles->items; tile < tiles->items + all_tiles(tiles); tile++) {
        for (size_t lane = 0; tile->touching && lane < tile->blocks.count * BLOCK_LANES; lane++)
            map_load(&map, tile_pair(tile, lane), tile_impulse(tile, lane));
        for (size_t k = 0; k < tile->walls.count; k++) {
            const wall_pair *pair = &tile->walls.items[k];
            map_load(&map, (row_pair){pair->row, pair->row}, pair->impulse);
        }
    }
    return map;
}

static float share_within(const ball_store *balls, aabb box)
{
    uint32_t within = 0;
    for (uint32_t row = 0; row < balls->row_count; row++)
        within += box_holds_home(box, balls->rows.body[row]);
    return (float)within / (float)balls->row_count;
}

/* A zone, and the rate of the contacts outside it. */
typedef struct {
    aabb box;
    float share, rate;
} zone_choice;

static float cost_of(zone_choice choice, float inner_rate)
{
    const float rate = max_f(choice.rate, inner_rate * root_of_share(choice.share));
    return rate + choice.share * max_f(inner_rate * inner_rate / rate - rate, 0);
}

/* Links and liquids have no zone, and their loads may last. */
static float least_outer_rate(const solver_state *solver, bool risen)
{
    const float others = max_f(solver->links->load, solver->liquid.load) * stress_of_load(solver);
    return max_f(max_f(solver->contact_rate, sqrtf(others / LASTING_OVERLAP)),
                 risen ? solver->zone.rate_before : 0);
}

/* Loads that have just risen are added to the zone, and the rest may go on as before them. */
static zone_choice cheapest_choice(const solver_state *solver, float rate, bool risen)
{
    const pressed_zone *zone = &solver->zone;
    const load_map map = map_loads(solver);
    const float for_top = risen ? rate_for_passing(map.top * stress_of_load(solver)) : rate;
    const float least = least_outer_rate(solver, risen);
    zone_choice best = {.rate = INFINITY};
    for (int level = 0; level < LEVELS; level++) {
        const aabb box =
            risen && zone->share > 0 ? aabb_union(zone->box, map.boxes[level]) : map.boxes[level];
        const zone_choice choice = {box, share_within(solver->balls, box),
                                    max_f(for_top * sqrtf(level_of(level)), least)};
        if (choice.share > 0 && cost_of(choice, rate) < cost_of(best, rate)) best = choice;
    }
    return best;
}

/* Each change stirs the balls that it hands from one rate to the other. So, like a rate's fall, it
 * must save a third. */
static void redraw(solver_state *solver, bool risen)
{
    pressed_zone *zone = &solver->zone;
    substep_controller *outer = &solver->controller;
    const substep_controller inner =
        zone->controller.rate > outer->rate ? zone->controller : *outer;
    const float cost = cost_of((zone_choice){zone->box, zone->share, outer->rate}, inner.rate);
    if (3 * least_outer_rate(solver, risen) > 2 * cost) return;
    const zone_choice best = cheapest_choice(solver, inner.rate, risen);
    if (3 * cost_of(best, inner.rate) > 2 * cost) return;
    *zone = (pressed_zone){best.box, best.share, inner, zone->rate_before, zone->age};
    *outer = (substep_controller){.rate = risen ? best.rate : outer->rate};
    solver->list_holds = false;
}

/* Balls come and go, and loads fade. */
static void keep_if_needed(solver_state *solver)
{
    pressed_zone *zone = &solver->zone;
    zone->share = share_within(solver->balls, zone->box);
    if (zone->share > 0 && zone->controller.rate > solver->controller.rate) return;
    *zone = (pressed_zone){0};
    solver->list_holds = false;
}

void zone_review(solver_state *solver, uint32_t substeps)
{
    pressed_zone *zone = &solver->zone;
    zone->age += substeps;
    if (solver->controller.rate * solver->h > 1 + TOLERANCE) redraw(solver, true);
    if ((float)zone->age < LOAD_WINDOW) return;
    if (zone->share > 0) keep_if_needed(solver);
    redraw(solver, false);
    zone->age = 0;
    zone->rate_before = solver->controller.rate;
}
