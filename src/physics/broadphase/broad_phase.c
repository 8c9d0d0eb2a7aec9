#include "physics/broadphase/broad_phase.h"

#include <stdlib.h>

#include "physics/broadphase/search.h"
#include "physics/broadphase/sort.h"
#include "physics/broadphase/wall_search.h"
#include "platform/clock.h"

static void free_scratch(broad_phase *phase)
{
    for (uint32_t k = 0; k < phase->threads; k++) {
        found_pairs_free(&phase->scratch[k].found);
        free(phase->scratch[k].colours.items);
        free(phase->scratch[k].groups.items);
        free(phase->scratch[k].walls.items);
    }
    free(phase->scratch);
}

bool broad_phase_set_pool(broad_phase *phase, thread_pool *pool)
{
    const uint32_t threads = pool_threads(pool);
    if (threads > phase->threads) {
        search_scratch *scratch = calloc(threads, sizeof *scratch);
        if (!scratch) return false;
        free_scratch(phase);
        phase->scratch = scratch;
        phase->threads = threads;
    }
    phase->pool = pool;
    return true;
}

void broad_phase_free(broad_phase *phase)
{
    free_scratch(phase);
    grid_free(&phase->grid);
    tiles_free(&phase->tiles);
    tiles_free(&phase->spare);
    free(phase->tallies.items);
}

typedef struct {
    const broad_phase *phase;
    const ball_store *balls;
    float scale;
} handover;

static void carry_from_tile(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    const handover *over = context;
    const broad_phase *phase = over->phase;
    const pair_tile *old = &phase->spare.items[index];
    if (old->touching)
        phase->kernels->carry(
            old, phase->spare.grip < phase->tiles.grip ? phase->spare.grip : phase->tiles.grip,
            over->balls->new_row, &phase->tiles, over->scale);
    carry_wall_impulses(old, over->balls, &phase->tiles, over->scale);
}

static bool walls_hold_any(const tile_set *tiles)
{
    for (size_t k = 0; k < tiles->count; k++) {
        const pair_tile *tile = &tiles->items[k];
        for (size_t j = 0; j < tile->walls.count; j++)
            if (bears_load(tile->walls.items[j].impulse)) return true;
    }
    return false;
}

/* Puts the present rows aside, and the tiles if they have impulses to hand on; or takes them back.
 */
static void swap_with_spares(broad_phase *phase, ball_store *balls, bool mid_step, bool tiles_too)
{
    balls_swap_rows(balls, mid_step);
    if (!tiles_too) return;
    const tile_set tiles = phase->tiles;
    phase->tiles = phase->spare;
    phase->spare = tiles;
}

/* Homes lie within the world, and paths are so short that no reach passes a quarter of it. */
static void wrap_homes(forecast *plan, const ball_store *balls, carom_vec2 period)
{
    plan->typical_radius =
        min_f(plan->typical_radius, shortest_period(period) / (8 * DIAMETERS_PER_PERIOD));
    balls_wrap(balls, period, plan->span / 2, plan->typical_radius);
}

bool broad_phase_update(broad_phase *phase, ball_store *balls, const wall_set *walls,
                        list_options options, carom_counts *counts)
{
    const double start = clock_seconds();
    const bool carrying = tiles_touching(&phase->tiles);
    const bool holding = carrying || walls_hold_any(&phase->tiles);
    if (!phase->plan.restored && wraps(walls->period))
        wrap_homes(&phase->plan, balls, walls->period);
    if (!phase->plan.restored && !grid_lay_out(&phase->grid, balls, &phase->plan)) return false;

    swap_with_spares(phase, balls, options.mid_step, holding);
    phase->tiles.grip = balls->rolling ? GRIP_ROLLING : options.rough ? GRIP_SLIDING : GRIP_NONE;
    const bool made = sort_into_grid(phase, balls, options.mid_step);
    const double sorted = clock_seconds();
    if (!made || !find_pairs(phase, balls, walls, carrying)) {
        phase->tiles.count = 0;
        swap_with_spares(phase, balls, options.mid_step, holding);
        return false;
    }

    balls->row_count = balls->count;
    handover over = {phase, balls, options.scale};
    if (holding) pool_run(phase->pool, carry_from_tile, &over, all_tiles(&phase->spare));
    for (uint32_t k = 0; k < all_tiles(&phase->tiles); k++)
        balls->kicks[phase->tiles.items[k].idle_row] = (kick_row){0};
    counts->cell_size = (double)phase->grid.cell_height;
    counts->sort_seconds += sorted - start;
    counts->search_seconds += clock_seconds() - sorted;
    return true;
}
