/* A tile's pairs reach into the next tile alone. So one thread can do a band of tiles in one pass,
 * while their balls are in its cache; the seams between bands follow. */
#include "physics/solver/schedule.h"

/* More bands than threads even out their loads. */
enum { BANDS_PER_THREAD = 4 };

typedef struct {
    const solver_state *solver;
    tile_work first, on_pairs, on_balls;
    uint32_t bands;
} tile_run;

/* Each band starts on an even tile. */
static uint32_t band_start(const tile_run *run, uint32_t band)
{
    const uint32_t count = (uint32_t)run->solver->broad.tiles.count;
    return band == run->bands ? count
                              : 2 * (uint32_t)((uint64_t)(count + 1) / 2 * band / run->bands);
}

static void run_on(const tile_run *run, tile_work work, uint32_t tile)
{
    const tile_set *tiles = &run->solver->broad.tiles;
    if (work && tile < tiles->count) work(run->solver, &tiles->items[tile]);
}

/* What the even tile's pairs were the last to hold up. */
static void finish_before(const tile_run *run, uint32_t even)
{
    run_on(run, run->on_pairs, even - 1);
    run_on(run, run->on_balls, even - 1);
    run_on(run, run->on_balls, even);
}

static void run_band(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const tile_run *run = context;
    const uint32_t begin = band_start(run, band), end = band_start(run, band + 1);
    for (uint32_t even = begin; even < end; even += 2) {
        run_on(run, run->first, even);
        run_on(run, run->first, even + 1);
        run_on(run, run->on_pairs, even);
        if (even > begin || !run->on_pairs) finish_before(run, even);
    }
    if (band + 1 == run->bands && end % 2 == 0) finish_before(run, end);
}

static void run_seam(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    finish_before(context, band_start(context, band));
}

static void run_tiles(const solver_state *solver, tile_work first, tile_work on_pairs,
                      tile_work on_balls)
{
    const tile_set *tiles = &solver->broad.tiles;
    if (tiles->count == 0) return;
    const uint32_t threads = pool_threads(solver->broad.pool),
                   most = (uint32_t)(tiles->count + 1) / 2;
    const uint32_t wanted = threads > 1 ? BANDS_PER_THREAD * threads : 1;
    tile_run run = {solver, first, on_pairs, on_balls, wanted < most ? wanted : most};
    if (on_pairs) on_pairs(solver, &tiles->items[tiles->count]);
    pool_run(solver->broad.pool, run_band, &run, run.bands);
    if (on_pairs) pool_run(solver->broad.pool, run_seam, &run, run.bands);
}

void run_on_tiles(const solver_state *solver, tile_work on_pairs, tile_work on_balls)
{
    run_tiles(solver, NULL, on_pairs, on_balls);
}

void run_on_tiles_after(const solver_state *solver, tile_work first, tile_work on_pairs,
                        tile_work on_balls)
{
    const tile_set *tiles = &solver->broad.tiles;
    const bool far_pairs = tiles->count > 0 && tiles->items[tiles->count].blocks.count > 0;
    if (first && far_pairs) run_tiles(solver, NULL, NULL, first);
    run_tiles(solver, far_pairs ? NULL : first, on_pairs, on_balls);
}
