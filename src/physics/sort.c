/* A stable counting sort into the grid, in two levels so that all of it runs in parallel: first by
 * row of cells, which also cuts the tiles, and then by cell within each tile. */
#include <float.h>

#include "physics/kernels/kernels.h"
#include "physics/list.h"

typedef struct {
    const carom_world *world;
    ball_store unsorted; /* the store, with the rows as they were */
    velocity_basis basis;
    uint32_t chunks, grid_rows; /* the row of removed balls included */
    bool steady;                /* every ball is set to gain `kick`, as it was before */
    carom_vec2 kick;            /* by gravity in a substep, until now */
    float substeps;             /* since the last sort */
} sorting;

static uint32_t chunk_start(const sorting *sort, uint32_t chunk)
{
    return (uint32_t)((uint64_t)sort->unsorted.row_count * chunk / sort->chunks);
}

static uint32_t *tallies_of(const sorting *sort, uint32_t chunk)
{
    return sort->world->pairs.tallies.items + (size_t)chunk * sort->grid_rows;
}

static void tally_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const sorting *sort = context;
    const carom_world *world = sort->world;
    const uint32_t begin = chunk_start(sort, chunk), end = chunk_start(sort, chunk + 1);
    FOR_ROWS(world->kernels, find_cells, begin, end, &sort->unsorted, &world->grid,
             &world->pairs.plan);
    uint32_t *tallies = tallies_of(sort, chunk);
    const uint32_t *keys = world->balls.key;
    memset(tallies, 0, sort->grid_rows * sizeof *tallies);
    for (uint32_t row = begin; row < end; row++) tallies[keys[row] >> KEY_ROW_SHIFT]++;
}

static void order_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const sorting *sort = context;
    uint32_t *next = tallies_of(sort, chunk), *order = sort->world->balls.order;
    const uint32_t *keys = sort->world->balls.key, end = chunk_start(sort, chunk + 1);
    for (uint32_t row = chunk_start(sort, chunk); row < end; row++)
        order[next[keys[row] >> KEY_ROW_SHIFT]++] = row;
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

static bool cut_tiles(carom_world *world, const uint32_t *starts)
{
    const ball_grid *grid = &world->grid;
    tile_set *tiles = &world->pairs.tiles;
    size_t count = 0;
    for (uint32_t row = 0; row < grid->y.cells; row = tile_end(grid, starts, row)) count++;
    if (!tiles_make(tiles, count, world->balls.count)) return false;
    tiles->rough = world->has_friction;

    for (uint32_t k = 0, row = 0; k < count; k++) {
        pair_tile *tile = &tiles->items[k];
        tile->grid_begin = row;
        tile->grid_end = row = tile_end(grid, starts, row);
        tile->begin = starts[tile->grid_begin];
        tile->end = starts[tile->grid_end];
    }
    return true;
}

void clear_idle_rows(const carom_world *world)
{
    const ball_rows *rows = &world->balls.rows;
    for (uint32_t k = 0; k < all_tiles(&world->pairs.tiles); k++) {
        const uint32_t row = world->pairs.tiles.items[k].idle_row;
        rows->body[row] = (body_row){.inverse_mass = 1};
        rows->motion[row] = (motion_row){0};
        if (world->balls.turning) rows->spin[row] = (spin_row){0};
    }
}

static void apply_wall_contacts(const sorting *sort, uint32_t row)
{
    const ball_store *balls = &sort->world->balls;
    const wall_watch *watch = &balls->watches[balls->rows.slot[row]];
    const float scale = basis_scale(sort->world->basis, sort->basis);
    for (uint32_t k = 0; k < watch->count; k++) {
        const wall_contact contact = wall_contact_scaled(watch->contacts[k], scale);
        balls->rows.motion[row].vx += contact.impulse.x;
        balls->rows.motion[row].vy += contact.impulse.y;
        if (balls->turning) balls->rows.spin[row].rim -= RIM_SHARE * contact.friction;
    }
}

/* Sets a ball to gain its acceleration alone, and lets its last velocity lag by half of the new
 * substep where it lagged by half of the old one. */
static void restart_velocity(const sorting *sort, uint32_t row)
{
    const ball_store *balls = &sort->world->balls;
    const velocity_basis old = sort->world->basis, new = sort->basis;
    motion_row *motion = &balls->rows.motion[row];
    trail_row *trail = &balls->rows.trail[row];
    const carom_vec2 before = ball_acceleration(balls, balls->rows.slot[row], old.gravity);
    const carom_vec2 after = ball_acceleration(balls, balls->rows.slot[row], new.gravity);
    if (trail->free_y == JUST_SET) {
        trail->vx -= after.x * new.substep / 2;
        trail->vy -= after.y * new.substep / 2;
    } else {
        const carom_vec2 lag =
            ball_lag(motion, trail, (carom_vec2){before.x * old.substep, before.y * old.substep});
        const float shortening = 1 - basis_scale(old, new);
        trail->vx += lag.x * shortening + (before.x - after.x) * new.substep / 2;
        trail->vy += lag.y * shortening + (before.y - after.y) * new.substep / 2;
    }
    motion->vx = trail->vx + after.x * new.substep;
    motion->vy = trail->vy + after.y * new.substep;
    if (trail->free_x == WATCHED) apply_wall_contacts(sort, row);
}

static inline uint32_t cell_of_key(uint32_t key, uint32_t row_length)
{
    return (key >> KEY_ROW_SHIFT) * row_length + (key & KEY_COLUMN_MASK) + SIDE_CELLS;
}

/* Fills in the tile's cells, and leaves each ball's rank in its cell as its new row. */
static void count_cells(const carom_world *world, const pair_tile *tile)
{
    const uint32_t *order = world->balls.order, length = world->grid.row_length, end = tile->end;
    uint32_t *keys = world->balls.key, *ranks = world->balls.new_row;
    uint32_t *starts = world->grid.starts.items;
    const size_t first = (size_t)tile->grid_begin * length;
    const size_t last = tile->grid_end == world->grid.y.cells ? world->grid.starts.count
                                                              : (size_t)tile->grid_end * length;
    memset(starts + first, 0, (last - first) * sizeof *starts);
    for (uint32_t k = tile->begin; k < end; k++) {
        const uint32_t row = order[k], cell = cell_of_key(keys[row], length);
        keys[row] = cell;
        ranks[row] = starts[cell]++;
    }
    world->kernels->sum_counts(starts + first, last - first, tile->begin);
}

typedef float quad __attribute__((vector_size(ROW_SIZE), may_alias));
typedef int32_t quad_mask __attribute__((vector_size(ROW_SIZE)));

static inline quad only(quad_mask members, quad row) { return (quad)(members & (quad_mask)row); }

/* A free ball has gained its kick as rounded to its velocity's last digit, the same in every
 * substep. Returns what that has cost it, lest a ball that bounces for ever lose its height. */
static inline quad lost_to_rounding(quad motion, quad trail, quad kick, float substeps)
{
    const quad error = kick - (motion - trail), digit = trail * FLT_EPSILON;
    return only((quad_mask){0, 0, -1, -1} & (error * error <= digit * digit), error * substeps);
}

/* Moves the rows, and folds each offset into its base but for what rounding leaves over. */
__attribute__((always_inline)) static inline void
move_rows(const sorting *sort, const pair_tile *tile, bool steady, bool falling)
{
    const ball_store *balls = &sort->world->balls;
    const ball_rows from = balls->spare, to = balls->rows;
    const uint32_t *order = balls->order, *keys = balls->key;
    const uint32_t *starts = sort->world->grid.starts.items;
    uint32_t *new_row = balls->new_row, *cells = balls->cell;
    const quad_mask place = {-1, -1, 0, 0};
    const quad kick = {0, 0, sort->kick.x, sort->kick.y};
    const float substeps = sort->substeps;

    for (size_t k = tile->begin, end = tile->end; k < end; k++) {
        const size_t old = order[k], cell = keys[old], row = new_row[old] += starts[cell];
        const quad body = ((const quad *)from.body)[old], motion = ((const quad *)from.motion)[old];
        const quad folded = body + only(place, motion), rest = motion - (folded - body);
        quad trail = ((const quad *)from.trail)[old];
        const quad lost = falling ? lost_to_rounding(motion, trail, kick, substeps) : (quad){0};
        if (falling) trail += lost;
        ((quad *)to.body)[row] = folded;
        ((quad *)to.motion)[row] =
            steady ? only(place, rest) + only(~place, trail + kick) : rest + lost;
        ((quad *)to.trail)[row] = trail;
        to.slot[row] = from.slot[old];
        cells[row] = (uint32_t)cell;
        if (steady && trail[0] == WATCHED) apply_wall_contacts(sort, (uint32_t)row);
    }
}

/* Spin, and in the middle of a step the places at its start, follow their balls. */
static void move_other_rows(const carom_world *world, const pair_tile *tile)
{
    const ball_store *balls = &world->balls;
    const ball_rows from = balls->spare, to = balls->rows;
    for (uint32_t k = tile->begin; balls->turning && k < tile->end; k++) {
        const uint32_t old = balls->order[k];
        spin_row *spin = &to.spin[balls->new_row[old] + world->grid.starts.items[balls->key[old]]];
        *spin = from.spin[old];
        spin->rim = spin->last_rim;
    }
    for (uint32_t k = tile->begin; world->substeps_done > 0 && k < tile->end; k++) {
        const uint32_t old = balls->order[k];
        const carom_vec2 folded = ball_position(&from, old), previous = from.previous[old];
        to.previous[balls->new_row[old] + world->grid.starts.items[balls->key[old]]] = (carom_vec2){
            previous.x - (folded.x - from.body[old].x), previous.y - (folded.y - from.body[old].y)};
    }
}

static void sort_tile(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    const sorting *sort = context;
    const carom_world *world = sort->world;
    const pair_tile *tile = &world->pairs.tiles.items[index];
    count_cells(world, tile);
    move_other_rows(world, tile);
    const bool falling = sort->kick.x != 0 || sort->kick.y != 0;
    if (sort->steady && !falling)
        move_rows(sort, tile, true, false);
    else
        move_rows(sort, tile, sort->steady, falling);
    /* The paths must be those that the cells were found from, so the velocities change after. */
    FOR_ROWS(world->kernels, trace_paths, tile->begin, tile->end, &world->balls,
             &world->pairs.plan);
    if (!sort->steady)
        for (uint32_t row = tile->begin; row < tile->end; row++) restart_velocity(sort, row);
}

bool sort_into_grid(carom_world *world, velocity_basis basis)
{
    const ball_store *balls = &world->balls;
    const uint32_t threads = world->tuning.threads,
                   chunks = balls->row_count / (4 * TILE_BALLS) + 1;
    sorting sort = {.world = world,
                    .unsorted = *balls,
                    .basis = basis,
                    .chunks = chunks < 2 * threads ? chunks : 2 * threads,
                    .grid_rows = world->grid.y.cells + 1,
                    .steady = world->pairs.valid && !balls->accelerated &&
                              basis_equal(world->basis, basis),
                    .kick = {world->basis.gravity.x * world->basis.substep,
                             world->basis.gravity.y * world->basis.substep},
                    .substeps = world->pairs.age / world->basis.substep};
    sort.unsorted.rows = balls->spare;
    if (!ARRAY_RESERVE(world->pairs.tallies, (size_t)sort.chunks * sort.grid_rows)) return false;

    pool_run(world->pool, tally_chunk, &sort, sort.chunks);
    sum_tallies(&sort);
    if (!cut_tiles(world, tallies_of(&sort, 0))) return false;
    pool_run(world->pool, order_chunk, &sort, sort.chunks);
    for (uint32_t k = balls->count; k < balls->row_count; k++)
        balls->new_row[balls->order[k]] = NO_ROW;
    pool_run(world->pool, sort_tile, &sort, (uint32_t)world->pairs.tiles.count);
    clear_idle_rows(world);
    return true;
}
