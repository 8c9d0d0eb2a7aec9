/* What the parts of the broad phase share. */
#ifndef PHYSICS_BROADPHASE_STATE_H
#define PHYSICS_BROADPHASE_STATE_H

#include "physics/broadphase/grid.h"
#include "physics/broadphase/tiles.h"
#include "physics/geometry/shape.h"
#include "platform/cpu.h"
#include "platform/thread_pool.h"

static inline bool box_holds_home(aabb box, body_row ball)
{
    return ball.x > box.low_x && ball.x < box.high_x && ball.y > box.low_y && ball.y < box.high_y;
}

typedef struct {
    const reach_columns *reaches;
    const ball_grid *grid;
    const uint32_t *cell; /* each ball's */
    uint32_t ball_count;
    float min_radius;
    bool brute;
} pair_search;

/* A search for one ball's partners: among these rows, with reaches up to `limit`. */
typedef struct {
    uint32_t ball, begin, end;
    float limit;
} row_scan;

/* Room that a scan needs beyond the most that it is allowed to find. */
enum { SCAN_OVERRUN = 2 * BLOCK_LANES };
enum { BATCH_BALLS = 2 * BLOCK_LANES }; /* that look for walls together */
enum { MIN_PARTNERS = 64 };             /* that any ball is allowed */

/* The most partners that a ball may list, so that a heap born on one spot takes linear time. It is
 * four times what could lie side by side within twice its reach. */
static inline uint32_t max_partners(const pair_search *search, float reach)
{
    const float across = 4 * reach / search->min_radius;
    return (uint32_t)max_f(min_f(across * across, (float)search->ball_count), MIN_PARTNERS);
}

/* The loops that run on vectors, for one instruction set. All sets give the same bits. */
typedef struct pair_kernels {
    const struct pair_kernels *scalar;

    /* Over rows: call them by FOR_ROWS. */
    void (*find_cells)(uint32_t begin, uint32_t end, const ball_rows *unsorted,
                       const ball_grid *grid, const forecast *plan, uint32_t *keys);
    /* Moves each home to where find_cells expected it, and works out the reach. */
    void (*settle_homes)(uint32_t begin, uint32_t end, const ball_store *balls,
                         const forecast *plan, float *min_radius);
    /* Notes each ball's room beside the edges, and appends the rows whose reach meets one. */
    void (*measure_edges)(uint32_t begin, uint32_t end, const reach_columns *reaches, aabb solid,
                          uint32_t **rows);

    /* A bit for each ball of a batch, from this row on, whose home is so near to the box. */
    unsigned (*near_box)(const reach_columns *reaches, uint32_t row, const aabb *box, float near);
    /* Turns each of these counts into the sum of `start` and of those before it. */
    void (*sum_counts)(uint32_t *counts, size_t size, uint32_t start);
    /* The first of these rows whose value passes `limit`; at least `end` where none does. */
    uint32_t (*first_above)(const float *values, uint32_t begin, uint32_t end, float limit);
    /* Appends partners to `found`, until it holds `most`, and returns how many it then holds. */
    uint32_t (*scan)(const pair_search *search, row_scan scan, uint32_t *found, uint32_t count,
                     uint32_t most);
    /* Lists the pairs of narrow balls whose first is in the tile. False where memory is short. */
    bool (*find_narrow)(const pair_search *search, const pair_tile *tile, found_pairs *found);
    /* Gives each of these pairs its pair_group. */
    void (*group_pairs)(uint32_t begin, uint32_t end, const body_row *bodies, aabb zone,
                        const found_pairs *found, uint32_t *groups);
    void (*pack_pairs)(const body_row *bodies, pair_tile *tile);
    void (*pack_shares)(const body_row *bodies, pair_tile *tile);
    /* Hands an old tile's impulses, times `scale`, to the same pairs in the new tiles. */
    void (*carry)(const pair_tile *old, contact_grip grip, const uint32_t *new_row,
                  const tile_set *tiles, float scale);
} pair_kernels;

/* One thread's own. */
typedef struct {
    found_pairs found;
    ARRAY(uint32_t) colours; /* that each ball has, as bits */
    ARRAY(uint32_t) groups;  /* of the pairs */
    ARRAY(uint32_t) walls;
    char gap[CACHE_LINE];
} search_scratch;

typedef struct {
    const pair_kernels *kernels;
    thread_pool *pool;
    search_scratch *scratch; /* for each of its threads */
    uint32_t threads;
    bool brute;

    forecast plan;
    aabb zone; /* whose pairs come first in their colours */
    ball_grid grid;
    float min_radius;
    float friction, rolling_friction; /* the world's */
    tile_set tiles;
    tile_set spare;          /* the last list, while its contacts are carried over */
    ARRAY(uint32_t) tallies; /* the sort's */
} broad_phase;

static inline pair_search broad_phase_search(const broad_phase *phase, const ball_store *balls)
{
    return (pair_search){&balls->reaches, &phase->grid,      balls->cell,
                         balls->count,    phase->min_radius, phase->brute};
}

#endif
