/* A stable counting sort into the grid, in two levels so that all of it runs in parallel: first by
 * row of cells, which also cuts the tiles, and then by cell within each tile. */
#include "physics/broadphase/sort.h"

typedef struct {
    const broad_phase *phase;
    const ball_store *balls;    /* whose spare rows are the unsorted ones */
    uint32_t chunks, grid_rows; /* the row of removed balls included */
    bool mid_step;
} sorting;

static uint32_t chunk_start(const sorting *sort, uint32_t chunk)
{
    return (uint32_t)((uint64_t)sort->balls->row_count * chunk / sort->chunks);
}

static uint32_t *tallies_of(const sorting *sort, uint32_t chunk)
{
    return sort->phase->tallies.items + (size_t)chunk * sort->grid_rows;
}

static void tally_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const sorting *sort = context;
    const broad_phase *phase = sort->phase;
    const uint32_t begin = chunk_start(sort, chunk), end = chunk_start(sort, chunk + 1);
    FOR_ROWS(phase->kernels, find_cells, begin, end, &sort->balls->spare, &phase->grid,
             &phase->plan, sort->balls->key);
    uint32_t *tallies = tallies_of(sort, chunk);
    const uint32_t *keys = sort->balls->key;
    uint32_t *ranks = sort->balls->new_row;
    memset(tallies, 0, sort->grid_rows * sizeof *tallies);
    /* Two at a time, since most balls would wait for the tally of the one before them. */
    size_t row = begin;
    for (; row + 1 < end; row += 2) {
        const uint32_t a = keys[row] >> KEY_ROW_SHIFT, b = keys[row + 1] >> KEY_ROW_SHIFT;
        const uint32_t of_a = tallies[a], of_b = tallies[b] + (a == b);
        ranks[row] = of_a;
        ranks[row + 1] = of_b;
        tallies[a] = of_a + 1;
        tallies[b] = of_b + 1;
    }
    if (row < end) ranks[row] = tallies[keys[row] >> KEY_ROW_SHIFT]++;
}

static void order_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const sorting *sort = context;
    const uint32_t *starts = tallies_of(sort, chunk), *ranks = sort->balls->new_row;
    uint32_t *order = sort->balls->order;
    const uint32_t *keys = sort->balls->key, end = chunk_start(sort, chunk + 1);
    for (uint32_t row = chunk_start(sort, chunk); row < end; row++)
        order[starts[keys[row] >> KEY_ROW_SHIFT] + ranks[row]] = row;
}

/* Turns the tallies into each chunk's first place in each row of cells. */
static void sum_tallies(const sorting *sort)
{
    uint32_t sum = 0;
    for (uint32_t grid_row = 0; grid_row < sort->grid_rows; grid_row++) {
        for (uint32_t chunk = 0; chunk < sort->chunks; chunk++) {
            const uint32_t own = tallies_of(sort, chunk)[grid_row];
            tallies_of(sort, chunk)[grid_row] = sum;
            sum += own;
        }
    }
}

static float row_top(const ball_grid *grid, uint32_t grid_row)
{
    if (grid->even) return (float)grid_row * grid->cell_height;
    return grid_row > 0 ? grid->y.lines.items[grid_row - 1] : -INFINITY;
}

/* The row of cells at which a tile ends: it has enough balls, and is too high for most pairs to
 * cross. `starts` gives each row's first ball. */
static uint32_t tile_end(const ball_grid *grid, const uint32_t *starts, uint32_t begin)
{
    const uint32_t last = grid->y.cells;
    uint32_t end = begin + 1;
    while (end < last && (starts[end] - starts[begin] < TILE_BALLS ||
                          row_top(grid, end) - row_top(grid, begin) < 2 * grid->wide_reach))
        end++;
    return starts[last] - starts[end] < TILE_BALLS / 4 ? last : end;
}

static bool cut_tiles(broad_phase *phase, uint32_t balls, const uint32_t *starts)
{
    const ball_grid *grid = &phase->grid;
    tile_set *tiles = &phase->tiles;
    size_t count = 0;
    for (uint32_t row = 0; row < grid->y.cells; row = tile_end(grid, starts, row)) count++;
    if (!tiles_make(tiles, count, balls)) return false;

    for (uint32_t k = 0, row = 0; k < count; k++) {
        pair_tile *tile = &tiles->items[k];
        tile->grid_begin = row;
        tile->grid_end = row = tile_end(grid, starts, row);
        tile->begin = starts[tile->grid_begin];
        tile->end = starts[tile->grid_end];
    }
    return true;
}

static void clear_idle_rows(const tile_set *tiles, const ball_store *balls)
{
    for (uint32_t k = 0; k < all_tiles(tiles); k++) {
        const uint32_t row = tiles->items[k].idle_row;
        balls->rows.body[row] = (body_row){.inverse_mass = 1};
        balls->rows.motion[row] = (motion_row){0};
        balls->on_wall[row] = false;
        if (balls->turning) balls->rows.spin[row] = (spin_row){0};
    }
}

static inline uint32_t cell_of_key(uint32_t key, uint32_t row_length)
{
    return (key >> KEY_ROW_SHIFT) * row_length + (key & KEY_COLUMN_MASK) + SIDE_CELLS;
}

/* Fills in the tile's cells, and leaves each ball's rank in its cell as its new row. */
static void count_cells(const sorting *sort, const pair_tile *tile)
{
    const ball_grid *grid = &sort->phase->grid;
    const uint32_t *order = sort->balls->order, length = grid->row_length, end = tile->end;
    uint32_t *keys = sort->balls->key, *ranks = sort->balls->new_row, *starts = grid->starts.items;
    const size_t first = (size_t)tile->grid_begin * length;
    const size_t last =
        tile->grid_end == grid->y.cells ? grid->starts.count : (size_t)tile->grid_end * length;
    memset(starts + first, 0, (last - first) * sizeof *starts);
    for (uint32_t k = tile->begin; k < end; k++) {
        const uint32_t row = order[k], cell = cell_of_key(keys[row], length);
        keys[row] = cell;
        ranks[row] = starts[cell]++;
    }
    sort->phase->kernels->sum_counts(starts + first, last - first, tile->begin);
}

static void move_rows(const sorting *sort, const pair_tile *tile)
{
    const ball_store *balls = sort->balls;
    const ball_rows from = balls->spare, to = balls->rows;
    const uint32_t *order = balls->order, *keys = balls->key;
    const uint32_t *starts = sort->phase->grid.starts.items;
    uint32_t *new_row = balls->new_row, *cells = balls->cell;
    for (size_t k = tile->begin, end = tile->end; k < end; k++) {
        const size_t old = order[k], cell = keys[old], row = new_row[old] += starts[cell];
        to.body[row] = from.body[old];
        to.motion[row] = from.motion[old];
        to.slot[row] = from.slot[old];
        cells[row] = (uint32_t)cell;
    }
    for (size_t k = tile->begin; balls->turning && k < tile->end; k++)
        to.spin[new_row[order[k]]] = from.spin[order[k]];
}

/* Places at the start of the step are offsets from homes, which have moved. */
static void move_previous_places(const ball_store *balls, const pair_tile *tile)
{
    for (uint32_t k = tile->begin; k < tile->end; k++) {
        const uint32_t old = balls->order[k], row = balls->new_row[old];
        const body_row before = balls->spare.body[old], after = balls->rows.body[row];
        const carom_vec2 previous = balls->spare.previous[old];
        balls->rows.previous[row] =
            (carom_vec2){previous.x + (before.x - after.x), previous.y + (before.y - after.y)};
    }
}

static void sort_tile(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    const sorting *sort = context;
    const broad_phase *phase = sort->phase;
    pair_tile *tile = &phase->tiles.items[index];
    count_cells(sort, tile);
    move_rows(sort, tile);
    FOR_ROWS(phase->kernels, settle_homes, tile->begin, tile->end, sort->balls, &phase->plan,
             &tile->min_radius);
    if (sort->mid_step) move_previous_places(sort->balls, tile);
}

bool sort_into_grid(broad_phase *phase, const ball_store *balls, bool mid_step)
{
    const uint32_t threads = pool_threads(phase->pool),
                   chunks = balls->row_count / (4 * TILE_BALLS) + 1;
    sorting sort = {phase, balls, chunks < 2 * threads ? chunks : 2 * threads,
                    phase->grid.y.cells + 1, mid_step};
    if (!ARRAY_RESERVE(phase->tallies, (size_t)sort.chunks * sort.grid_rows)) return false;

    pool_run(phase->pool, tally_chunk, &sort, sort.chunks);
    sum_tallies(&sort);
    if (!cut_tiles(phase, balls->count, tallies_of(&sort, 0))) return false;
    pool_run(phase->pool, order_chunk, &sort, sort.chunks);
    for (uint32_t k = balls->count; k < balls->row_count; k++)
        balls->new_row[balls->order[k]] = NO_ROW;
    pool_run(phase->pool, sort_tile, &sort, (uint32_t)phase->tiles.count);
    clear_idle_rows(&phase->tiles, balls);
    phase->min_radius = INFINITY;
    for (size_t k = 0; k < phase->tiles.count; k++)
        phase->min_radius = min_f(phase->min_radius, phase->tiles.items[k].min_radius);
    return true;
}
