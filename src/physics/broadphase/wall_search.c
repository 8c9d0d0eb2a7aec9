#include "physics/broadphase/wall_search.h"

#include <stdlib.h>

/* Balls that follow each other lie close together, so one search of the tree serves so many, as
 * long as they are within so many horizons of the first. */
enum { BATCH_HORIZONS = 64 };

typedef struct {
    uint32_t begin, end;
    aabb homes;
    float horizon; /* how far from a home walls are looked for */
} ball_batch;

static ball_batch next_batch(const reach_columns *reaches, uint32_t begin, uint32_t end,
                             float min_horizon)
{
    const float x = reaches->x[begin], y = reaches->y[begin];
    ball_batch batch = {begin, begin, {x, y, x, y}, min_horizon};
    for (; batch.end < end && batch.end - begin < BATCH_BALLS; batch.end++) {
        const float next_x = reaches->x[batch.end], next_y = reaches->y[batch.end];
        if (fabsf(next_x - x) + fabsf(next_y - y) > BATCH_HORIZONS * min_horizon) break;
        const aabb all = batch.homes;
        batch.homes = (aabb){min_f(next_x, all.low_x), min_f(next_y, all.low_y),
                             max_f(next_x, all.high_x), max_f(next_y, all.high_y)};
        batch.horizon = max_f(reaches->radius[batch.end], batch.horizon);
    }
    return batch;
}

static bool measure_wall(pair_tile *tile, const ball_store *balls, uint32_t row, const wall *near,
                         uint32_t index)
{
    const reach_columns *reaches = &balls->reaches;
    if (filters_pass(ball_filter(balls, row), near->def.filter)) return true;
    const point home = wall_image(near, widen((carom_vec2){reaches->x[row], reaches->y[row]}));
    const float room =
        (float)(shape_closest_point(&near->shape, near->pose, home).distance - near->travel);
    reaches->wall_room[row] = min_f(room, reaches->wall_room[row]);
    return room >= reaches->radius[row] ||
           ARRAY_PUSH(tile->walls, (wall_pair){row, near->id, index});
}

static bool search_batch(const broad_phase *phase, pair_tile *tile, const ball_store *balls,
                         const wall_set *walls, const ball_batch *batch, uint32_t *found)
{
    const reach_columns *reaches = &balls->reaches;
    const aabb all = batch->homes;
    const float horizon = batch->horizon;
    for (uint32_t row = batch->begin; row < batch->end; row++)
        reaches->wall_room[row] = min_f(horizon, reaches->wall_room[row]);
    const aabb box = {all.low_x - horizon, all.low_y - horizon, all.high_x + horizon,
                      all.high_y + horizon};
    const bool on_seam = crosses_seam(box, walls->period);
    const unsigned everyone = (1U << (batch->end - batch->begin)) - 1;
    const uint32_t count = bvh_list(&walls->tree, aabb_wrapped(box, walls->period), found);
    bool whole = true;
    for (uint32_t k = 0; k < count; k++) {
        const aabb *bounds = &walls->tree.volumes.items[found[k]].box;
        const unsigned near =
            on_seam ? everyone : phase->kernels->near_box(reaches, batch->begin, bounds, horizon);
        for (unsigned bits = everyone & near; bits; bits &= bits - 1)
            whole &= measure_wall(tile, balls, batch->begin + (uint32_t)__builtin_ctz(bits),
                                  &walls->all.items[found[k]], found[k]);
    }
    return whole;
}

static int compare_wall_pairs(const void *first, const void *second)
{
    const wall_pair *a = first, *b = second;
    if (a->row != b->row) return a->row < b->row ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

/* The order of finding depends on the tree's shape, which must not bear on the result. */
static void order_pairs(wall_pair *pairs, size_t count)
{
    if (count > 2 * BATCH_BALLS) {
        qsort(pairs, count, sizeof *pairs, compare_wall_pairs);
        return;
    }
    for (size_t k = 1; k < count; k++) {
        const wall_pair pair = pairs[k];
        size_t place = k;
        for (; place > 0 && compare_wall_pairs(&pairs[place - 1], &pair) > 0; place--)
            pairs[place] = pairs[place - 1];
        pairs[place] = pair;
    }
}

static bool list_edges(pair_tile *tile, const reach_columns *reaches, aabb solid, uint32_t row)
{
    const float x = reaches->x[row], y = reaches->y[row];
    const float rooms[] = {x - solid.low_x, y - solid.low_y, solid.high_x - x, solid.high_y - y};
    bool whole = true;
    for (uint32_t edge = FIRST_EDGE_ID; edge < CAROM_NO_ID; edge++)
        if (rooms[edge - FIRST_EDGE_ID] < reaches->radius[row])
            whole &= ARRAY_PUSH(tile->walls, (wall_pair){row, edge, edge});
    return whole;
}

/* Each further pair of one ball may start a block, so it counts the longest run of one row. */
static bool reserve_for_walls(pair_tile *tile)
{
    const wall_pair *pairs = tile->walls.items;
    const size_t count = tile->walls.count;
    size_t most = count > 0;
    for (size_t k = 1; k < count; k++) most += pairs[k].row == pairs[k - most].row;
    return ARRAY_RESERVE(tile->wall_approaches, count) &&
           ARRAY_RESERVE_ALIGNED(tile->wall_blocks, count / BLOCK_LANES + most);
}

bool find_wall_pairs(const broad_phase *phase, pair_tile *tile, const ball_store *balls,
                     const wall_set *walls, search_scratch *worker)
{
    const reach_columns *reaches = &balls->reaches;
    if (!ARRAY_RESERVE(worker->walls, bvh_list_room(&walls->tree))) return false;
    /* The sort is done with the tile's part of its order. */
    uint32_t *at_edge = balls->order + tile->begin, *last = at_edge;
    FOR_ROWS(phase->kernels, measure_edges, tile->begin, tile->end, reaches, walls->solid, &last);
    bool whole = true;
    for (uint32_t row = tile->begin; walls_count(walls) > 0 && row < tile->end;) {
        const ball_batch batch = next_batch(reaches, row, tile->end, grid_leash(&phase->grid));
        const size_t first = tile->walls.count;
        whole &= search_batch(phase, tile, balls, walls, &batch, worker->walls.items);
        for (; at_edge < last && *at_edge < batch.end; at_edge++)
            whole &= list_edges(tile, reaches, walls->solid, *at_edge);
        if (tile->walls.count > first + 1)
            order_pairs(tile->walls.items + first, tile->walls.count - first);
        row = batch.end;
    }
    for (; at_edge < last; at_edge++) whole &= list_edges(tile, reaches, walls->solid, *at_edge);
    return whole && reserve_for_walls(tile);
}

void carry_wall_impulses(const pair_tile *old, const ball_store *balls, const tile_set *tiles,
                         float scale)
{
    const uint32_t *new_row = balls->new_row;
    uint32_t near = 0;
    for (size_t k = 0; k < old->walls.count; k++) {
        wall_pair pair = old->walls.items[k];
        if (!bears_load(pair.impulse) || new_row[pair.row] == NO_ROW) continue;
        pair.row = new_row[pair.row];
        if (balls->rows.body[pair.row].inverse_mass == 0) continue;
        near = tile_of_row(tiles, near, pair.row);
        const pair_tile *tile = &tiles->items[near];
        if (tile->walls.count == 0) continue;
        wall_pair *same =
            bsearch(&pair, tile->walls.items, tile->walls.count, sizeof pair, compare_wall_pairs);
        if (!same) continue;
        same->impulse = (carom_vec2){pair.impulse.x * scale, pair.impulse.y * scale};
        same->friction = tiles->grip >= GRIP_SLIDING ? pair.friction * scale : 0;
        same->rolling = tiles->grip >= GRIP_ROLLING ? pair.rolling * scale : 0;
    }
}
