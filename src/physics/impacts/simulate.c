#include "physics/impacts/simulate.h"

#include <stdlib.h>

#include "physics/impacts/first.h"
#include "physics/impacts/outliers.h"
#include "physics/impacts/predict.h"
#include "physics/impacts/report.h"
#include "physics/impacts/resolve.h"
#include "physics/impacts/seams.h"
#include "physics/solver/wall_guard.h"

void band_free(impact_band *band)
{
    void *const arrays[] = {band->paths.items,      band->path_of.items,    band->anchors.items,
                            band->candidates.items, band->near_walls.items, band->pairs.items,
                            band->members.items};
    for (size_t k = 0; k < COUNT_OF(arrays); k++) free(arrays[k]);
    first_free(&band->firsts);
    queue_free(&band->queue);
    outliers_free(&band->outliers);
}

/* The band with its halo. */
typedef struct {
    uint32_t grid_begin, grid_end, begin, end;
} band_extent;

static band_extent extent_of(const ball_grid *grid, const band_result *band)
{
    const uint32_t top = band->grid_begin > HALO_ROWS ? band->grid_begin - HALO_ROWS : 0;
    const uint32_t bottom =
        band->grid_end + HALO_ROWS < grid->y.cells ? band->grid_end + HALO_ROWS : grid->y.cells;
    return (band_extent){top, bottom, *grid_row_starts(grid, top), *grid_row_starts(grid, bottom)};
}

static bool holds_row(band_extent extent, uint32_t row)
{
    return row >= extent.begin && row < extent.end;
}

static void enter_outliers(impact_band *band, const pair_tile *tile, band_extent extent)
{
    const ball_store *balls = band->balls;
    for (size_t k = 0; k < tile->wide_balls.count; k++) {
        const uint32_t row = tile->wide_balls.items[k];
        const circle around = {{balls->reaches.x[row], balls->reaches.y[row]},
                               balls->reaches.radius[row]};
        if (around.radius <= band->leash) continue;
        const cell_range cells = grid_cells_about(band->search.grid, around.center, around.radius);
        if (cells.bottom >= extent.grid_begin && cells.top < extent.grid_end &&
            !outliers_add(band, (outlier){around, row}))
            band->result->failed = true;
    }
    for (size_t k = 0; k < tile->strays.count; k++) {
        const stray_ball stray = tile->strays.items[k];
        const uint32_t index = holds_row(extent, stray.row) ? band_path(band, stray.row) : NO_PATH;
        if (index == NO_PATH) continue;
        const body_row body = balls->rows.body[stray.row];
        /* A bullet's start cannot be worked back from its end, which has lost too many digits. */
        band->paths.items[index].line.start =
            plus(widen((carom_vec2){body.x, body.y}), widen(stray.start));
        band->paths.items[index].stray = true;
    }
}

/* By plain reads, which gain more than prefetches do. */
static void fetch_rows(const void *column, size_t item_size, uint32_t begin, uint32_t end)
{
    for (size_t at = begin * item_size; at < end * item_size; at += CACHE_LINE)
        (void)((const volatile char *)column)[at];
}

/* Impacts come in no order of place, and would each wait for memory. So where they will touch most
 * of a tile's cache lines anyway, those are read beforehand, in order. */
static void fetch_tile(const impact_band *band, const pair_tile *tile)
{
    const ball_store *balls = band->balls;
    if (tile->approaches.count * (CACHE_LINE / sizeof(float)) < tile->end - tile->begin) return;
    const void *const rows[] = {balls->rows.body, balls->rows.motion, balls->kicks};
    const void *const words[] = {balls->reaches.x, balls->reaches.y, balls->reaches.radius,
                                 balls->reaches.wall_room, band->path_of.items};
    for (size_t k = 0; k < COUNT_OF(rows); k++)
        fetch_rows(rows[k], ROW_SIZE, tile->begin, tile->end);
    for (size_t k = 0; k < COUNT_OF(words); k++)
        fetch_rows(words[k], sizeof(float), tile->begin, tile->end);
    const ball_grid *grid = band->search.grid;
    fetch_rows(grid->starts.items, grid->row_length * sizeof(uint32_t), tile->grid_begin,
               tile->grid_end);
}

static void predict_tile(impact_band *band, const pair_tile *tile, band_extent extent)
{
    fetch_tile(band, tile);
    for (size_t k = 0; k < tile->approaches.count; k++) {
        const row_pair pair = tile->approaches.items[k];
        if (holds_row(extent, pair.first) || holds_row(extent, pair.second))
            first_add(&band->firsts, pair);
    }
    for (size_t k = 0; k < tile->wall_approaches.count; k++)
        if (holds_row(extent, tile->wall_approaches.items[k].row))
            predict_wall_approach(band, tile->wall_approaches.items[k]);
}

static bool tile_meets(const tile_set *tiles, uint32_t tile, band_extent extent)
{
    return tile == tiles->count ||
           (tile_limit(tiles, tile) > extent.begin && tiles->items[tile].begin < extent.end);
}

static bool start_band(impact_band *band)
{
    const tile_set *tiles = &band->solver->broad.tiles;
    const band_extent extent = extent_of(band->search.grid, band->result);
    size_t approaches = 0, strays = 0;
    for (uint32_t k = 0; k < all_tiles(tiles); k++) {
        if (!tile_meets(tiles, k, extent)) continue;
        approaches += tiles->items[k].approaches.count;
        strays += tiles->items[k].strays.count;
    }
    if (band->path_of.count < band->balls->count) {
        /* Fresh pages cost nothing until they are touched, and a band touches its own alone. */
        free(band->path_of.items);
        band->path_of.items =
            calloc(band->balls->capacity + BLOCK_LANES, sizeof *band->path_of.items);
        band->path_of.count = band->path_of.items ? band->balls->capacity : 0;
    }
    if (!first_start(&band->firsts, approaches) || !band->path_of.items ||
        !queue_start(&band->queue, approaches / 2 + strays, band->h) ||
        !outliers_start(&band->outliers, band->search.grid))
        return false;

    for (uint32_t k = 0; k < tiles->count; k++) enter_outliers(band, &tiles->items[k], extent);
    const size_t entered = band->paths.count;
    for (uint32_t k = 0; k < all_tiles(tiles); k++)
        if (tile_meets(tiles, k, extent)) predict_tile(band, &tiles->items[k], extent);
    first_take(band);
    for (uint32_t path = 0; path < entered; path++) predict_path(band, path, (instant){0});
    return true;
}

static void take_events(impact_band *band)
{
    for (uint32_t number = 0; !band->result->failed && (number = queue_pop(&band->queue));) {
        const queued_event *event = queue_at(&band->queue, number);
        if (event->kind == EVENT_FIRST)
            first_follow_up(band, event->path[0], event->path[1]);
        else if (event_holds(band, event) && event->kind == EVENT_HORIZON)
            predict_path(band, event->path[0], (instant){event->time, 0});
        else if (event_holds(band, event))
            resolve_impact(band, number);
        queue_release(&band->queue, number);
    }
}

/* A ball that is held out of a wall must not keep gaining speed into it. */
static point guard_path(impact_band *band, ball_path *path)
{
    const path_anchor anchor = band->anchors.items[path->anchor - 1];
    const wall *by = NULL;
    const point end = wall_guard(walls_of_ball(band->solver, path->row),
                                 (cast_input){anchor.place, line_at(&path->line, band->h),
                                              anchor.time / band->h, path->line.radius},
                                 &by);
    if (!by) return end;
    const point normal = wall_nearest_at(by, end, 1).normal;
    const point relative = along(path->line.velocity, wall_move_at(by, end, 1), -1 / band->h);
    const point change = times(normal, max_d(-dot(relative, normal), 0));
    path->line.velocity = plus(path->line.velocity, change);
    report_push(band, path->row, by, change, band->h);
    return end;
}

static void end_path(impact_band *band, ball_path *path)
{
    band_result *result = band->result;
    if (!band_owns(band, path->row)) return;
    const body_row body = band->balls->rows.body[path->row];
    const point end = path->anchor ? guard_path(band, path) : line_at(&path->line, band->h);
    const carom_vec2 offset = narrow(minus(end, widen((carom_vec2){body.x, body.y})));
    const carom_vec2 velocity = narrow_within_limit(path->line.velocity);
    result->ends.items[result->ends.count++] =
        (path_end){path->row,
                   within_limit(path->rim_change),
                   (float)path->roll_change,
                   {offset.x, offset.y, velocity.x, velocity.y}};
}

static void end_balls(impact_band *band)
{
    first_finish(band);
    for (size_t k = 0; k < band->paths.count; k++) {
        ball_path *path = &band->paths.items[k];
        band->path_of.items[path->row] = 0;
        const bool moved = path->impacts || path->stray || path->anchor;
        if (moved || path->looks > 0) seams_digest_path(band, path);
        if (moved) end_path(band, path);
    }
}

void band_simulate(impact_band *band, const solver_state *solver, band_result *result)
{
    band->solver = solver;
    band->balls = solver->balls;
    band->search = broad_phase_search(&solver->broad, solver->balls);
    band->h = (double)solver->h;
    band->period = solver->walls->period;
    band->wrapped = wraps(band->period);
    band->leash = min_f(grid_leash(&solver->broad.grid),
                        shortest_period(band->period) / DIAMETERS_PER_PERIOD);
    band->max_horizon = shortest_period(band->period) / (4 * DIAMETERS_PER_PERIOD);
    band->result = result;
    result->ends.count = result->events.count = result->pushes.count = result->bends.count = 0;
    result->terms.count = 0;
    result->seam_digest[0] = result->seam_digest[1] = result->ball_impacts = result->wall_impacts =
        0;
    result->failed = result->reports_lost = false;

    if (!start_band(band)) result->failed = true;
    take_events(band);
    if (!result->failed &&
        ARRAY_RESERVE(result->ends, band->paths.count + 2 * band->firsts.taken.count)) {
        end_balls(band);
    } else {
        result->failed = true;
        band->path_of.count = 0;
    }
    band->paths.count = band->anchors.count = 0;
    outliers_clear(&band->outliers);
    result->done = true;
}
