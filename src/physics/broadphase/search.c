/* Finds the pairs. Narrow balls find each other in the cells around them. A wide one, a giant or a
 * bullet, searches as far as it needs to and lists its pairs with all that reach less far. The
 * double loop takes the same rows in the same order, and so makes the same list. */
#include "physics/broadphase/search.h"

#include "physics/bodies/material.h"
#include "physics/broadphase/coloring.h"
#include "physics/broadphase/wall_search.h"

typedef struct {
    const broad_phase *phase;
    const ball_store *balls;
    const wall_set *walls;
    pair_search search;
    bool carrying;
} searching;

/* Of two equal reaches, the earlier ball lists the pair. */
static uint32_t scan_around(const searching *job, row_scan scan, uint32_t *found, uint32_t count,
                            uint32_t most)
{
    const pair_kernels *kernels = job->phase->kernels;
    const uint32_t ball = scan.ball;
    if (scan.begin < ball) {
        const row_scan before = {ball, scan.begin, scan.end < ball ? scan.end : ball,
                                 scan.limit * (1 - 0x1p-24f)};
        count = kernels->scan(&job->search, before, found, count, most);
    }
    if (scan.begin <= ball) scan.begin = ball + 1;
    return scan.begin < scan.end ? kernels->scan(&job->search, scan, found, count, most) : count;
}

static uint32_t find_partners(const searching *job, uint32_t ball, uint32_t *found, uint32_t most)
{
    const pair_search *search = &job->search;
    const ball_grid *grid = search->grid;
    const float reach = search->reaches->radius[ball], span = 2.01f * reach;
    if (search->brute)
        return scan_around(job, (row_scan){ball, 0, search->ball_count, reach}, found, 0, most);

    const cell_range cells = grid_cells_about(
        grid, (carom_vec2){search->reaches->x[ball], search->reaches->y[ball]}, span);
    uint32_t count = 0;
    for (uint32_t line = cells.top; line <= cells.bottom; line++) {
        const uint32_t *starts = grid_row_starts(grid, line);
        const row_scan scan = {ball, starts[cells.left], starts[cells.right + 1], reach};
        if (scan.begin < scan.end) count = scan_around(job, scan, found, count, most);
    }
    return count;
}

static bool list_wide_pair(const searching *job, uint32_t ball, uint32_t other, pair_tile *tile)
{
    return balls_pass(job->balls, ball, other) ||
           ARRAY_PUSH(tile->wide,
                      (row_pair){other < ball ? other : ball, other < ball ? ball : other});
}

static bool list_wide_ball(const searching *job, uint32_t ball, pair_tile *tile,
                           found_pairs *scratch)
{
    const uint32_t most = max_partners(&job->search, job->search.reaches->radius[ball]);
    if (!ARRAY_PUSH(tile->wide_balls, ball) || !ARRAY_RESERVE(scratch->second, most + SCAN_OVERRUN))
        return false;
    const uint32_t *partners = scratch->second.items;
    const uint32_t count = find_partners(job, ball, scratch->second.items, most);
    for (uint32_t k = 0; k < count; k++)
        if (!list_wide_pair(job, ball, partners[k], tile)) return false;
    return true;
}

/* The image of a ball looks for those that reach less far, as a wide ball does. */
static bool list_image(const searching *job, uint32_t ball, carom_vec2 image, pair_tile *tile)
{
    const reach_columns *reaches = job->search.reaches;
    const float reach = reaches->radius[ball];
    const cell_range cells = grid_cells_about(job->search.grid, image, 2.01f * reach);
    const size_t most = tile->wide.count + max_partners(&job->search, reach);
    for (uint32_t line = cells.top; line <= cells.bottom; line++) {
        const uint32_t *starts = grid_row_starts(job->search.grid, line);
        for (uint32_t other = starts[cells.left];
             other < starts[cells.right + 1] && tile->wide.count < most; other++) {
            const float x = reaches->x[other] - image.x, y = reaches->y[other] - image.y;
            const float near = reach + reaches->radius[other];
            const bool lesser =
                reaches->radius[other] < reach || (reaches->radius[other] == reach && other > ball);
            if (lesser && x * x + y * y < near * near && !list_wide_pair(job, ball, other, tile))
                return false;
        }
    }
    return true;
}

static bool list_seam_pairs(const searching *job, pair_tile *tile)
{
    const reach_columns *reaches = job->search.reaches;
    for (uint32_t ball = tile->begin; ball < tile->end; ball++) {
        const circle_images images = images_of((carom_vec2){reaches->x[ball], reaches->y[ball]},
                                               2 * reaches->radius[ball], job->walls->period);
        for (int k = 1; k < images.count; k++)
            if (!list_image(job, ball, images.centers[k], tile)) return false;
    }
    return true;
}

static bool narrow_balls_are_liquid(const searching *job, const pair_tile *tile)
{
    for (uint32_t ball = tile->begin; ball < tile->end; ball++)
        if (!ball_extras(job->balls, ball)->liquid &&
            job->search.reaches->radius[ball] <= job->search.grid->narrow_reach)
            return false;
    return true;
}

static void find_wide_pairs(void *context, uint32_t index, uint32_t worker)
{
    const searching *job = context;
    pair_tile *tile = &job->phase->tiles.items[index];
    const float *reach = job->search.reaches->radius, narrow = job->search.grid->narrow_reach;
    /* Any crowd has a few wide balls now and then, which should not cost an allocation. */
    if (!ARRAY_RESERVE(tile->wide, TILE_BALLS / 4) ||
        !ARRAY_RESERVE(tile->wide_balls, TILE_BALLS / 4))
        tile->failed = true;
    const pair_kernels *kernels = job->phase->kernels;
    for (uint32_t ball = tile->begin;
         (ball = kernels->first_above(reach, ball, tile->end, narrow)) < tile->end; ball++)
        if (!list_wide_ball(job, ball, tile, &job->phase->scratch[worker].found))
            tile->failed = true;
    tile->liquid = job->balls->has_liquid && narrow_balls_are_liquid(job, tile);
    if (wraps(job->walls->period) && !list_seam_pairs(job, tile)) tile->failed = true;
}

/* The tile that runs a pair which a wide ball of tile `finder` found. */
static uint32_t home_of(const tile_set *tiles, uint32_t finder, row_pair pair)
{
    if (pair.first >= tiles->items[finder].begin)
        return pair.second < tile_limit(tiles, finder) ? finder : (uint32_t)tiles->count;
    return pair.first >= tiles->items[finder - 1].begin ? finder - 1 : (uint32_t)tiles->count;
}

static bool take_wide_pairs(const tile_set *tiles, uint32_t home, found_pairs *found)
{
    const bool far = home == tiles->count;
    const uint32_t end = far || home + 2 > tiles->count ? (uint32_t)tiles->count : home + 2;
    for (uint32_t finder = far ? 0 : home; finder < end; finder++) {
        const pair_tile *from = &tiles->items[finder];
        for (size_t k = 0; k < from->wide.count; k++) {
            const row_pair pair = from->wide.items[k];
            if (home_of(tiles, finder, pair) != home) continue;
            if (!ARRAY_PUSH(found->first, pair.first) || !ARRAY_PUSH(found->second, pair.second))
                return false;
        }
    }
    return true;
}

static bool index_wide_pairs(found_pairs *found, uint32_t first)
{
    const size_t size = 3 * (found->first.count - first);
    if (!ARRAY_RESERVE(found->lookup, size)) return false;
    found->lookup.count = size;
    if (size == 0) return true;
    memset(found->lookup.items, 0, size * sizeof *found->lookup.items);
    for (uint32_t index = first; index < found->first.count; index++) {
        size_t k =
            pair_hash((row_pair){found->first.items[index], found->second.items[index]}, size);
        while (found->lookup.items[k]) k = k + 1 < size ? k + 1 : 0;
        found->lookup.items[k] = index + 1;
    }
    return true;
}

static void start_rolling(const broad_phase *phase, const ball_store *balls, const pair_tile *tile,
                          size_t k)
{
    const contact_block *contact = &tile->contacts.items[k];
    rolling_block *rolling = &tile->rolling.items[k];
    *rolling = (rolling_block){0};
    for (int lane = 0; lane < BLOCK_LANES; lane++) {
        const uint32_t first = row_at(tile->blocks.items[k].first[lane]),
                       second = row_at(tile->blocks.items[k].second[lane]);
        if (first == second) continue;
        const float a = rolling->first_arm[lane] =
            1 / (contact->per_radius[lane] * balls->rows.body[first].radius);
        const float b = rolling->second_arm[lane] =
            1 / (contact->per_radius[lane] * balls->rows.body[second].radius);
        rolling->inertia[lane] =
            1 / max_f(contact->first_share[lane] * a * a + contact->second_share[lane] * b * b,
                      FLT_EPSILON);
        rolling->coefficient[lane] =
            rolling_friction_between(balls, first, second, phase->rolling_friction);
    }
}

void tile_start_touching(const broad_phase *phase, const ball_store *balls, pair_tile *tile)
{
    phase->kernels->pack_shares(balls->rows.body, tile);
    tile->touching = true;
    for (size_t k = 0; phase->tiles.grip >= GRIP_SLIDING && k < tile->blocks.count; k++) {
        const pair_block *block = &tile->blocks.items[k];
        friction_block *friction = &tile->friction.items[k];
        for (int lane = 0; lane < BLOCK_LANES; lane++) {
            friction->impulse[lane] = 0;
            friction->coefficient[lane] = phase->friction;
        }
        for (int lane = 0; balls->has_materials && lane < BLOCK_LANES; lane++) {
            const uint32_t first = row_at(block->first[lane]), second = row_at(block->second[lane]);
            if (first == second) continue;
            friction->coefficient[lane] = friction_between(
                ball_material(balls, first), ball_material(balls, second), phase->friction);
        }
        if (phase->tiles.grip >= GRIP_ROLLING) start_rolling(phase, balls, tile, k);
    }
}

static void drop_passing_pairs(const ball_store *balls, const pair_tile *tile, found_pairs *found)
{
    uint32_t *from = found->from.items, kept = 0;
    for (uint32_t ball = tile->begin, k = 0; ball < tile->end; ball++) {
        for (*from++ = kept; k < *from; k++) {
            found->first.items[kept] = ball;
            found->second.items[kept] = found->second.items[k];
            kept += !balls_pass(balls, ball, found->second.items[k]);
        }
    }
    found->first.count = found->second.count = *from = kept;
}

/* A liquid's particles make no pairs with each other. */
static bool find_narrow_pairs(const searching *job, uint32_t index, found_pairs *found)
{
    const tile_set *tiles = &job->phase->tiles;
    const pair_tile *tile = &tiles->items[index];
    if (index < tiles->count && tile->liquid && (index + 1 == tiles->count || tile[1].liquid)) {
        const size_t starts = tile->end - tile->begin + 1;
        if (!ARRAY_RESERVE(found->from, starts)) return false;
        memset(found->from.items, 0, starts * sizeof *found->from.items);
        found->first.count = found->second.count = 0;
        return true;
    }
    if (!job->phase->kernels->find_narrow(&job->search, tile, found)) return false;
    if (balls_may_pass(job->balls)) drop_passing_pairs(job->balls, tile, found);
    return true;
}

/* Joins the pairs that lie across a seam by the short way. */
static void wrap_pairs(const body_row *bodies, const pair_tile *tile, carom_vec2 period)
{
    const float half = shortest_period(period) / 2;
    for (pair_block *block = tile->blocks.items; block < tile->blocks.items + tile->blocks.count;
         block++) {
        for (int lane = 0; lane < BLOCK_LANES; lane++) {
            if (max_f(fabsf(block->dx[lane]), fabsf(block->dy[lane])) < half ||
                block->radii[lane] == 0)
                continue;
            const body_row a = bodies[row_at(block->first[lane])],
                           b = bodies[row_at(block->second[lane])];
            const carom_vec2 way = narrow(shortest_way(
                minus(widen((carom_vec2){b.x, b.y}), widen((carom_vec2){a.x, a.y})), period));
            block->dx[lane] = way.x;
            block->dy[lane] = way.y;
        }
    }
}

static bool group_pairs(const searching *job, const found_pairs *found, search_scratch *worker)
{
    const uint32_t count = (uint32_t)found->first.count;
    if (!ARRAY_RESERVE(worker->groups, count)) return false;
    FOR_ROWS(job->phase->kernels, group_pairs, 0, count, job->balls->rows.body, job->phase->zone,
             found, worker->groups.items);
    return true;
}

static bool list_tile(const searching *job, uint32_t index, search_scratch *worker)
{
    const broad_phase *phase = job->phase;
    pair_tile *tile = &phase->tiles.items[index];
    found_pairs *found = job->carrying ? &tile->found : &worker->found;
    if (!find_narrow_pairs(job, index, found)) return false;
    const uint32_t narrow_count = (uint32_t)found->first.count;
    if (!take_wide_pairs(&phase->tiles, index, found) || !group_pairs(job, found, worker) ||
        !color_tile(&phase->tiles, index, found, worker) ||
        !find_wall_pairs(phase, tile, job->balls, job->walls, worker) ||
        !ARRAY_RESERVE(tile->strays, tile->end - tile->begin))
        return false;
    phase->kernels->pack_pairs(job->balls->rows.body, tile);
    if (wraps(job->walls->period) && tile->blocks.count > 0)
        wrap_pairs(job->balls->rows.body, tile, job->walls->period);
    if (!job->carrying) return true;
    tile_start_touching(phase, job->balls, tile);
    return index_wide_pairs(found, narrow_count);
}

static void find_tile_pairs(void *context, uint32_t index, uint32_t worker)
{
    const searching *job = context;
    if (!list_tile(job, index, &job->phase->scratch[worker]))
        job->phase->tiles.items[index].failed = true;
}

bool find_pairs(const broad_phase *phase, const ball_store *balls, const wall_set *walls,
                bool carrying)
{
    const tile_set *tiles = &phase->tiles;
    searching job = {phase, balls, walls, broad_phase_search(phase, balls), carrying};
    pool_run(phase->pool, find_wide_pairs, &job, (uint32_t)tiles->count);
    pool_run(phase->pool, find_tile_pairs, &job, all_tiles(tiles));
    for (uint32_t k = 0; k < all_tiles(tiles); k++)
        if (tiles->items[k].failed) return false;
    return true;
}
