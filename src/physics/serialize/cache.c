/* The solver's cache: its rates, the rows in their order and to their last digit, and the impulses
 * of the contacts. It is read twice: to see that all of it agrees with the saved state, and to take
 * it. */
#include "physics/serialize/cache.h"

#include <float.h>

#include "physics/serialize/neighbour_list.h"
#include "physics/solver/constants.h"

enum { ROW_BYTES = 4, CONTACT_BYTES = 24 };

/* A ball's position, speed and acceleration stay well within this, and so do its impulses and its
 * potential. */
#define MAX_CACHED (CAROM_MAX_MAGNITUDE * CAROM_MAX_MAGNITUDE)

static void archive_floats(archive file, float *const *values, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        archive_f32(file, values[k]);
        expect(file, fabsf(*values[k]) <= MAX_CACHED);
    }
}

#define ARCHIVE_FLOATS(file, ...)                                                                  \
    archive_floats(file, (float *const[]){__VA_ARGS__}, COUNT_OF(((float *const[]){__VA_ARGS__})))

typedef struct {
    substep_controller controller, force_clock;
    double elapsed, substep;
    uint32_t substeps;
    virial_tensor virial;
    rest_state rest;
    pressed_zone zone;
    float impact_rate;
    bool forces_stale, rough, turning, accelerated, rolling, has_materials;
} cached_rates;

static void archive_controller(archive file, substep_controller *control)
{
    float *const values[] = {&control->rate, &control->mean_stress, &control->peak_rate};
    for (size_t k = 0; k < COUNT_OF(values); k++) {
        archive_f32(file, values[k]);
        expect(file, *values[k] >= 0 && isfinite(*values[k]));
    }
    archive_u32(file, &control->age);
}

static void archive_rest(archive file, rest_state *rest)
{
    for (size_t k = 0; k < COUNT_OF(rest->stir); k++) {
        archive_f32(file, &rest->stir[k]);
        expect(file, rest->stir[k] >= 0);
    }
    archive_u32(file, &rest->age);
    archive_u32(file, &rest->steps_left);
    archive_flag(file, &rest->settled);
}

static void archive_zone(archive file, pressed_zone *zone)
{
    ARCHIVE_FLOATS(file, &zone->box.low_x, &zone->box.low_y, &zone->box.high_x, &zone->box.high_y,
                   &zone->share, &zone->rate_before);
    archive_controller(file, &zone->controller);
    archive_u32(file, &zone->age);
    expect(file, zone->share <= 1 &&
                     (zone->share > 0 || (zone->share == 0 && zone->controller.rate == 0)));
}

static void archive_rates(archive file, cached_rates *rates)
{
    bool *const flags[] = {&rates->forces_stale, &rates->rough,   &rates->turning,
                           &rates->accelerated,  &rates->rolling, &rates->has_materials};
    for (size_t k = 0; k < COUNT_OF(flags); k++) archive_flag(file, flags[k]);
    archive_controller(file, &rates->controller);
    archive_controller(file, &rates->force_clock);
    archive_rest(file, &rates->rest);
    archive_zone(file, &rates->zone);
    archive_f32(file, &rates->impact_rate);
    expect(file, rates->impact_rate >= 0);
    archive_u32(file, &rates->substeps);
    archive_f64(file, &rates->elapsed);
    archive_f64(file, &rates->substep);
    double *const virial[] = {&rates->virial.xx, &rates->virial.xy, &rates->virial.yy};
    for (size_t k = 0; k < COUNT_OF(virial); k++) {
        archive_f64(file, virial[k]);
        expect(file, isfinite(*virial[k]));
    }
}

/* All of a living ball's row that its definition does not give. */
typedef struct {
    carom_vec2 home, offset, previous, applied, pull;
    point pulled_at;
    float potential, rim, rolled;
} cached_row;

static void archive_row(archive file, const cached_rates *rates, cached_row *row)
{
    ARCHIVE_FLOATS(file, &row->home.x, &row->home.y, &row->offset.x, &row->offset.y,
                   &row->previous.x, &row->previous.y);
    if (rates->turning) ARCHIVE_FLOATS(file, &row->rim, &row->rolled);
    if (!rates->accelerated || rates->forces_stale) return;
    ARCHIVE_FLOATS(file, &row->applied.x, &row->applied.y, &row->pull.x, &row->pull.y,
                   &row->potential);
    archive_point(file, &row->pulled_at);
    expect(file, length(row->pulled_at) <= (double)MAX_CACHED);
}

/* Between two rows, or a row and a wall's id. */
typedef struct {
    uint32_t row, other;
    carom_vec2 impulse;
    float friction, rolling;
} cached_contact;

static void archive_contact(archive file, cached_contact *contact)
{
    archive_u32(file, &contact->row);
    archive_u32(file, &contact->other);
    ARCHIVE_FLOATS(file, &contact->impulse.x, &contact->impulse.y, &contact->friction,
                   &contact->rolling);
}

/* ---- Saving --------------------------------------------------------------------------------- */

static void save_row(const ball_store *balls, const cached_rates *rates, uint32_t row,
                     byte_writer *out)
{
    const ball_rows *rows = &balls->rows;
    const bool living = rows->body[row].radius > 0;
    write_u32(out, living ? balls->records[rows->slot[row]].id : CAROM_NO_ID);
    if (!living) return;
    const ball_extra extra = balls->accelerated ? balls->extras[rows->slot[row]] : (ball_extra){0};
    const spin_row spin = balls->turning ? rows->spin[row] : (spin_row){0};
    cached_row cached = {{rows->body[row].x, rows->body[row].y},
                         {rows->motion[row].x, rows->motion[row].y},
                         rows->previous[row],
                         extra.applied,
                         extra.pull,
                         extra.pulled_at,
                         extra.potential,
                         spin.rim,
                         spin.rolled};
    archive_row((archive){.out = out}, rates, &cached);
}

/* Each returns how many contacts bear a load, and writes them unless `out` is NULL. */
static size_t save_contact(cached_contact contact, byte_writer *out)
{
    if (!bears_load(contact.impulse)) return 0;
    if (out) archive_contact((archive){.out = out}, &contact);
    return 1;
}

static size_t save_ball_contacts(const tile_set *tiles, byte_writer *out)
{
    size_t count = 0;
    for (uint32_t k = 0; k < all_tiles(tiles); k++) {
        const pair_tile *tile = &tiles->items[k];
        for (size_t index = 0; tile->touching && index < tile->blocks.count * BLOCK_LANES;
             index++) {
            const size_t block = index / BLOCK_LANES, lane = index % BLOCK_LANES;
            const row_pair pair = tile_pair(tile, index);
            count += save_contact(
                (cached_contact){
                    pair.first, pair.second, tile_impulse(tile, index),
                    tiles->grip >= GRIP_SLIDING ? tile->friction.items[block].impulse[lane] : 0,
                    tiles->grip >= GRIP_ROLLING ? tile->rolling.items[block].impulse[lane] : 0},
                out);
        }
    }
    return count;
}

static size_t save_wall_contacts(const tile_set *tiles, byte_writer *out)
{
    size_t count = 0;
    for (size_t k = 0; k < tiles->count; k++) {
        for (size_t j = 0; j < tiles->items[k].walls.count; j++) {
            const wall_pair *pair = &tiles->items[k].walls.items[j];
            count += save_contact(
                (cached_contact){pair->row, pair->id, pair->impulse, pair->friction, pair->rolling},
                out);
        }
    }
    return count;
}

void save_cache(const carom_world *world, byte_writer *out)
{
    const solver_state *solver = &world->solver;
    const ball_store *balls = &world->balls;
    cached_rates rates = {solver->controller,  world->force_clock, solver->elapsed,
                          solver->substep,     solver->substeps,   solver->virial,
                          solver->rest,        solver->zone,       solver->impact_rate,
                          world->forces_stale, solver->rough,      balls->turning,
                          balls->accelerated,  balls->rolling,     balls->has_materials};
    write_u32(out, CACHE_VERSION);
    archive_rates((archive){.out = out}, &rates);
    write_u64(out, balls->row_count);
    for (uint32_t row = 0; row < balls->row_count; row++) save_row(balls, &rates, row, out);
    write_u64(out, save_ball_contacts(&solver->broad.tiles, NULL));
    save_ball_contacts(&solver->broad.tiles, out);
    write_u64(out, save_wall_contacts(&solver->broad.tiles, NULL));
    save_wall_contacts(&solver->broad.tiles, out);
    save_neighbour_list(solver, out);
}

/* ---- Loading -------------------------------------------------------------------------------- */

typedef struct {
    cached_rates rates;
    size_t rows, ball_contacts, wall_contacts;
} cache_sizes;

/* The state was loaded with each ball's row the same as its slot. */
static bool row_agrees(const ball_store *balls, uint32_t slot, const cached_row *cached)
{
    const body_row body = balls->rows.body[slot];
    const float rim = balls->turning ? balls->rows.spin[slot].rim : 0;
    return cached->home.x + cached->offset.x == body.x &&
           cached->home.y + cached->offset.y == body.y &&
           fabsf(cached->rim - rim) <= RESOLUTION * fabsf(rim) + FLT_MIN;
}

static void check_rows(archive file, const ball_store *balls, const cache_sizes *sizes)
{
    uint32_t *seen = balls->key, living = 0;
    memset(seen, 0, balls->count * sizeof *seen);
    for (size_t row = 0; row < sizes->rows; row++) {
        const carom_ball_id id = read_u32(file.in);
        if (id == CAROM_NO_ID) continue;
        const uint32_t slot = balls_slot_of(balls, id);
        cached_row cached = {0};
        archive_row(file, &sizes->rates, &cached);
        if (!expect(file, slot != NO_ROW && !seen[slot]++ && row_agrees(balls, slot, &cached)))
            return;
        living++;
    }
    expect(file, living == balls->count);
}

static size_t check_contacts(archive file, size_t rows, bool of_balls)
{
    const size_t count = read_count(file.in, CONTACT_BYTES);
    for (size_t k = 0; k < count; k++) {
        cached_contact contact = {0};
        archive_contact(file, &contact);
        expect(file, contact.row < rows &&
                         (!of_balls || (contact.row < contact.other && contact.other < rows)));
    }
    return count;
}

static bool cache_agrees(const carom_world *world, byte_reader in, cache_sizes *sizes)
{
    const archive file = {.in = &in};
    const ball_store *balls = &world->balls;
    const cached_rates *rates = &sizes->rates;
    archive_rates(file, &sizes->rates);
    sizes->rows = read_count(&in, ROW_BYTES);
    /* It may remember a feature that no ball uses any more, but cannot forget one. */
    if (!expect(file, sizes->rows <= CAROM_MAX_BALLS && rates->rough >= world->solver.rough &&
                          rates->turning >= (balls->turning || rates->rough) &&
                          rates->accelerated >= balls->accelerated &&
                          rates->has_materials >= balls->has_materials &&
                          rates->rolling >= balls->rolling && rates->rough >= rates->rolling &&
                          (rates->accelerated || rates->forces_stale || !world_has_forces(world)) &&
                          rates->elapsed >= 0 && rates->elapsed < world_step_duration(world)))
        return false;
    check_rows(file, balls, sizes);
    sizes->ball_contacts = check_contacts(file, sizes->rows, true);
    sizes->wall_contacts = check_contacts(file, sizes->rows, false);
    const double share = rates->substep * world->def.steps_per_second;
    return expect(file, (share >= (double)RESOLUTION && share <= 1 / (double)RESOLUTION) ||
                            (share == 0 && sizes->ball_contacts + sizes->wall_contacts == 0));
}

static void take_rates(carom_world *world, const cached_rates *rates)
{
    solver_state *solver = &world->solver;
    solver->controller = rates->controller;
    solver->elapsed = rates->elapsed;
    solver->substeps = rates->substeps;
    solver->virial = rates->virial;
    solver->rest = rates->rest;
    solver->zone = rates->zone;
    solver->impact_rate = rates->impact_rate;
    solver->rough = rates->rough;
    if (rates->substep > 0) solver_set_substep(solver, rates->substep);
    world->force_clock = rates->force_clock;
    world->forces_stale = rates->forces_stale;
    world->balls.accelerated = rates->accelerated;
    world->balls.rolling = rates->rolling;
    world->balls.has_materials = rates->has_materials;
    if (rates->accelerated || rates->has_materials) balls_start_extras(&world->balls);
    if (rates->turning) balls_start_turning(&world->balls);
}

static void take_rows(archive file, ball_store *balls, const cache_sizes *sizes)
{
    const ball_rows from = balls->rows, to = balls->spare;
    read_u64(file.in);
    for (uint32_t row = 0; row < sizes->rows; row++) {
        const carom_ball_id id = read_u32(file.in);
        const uint32_t slot = id == CAROM_NO_ID ? 0 : balls_slot_of(balls, id);
        const body_row body = id == CAROM_NO_ID ? (body_row){.inverse_mass = 1} : from.body[slot];
        cached_row cached = {0};
        if (id != CAROM_NO_ID) archive_row(file, &sizes->rates, &cached);
        to.slot[row] = slot;
        to.body[row] = (body_row){cached.home.x, cached.home.y, body.radius, body.inverse_mass};
        to.motion[row] = (motion_row){cached.offset.x, cached.offset.y, from.motion[slot].vx,
                                      from.motion[slot].vy};
        to.previous[row] = cached.previous;
        if (balls->turning)
            to.spin[row] = (spin_row){from.spin[slot].angle, cached.rolled, cached.rim, cached.rim};
        if (id == CAROM_NO_ID || !balls->accelerated) continue;
        balls->extras[slot].applied = cached.applied;
        balls->extras[slot].pull = cached.pull;
        balls->extras[slot].pulled_at = cached.pulled_at;
        balls->extras[slot].potential = cached.potential;
    }
    balls_swap_rows(balls, true);
    balls->row_count = (uint32_t)sizes->rows;
}

/* The contacts make one tile, which the next neighbour list takes them over from. */
static bool make_tile(tile_set *tiles, const cache_sizes *sizes)
{
    const size_t blocks = blocks_for(sizes->ball_contacts);
    if (!tiles_make(tiles, 1, 0) || !tile_reserve_blocks(tiles->items, blocks, GRIP_ROLLING) ||
        !ARRAY_RESERVE(tiles->items->walls, sizes->wall_contacts))
        return false;
    pair_tile *tile = tiles->items;
    tiles->grip = GRIP_ROLLING;
    tile->touching = blocks > 0;
    tile->blocks.count = blocks;
    tile->walls.count = sizes->wall_contacts;
    if (blocks == 0) return true;
    tile->blocks.items[blocks - 1] = (pair_block){0};
    tile->contacts.items[blocks - 1] = (contact_block){0};
    tile->friction.items[blocks - 1] = (friction_block){0};
    tile->rolling.items[blocks - 1] = (rolling_block){0};
    return true;
}

static void take_contacts(archive file, pair_tile *tile)
{
    cached_contact contact = {0};
    for (size_t k = 0, count = read_count(file.in, CONTACT_BYTES); k < count; k++) {
        const size_t block = k / BLOCK_LANES, lane = k % BLOCK_LANES;
        archive_contact(file, &contact);
        tile->blocks.items[block].first[lane] = contact.row * ROW_SIZE;
        tile->blocks.items[block].second[lane] = contact.other * ROW_SIZE;
        tile->contacts.items[block].px[lane] = contact.impulse.x;
        tile->contacts.items[block].py[lane] = contact.impulse.y;
        tile->friction.items[block].impulse[lane] = contact.friction;
        tile->rolling.items[block].impulse[lane] = contact.rolling;
    }
    for (size_t k = 0, count = read_count(file.in, CONTACT_BYTES); k < count; k++) {
        archive_contact(file, &contact);
        tile->walls.items[k] =
            (wall_pair){contact.row, contact.other, .impulse = contact.impulse,
                        .friction = contact.friction, .rolling = contact.rolling};
    }
}

carom_status load_cache(carom_world *world, byte_reader *in)
{
    byte_reader rest = *in;
    const archive file = {.in = &rest};
    ball_store *balls = &world->balls;
    cache_sizes sizes = {0};
    if (read_u32(&rest) != CACHE_VERSION || !cache_agrees(world, rest, &sizes)) return CAROM_OK;
    if (!balls_reserve(balls, &world->views->balls, (uint32_t)sizes.rows - balls->count) ||
        !make_tile(&world->solver.broad.tiles, &sizes))
        return CAROM_ERROR_MEMORY;
    archive_rates(file, &sizes.rates);
    take_rates(world, &sizes.rates);
    take_rows(file, balls, &sizes);
    take_contacts(file, world->solver.broad.tiles.items);
    world->views->balls.rows_current = false;
    return load_neighbour_list(&world->solver, &rest);
}
