/* The order of impacts that cannot reach each other does not matter, so bands of the grid are
 * simulated apart: on threads, and within the cache. Each also simulates a halo, and so has its own
 * account of the balls that reach over its seams. Where two neighbours' accounts agree, both are
 * exact; where they differ, the two are simulated again as one. So the result has the same bits
 * however the bands are cut. */
#include "physics/impacts/impacts.h"

#include <stdlib.h>

#include "physics/impacts/simulate.h"

/* A band is worth a thread from so many approaches on, and leaves the cache beyond so many balls.
 */
enum { BAND_APPROACHES = 64, BAND_BALLS = 1 << 15, BAND_ROWS = 4 * HALO_ROWS };

struct impact_solver {
    ARRAY(impact_band) workers;
    ARRAY(band_result) bands; /* all that own memory */
    uint32_t band_count;
};

bool impacts_reserve(impact_solver **impacts, uint32_t threads)
{
    if (!*impacts) *impacts = calloc(1, sizeof **impacts);
    impact_solver *own = *impacts;
    if (!own || !ARRAY_RESERVE(own->workers, threads)) return false;
    while (own->workers.count < threads)
        own->workers.items[own->workers.count++] = (impact_band){0};
    return true;
}

void impacts_free(impact_solver *impacts)
{
    if (!impacts) return;
    for (size_t k = 0; k < impacts->workers.count; k++) band_free(&impacts->workers.items[k]);
    for (size_t k = 0; k < impacts->bands.count; k++) {
        const band_result *band = &impacts->bands.items[k];
        void *const arrays[] = {band->ends.items, band->events.items, band->pushes.items,
                                band->terms.items, band->bends.items};
        for (size_t j = 0; j < COUNT_OF(arrays); j++) free(arrays[j]);
    }
    free(impacts->workers.items);
    free(impacts->bands.items);
    free(impacts);
}

static size_t work_of(const pair_tile *tile)
{
    return tile->approaches.count + tile->wall_approaches.count + tile->strays.count;
}

/* Cuts whole tiles into bands of even work. */
static bool cut_bands(impact_solver *impacts, const solver_state *solver, size_t work)
{
    const tile_set *tiles = &solver->broad.tiles;
    const size_t threads = pool_threads(solver->broad.pool), most = work / BAND_APPROACHES;
    size_t wanted = threads * (solver->balls->count / (threads * BAND_BALLS) + 1);
    if (wanted > most) wanted = most > 0 ? most : 1;
    /* Bands have no halo across a seam. */
    if (solver->broad.grid.turned ? solver->def->wrap_x : solver->def->wrap_y) wanted = 1;
    if (!ARRAY_RESERVE(impacts->bands, wanted)) return false;
    while (impacts->bands.count < wanted)
        impacts->bands.items[impacts->bands.count++] = (band_result){0};

    impacts->band_count = 0;
    size_t sum = 0;
    for (const pair_tile *tile = tiles->items; tile < tiles->items + tiles->count; tile++) {
        band_result *band = &impacts->bands.items[impacts->band_count - (impacts->band_count > 0)];
        if (impacts->band_count == 0 ||
            (impacts->band_count < wanted &&
             (sum + work_of(tile) / 2) * wanted >= work * impacts->band_count &&
             band->grid_end - band->grid_begin >= BAND_ROWS)) {
            band = &impacts->bands.items[impacts->band_count++];
            band->grid_begin = tile->grid_begin;
            band->begin = tile->begin;
            band->done = false;
        }
        band->grid_end = tile->grid_end;
        band->end = tile->end;
        sum += work_of(tile);
    }
    return true;
}

static void simulate_band(void *context, uint32_t index, uint32_t worker)
{
    const solver_state *solver = context;
    band_result *band = &solver->impacts->bands.items[index];
    if (!band->done) band_simulate(&solver->impacts->workers.items[worker], solver, band);
}

/* Joins the neighbours that disagree, and returns whether there were any. */
static bool join_bands(impact_solver *impacts)
{
    band_result *bands = impacts->bands.items;
    const uint32_t count = impacts->band_count;
    uint32_t last = 0;
    for (uint32_t k = 1; k < count; k++) {
        if (bands[last].seam_digest[1] == bands[k].seam_digest[0]) {
            const band_result spare = bands[++last];
            bands[last] = bands[k];
            bands[k] = spare;
            continue;
        }
        bands[last].grid_end = bands[k].grid_end;
        bands[last].end = bands[k].end;
        bands[last].seam_digest[1] = bands[k].seam_digest[1];
        bands[last].done = false;
    }
    impacts->band_count = last + 1;
    return impacts->band_count < count;
}

static void commit_band(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    const solver_state *solver = context;
    band_result *band = &solver->impacts->bands.items[index];
    const float lead = solver->lead;
    bool strayed = false;
    const ball_store *balls = solver->balls;
    for (size_t k = 0; k < band->ends.count; k++) {
        const path_end *end = &band->ends.items[k];
        const motion_row motion = end->motion;
        kick_row *kick = &balls->kicks[end->row];
        kick->last_vx = motion.vx;
        kick->last_vy = motion.vy;
        balls->rows.motion[end->row] = (motion_row){motion.x, motion.y, motion.vx + kick->x * lead,
                                                    motion.vy + kick->y * lead};
        float *slack = &balls->reaches.slack[end->row];
        const float kept[] = {*slack, -1};
        *slack = kept[motion.x * motion.x + motion.y * motion.y > *slack * *slack];
        strayed |= *slack < 0;
        if (!solver->rough) continue;
        spin_row *spin = &balls->rows.spin[end->row];
        *spin = (spin_row){spin->angle, spin->rolled + end->roll_change,
                           spin->rim + end->rim_change, spin->last_rim + end->rim_change};
    }
    band->strayed = strayed;
}

static int compare_pushes(const void *first, const void *second)
{
    const wall_push *a = first, *b = second;
    if (a->row != b->row) return a->row < b->row ? -1 : 1;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    if (a->impulse.x != b->impulse.x) return a->impulse.x < b->impulse.x ? -1 : 1;
    return (a->impulse.y > b->impulse.y) - (a->impulse.y < b->impulse.y);
}

static int compare_terms(const void *first, const void *second)
{
    const virial_term *a = first, *b = second;
    if (a->row != b->row) return a->row < b->row ? -1 : 1;
    if (a->impacts != b->impacts) return a->impacts < b->impacts ? -1 : 1;
    return (a->other > b->other) - (a->other < b->other);
}

static void collect_reports(solver_state *solver, band_result *band)
{
    solver->list_holds &= !band->strayed;
    solver->counts->ball_collisions += band->ball_impacts;
    solver->counts->wall_collisions += band->wall_impacts;
    bool whole = !band->reports_lost;
    for (size_t k = 0; k < band->events.count; k++)
        whole &= ARRAY_PUSH(solver->events, band->events.items[k]);
    for (size_t k = 0; k < band->bends.count; k++)
        whole &= solver->note_bend(solver->context, band->bends.items[k]);
    solver->events_lost |= !whole;
    /* By row, the sums have one order however the bands are cut. */
    if (band->pushes.count > 1)
        qsort(band->pushes.items, band->pushes.count, sizeof(wall_push), compare_pushes);
    for (size_t k = 0; k < band->pushes.count; k++)
        walls_push(solver->walls, band->pushes.items[k].wall, band->pushes.items[k].impulse);
    if (band->terms.count > 1)
        qsort(band->terms.items, band->terms.count, sizeof(virial_term), compare_terms);
    for (size_t k = 0; k < band->terms.count; k++)
        virial_add(&solver->virial, band->terms.items[k].virial);
}

bool impacts_take(solver_state *solver)
{
    impact_solver *impacts = solver->impacts;
    size_t work = 0;
    for (uint32_t k = 0; k < all_tiles(&solver->broad.tiles); k++)
        work += work_of(&solver->broad.tiles.items[k]);
    if (work == 0) return true;
    if (!cut_bands(impacts, solver, work)) return false;
    do {
        pool_run(solver->broad.pool, simulate_band, solver, impacts->band_count);
        for (uint32_t k = 0; k < impacts->band_count; k++)
            if (impacts->bands.items[k].failed) return false;
    } while (join_bands(impacts));
    pool_run(solver->broad.pool, commit_band, solver, impacts->band_count);
    for (uint32_t k = 0; k < impacts->band_count; k++)
        collect_reports(solver, &impacts->bands.items[k]);
    return true;
}
