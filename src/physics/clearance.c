#include "physics/clearance.h"

#include "physics/kernels/kernels.h"

/* Neighbouring balls look for walls together, and are all watched if they find many. */
enum { BATCH_BALLS = 16, BATCH_WALLS = 6 };

/* A square inside a circle, with something to spare for rounding. */
#define BOX_IN_CIRCLE 0.7f

static wall_watch *start_watch(const ball_store *balls, uint32_t row, carom_vec2 checked)
{
    wall_watch *watch = &balls->watches[balls->rows.slot[row]];
    trail_row *trail = &balls->rows.trail[row];
    if (trail->free_x != WATCHED) watch->count = 0;
    watch->checked = checked;
    watch->room = watch->outer_room = 0;
    watch->known_count = 0;
    trail->free_x = WATCHED;
    trail->free_y = 0;
    return watch;
}

wall_watch *clearance_start_watch(const ball_store *balls, uint32_t row)
{
    const trail_row *trail = &balls->rows.trail[row];
    const motion_row *motion = &balls->rows.motion[row];
    return start_watch(balls, row,
                       (carom_vec2){clamp_f(motion->x, -trail->free_x, trail->free_x),
                                    clamp_f(motion->y, -trail->free_y, trail->free_y)});
}

void clearance_review(const carom_world *world, uint32_t row, carom_vec2 free)
{
    const ball_store *balls = &world->balls;
    trail_row *trail = &balls->rows.trail[row];
    const carom_vec2 offset = {balls->rows.motion[row].x, balls->rows.motion[row].y};
    wall_watch *watch = trail->free_x == WATCHED ? &balls->watches[balls->rows.slot[row]] : NULL;
    if (watch && watch->known_count > 0 && watch->outer_room > 0 && !world->clearance_stale) {
        /* What the watch knows of the walls still holds: only the base has moved. */
        watch->checked = offset;
    } else if ((watch && watch->count > 0) || fabsf(offset.x) > free.x ||
               fabsf(offset.y) > free.y) {
        start_watch(balls, row, offset);
    } else {
        trail->free_x = free.x;
    }
}

static double room_beside(const wall *near, point place)
{
    return outline_nearest(&near->outline, near->pose, place).distance - near->travel;
}

typedef struct {
    uint32_t count; /* above BATCH_WALLS where there are too many */
    const wall *walls[BATCH_WALLS];
} batch_walls;

static batch_walls walls_near_batch(const carom_world *world, uint32_t begin, uint32_t end)
{
    const ball_rows *rows = &world->balls.rows;
    const float horizon = world->pairs.plan.horizon;
    batch_walls found = {0};
    bounds box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (uint32_t row = begin; row < end; row++) {
        const body_row *body = &rows->body[row];
        box = (bounds){min_f(body->x, box.low_x), min_f(body->y, box.low_y),
                       max_f(body->x, box.high_x), max_f(body->y, box.high_y)};
    }
    const point low = widen((carom_vec2){box.low_x, box.low_y});
    const point half = times(minus(widen((carom_vec2){box.high_x, box.high_y}), low), 0.5);
    const double reach = length(half) + (double)horizon;

    tree_search search;
    tree_search_start(&search, &world->walls.tree,
                      (bounds){box.low_x - horizon, box.low_y - horizon, box.high_x + horizon,
                               box.high_y + horizon});
    for (uint32_t index = 0; found.count <= BATCH_WALLS && tree_search_next(&search, &index);) {
        const wall *near = &world->walls.all.items[index];
        if (room_beside(near, plus(low, half)) >= reach) continue;
        if (found.count < BATCH_WALLS) found.walls[found.count] = near;
        found.count++;
    }
    return found;
}

static float room_of(const carom_world *world, const batch_walls *near, const body_row *body)
{
    const point base = widen((carom_vec2){body->x, body->y});
    double room = (double)world->pairs.plan.horizon;
    if (near->count > BATCH_WALLS) return 0;
    for (uint32_t k = 0; k < near->count; k++)
        room = min_d(room, room_beside(near->walls[k], base));
    return (float)room;
}

static void clear_batch(const carom_world *world, uint32_t begin, uint32_t end)
{
    const ball_rows *rows = &world->balls.rows;
    while (begin < end && rows->trail[begin].free_x == WATCHED) begin++;
    if (begin == end) return;
    const batch_walls near = walls_near_batch(world, begin, end);
    const float horizon = world->pairs.plan.horizon;
    for (uint32_t row = begin; row < end; row++) {
        trail_row *trail = &rows->trail[row];
        if (trail->free_x == WATCHED) continue;
        const body_row *body = &rows->body[row];
        const motion_row *motion = &rows->motion[row];
        const float room = near.count == 0 ? horizon : room_of(world, &near, body);
        const float free = (room - body->radius) * BOX_IN_CIRCLE;
        trail->free_x = min_f(free, trail->free_x);
        trail->free_y = min_f(free, trail->free_y);
        if (max_f(fabsf(motion->x), fabsf(motion->y)) <= free) continue;
        trail->free_x = 0;
        start_watch(&world->balls, row, (carom_vec2){motion->x, motion->y});
    }
}

void clearance_renew(const carom_world *world, const pair_tile *tile)
{
    const bool *open = world->def.open;
    const float far = 1e3f * CAROM_MAX_MAGNITUDE;
    const bounds solid = {open[CAROM_EDGE_LEFT] ? -far : 0, open[CAROM_EDGE_TOP] ? -far : 0,
                          open[CAROM_EDGE_RIGHT] ? far : world->def.size.x,
                          open[CAROM_EDGE_BOTTOM] ? far : world->def.size.y};
    FOR_ROWS(world->kernels, clear_edges, tile->begin, tile->end, world, solid);

    if (world->walls.all.count == 0) return;
    for (uint32_t row = tile->begin; row < tile->end; row += BATCH_BALLS)
        clear_batch(world, row, row + BATCH_BALLS < tile->end ? row + BATCH_BALLS : tile->end);
}
