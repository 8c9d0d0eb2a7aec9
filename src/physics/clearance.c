#include "physics/clearance.h"

#include "physics/kernels/kernels.h"

/* Neighbouring balls look for walls together, unless they find more than a few. */
enum { BATCH_BALLS = 16, BATCH_WALLS = 4 };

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

void clearance_review(const ball_store *balls, uint32_t row, carom_vec2 free)
{
    trail_row *trail = &balls->rows.trail[row];
    const motion_row *motion = &balls->rows.motion[row];
    const bool resting =
        trail->free_x == WATCHED && balls->watches[balls->rows.slot[row]].count > 0;
    if (!resting && fabsf(motion->x) <= free.x && fabsf(motion->y) <= free.y) {
        trail->free_x = free.x;
        trail->free_y = free.y;
    } else {
        start_watch(balls, row, (carom_vec2){motion->x, motion->y});
    }
}

static double room_beside(const wall *near, point place)
{
    return outline_nearest(&near->outline, near->pose, place).distance - near->travel;
}

/* The least room beside any wall, or `horizon` if that is less. */
static double room_within(const wall_set *walls, point place, double horizon)
{
    tree_search search;
    tree_search_start(&search, &walls->tree,
                      (bounds){(float)(place.x - horizon), (float)(place.y - horizon),
                               (float)(place.x + horizon), (float)(place.y + horizon)});
    for (uint32_t index = 0; tree_search_next(&search, &index);)
        horizon = min_d(horizon, room_beside(&walls->all.items[index], place));
    return horizon;
}

/* How far from its base a ball's rim is likely to get before the boxes are renewed. */
static float horizon_of(const ball_rows *rows, uint32_t row, float span)
{
    const motion_row *motion = &rows->motion[row];
    const float way =
        fabsf(motion->x) + fabsf(motion->y) + (fabsf(motion->vx) + fabsf(motion->vy)) * span;
    return 2 * (rows->body[row].radius + way);
}

typedef struct {
    float horizon;
    uint32_t count; /* above BATCH_WALLS where there are too many */
    const wall *walls[BATCH_WALLS];
} batch_walls;

static batch_walls walls_near_batch(const carom_world *world, uint32_t begin, uint32_t end)
{
    const ball_rows *rows = &world->balls.rows;
    batch_walls found = {0};
    bounds box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (uint32_t row = begin; row < end; row++) {
        const body_row *body = &rows->body[row];
        box = (bounds){min_f(body->x, box.low_x), min_f(body->y, box.low_y),
                       max_f(body->x, box.high_x), max_f(body->y, box.high_y)};
        found.horizon = max_f(horizon_of(rows, row, world->pairs.plan.span), found.horizon);
    }
    const point low = widen((carom_vec2){box.low_x, box.low_y});
    const point half = times(minus(widen((carom_vec2){box.high_x, box.high_y}), low), 0.5);
    const double reach = length(half) + (double)found.horizon;

    tree_search search;
    tree_search_start(&search, &world->walls.tree,
                      (bounds){box.low_x - found.horizon, box.low_y - found.horizon,
                               box.high_x + found.horizon, box.high_y + found.horizon});
    for (uint32_t index = 0; found.count <= BATCH_WALLS && tree_search_next(&search, &index);) {
        const wall *near = &world->walls.all.items[index];
        if (room_beside(near, plus(low, half)) >= reach) continue;
        if (found.count < BATCH_WALLS) found.walls[found.count] = near;
        found.count++;
    }
    return found;
}

static void clear_batch(const carom_world *world, uint32_t begin, uint32_t end)
{
    const ball_rows *rows = &world->balls.rows;
    const batch_walls near = walls_near_batch(world, begin, end);
    for (uint32_t row = begin; row < end; row++) {
        const trail_row *trail = &rows->trail[row];
        if (trail->free_x == WATCHED) continue;
        const body_row *body = &rows->body[row];
        const point base = widen((carom_vec2){body->x, body->y});
        double room = (double)near.horizon;
        if (near.count > BATCH_WALLS)
            room = room_within(&world->walls, base,
                               (double)horizon_of(rows, row, world->pairs.plan.span));
        else
            for (uint32_t k = 0; k < near.count; k++)
                room = min_d(room, room_beside(near.walls[k], base));
        const float free = ((float)room - body->radius) * BOX_IN_CIRCLE;
        clearance_review(&world->balls, row,
                         (carom_vec2){min_f(trail->free_x, free), min_f(trail->free_y, free)});
    }
}

void clearance_renew(const carom_world *world, const pair_tile *tile)
{
    const bool *open = world->def.open;
    const float far = 1e3f * CAROM_MAX_MAGNITUDE;
    const bounds solid = {open[CAROM_EDGE_LEFT] ? -far : 0, open[CAROM_EDGE_TOP] ? -far : 0,
                          open[CAROM_EDGE_RIGHT] ? far : world->def.size.x,
                          open[CAROM_EDGE_BOTTOM] ? far : world->def.size.y};
    FOR_ROWS(world->kernels, clear_edges, tile->begin, tile->end, &world->balls, solid);

    if (world->walls.all.count == 0) return;
    for (uint32_t row = tile->begin; row < tile->end; row += BATCH_BALLS)
        clear_batch(world, row, row + BATCH_BALLS < tile->end ? row + BATCH_BALLS : tile->end);
}
