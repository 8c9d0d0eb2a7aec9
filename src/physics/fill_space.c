#include "physics/fill_space.h"

#include <math.h>
#include <stdlib.h>

enum { OBSTACLES_PER_LEAF = 2, HALVING_DEPTH = 48, LEAST_TILES = 512, BALLS_PER_TILE = 128 };

static fill_box box_about(const carom_shape *shape)
{
    double width = (double)shape->radius, height = width;
    if (shape->kind == CAROM_SHAPE_BOX || shape->kind == CAROM_SHAPE_SEGMENT) {
        const point axis = maths_direction((double)shape->angle);
        const double along = (double)shape->size.x / 2;
        const double across = shape->kind == CAROM_SHAPE_BOX ? (double)shape->size.y / 2 : 0;
        width = fabs(axis.x) * along + fabs(axis.y) * across;
        height = fabs(axis.y) * along + fabs(axis.x) * across;
    }
    if (shape->kind == CAROM_SHAPE_ARC || shape->kind == CAROM_SHAPE_SEGMENT) {
        width += (double)shape->thickness / 2;
        height += (double)shape->thickness / 2;
    }
    const double x = (double)shape->center.x, y = (double)shape->center.y;
    return (fill_box){x - width, y - height, x + width, y + height};
}

static bool boxes_meet(fill_box a, fill_box b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static double box_area(fill_box box)
{
    return max_d(box.right - box.left, 0) * max_d(box.bottom - box.top, 0);
}

/* How far inside the box a place is. Outside, it is negative and no more than the distance. */
static double depth_in_box(const fill_box *box, carom_vec2 place)
{
    const double x = (double)place.x, y = (double)place.y;
    return min_d(min_d(x - box->left, box->right - x), min_d(y - box->top, box->bottom - y));
}

static fill_box bounds_of(const carom_world *world, const carom_shape *region)
{
    carom_world_def def;
    carom_world_def_init(&def);
    carom_world_get(world, &def);
    if (!region) return (fill_box){0, 0, (double)def.size.x, (double)def.size.y};
    const double far = (double)CAROM_MAX_MAGNITUDE;
    const fill_box box = box_about(region);
    return (fill_box){
        max_d(box.left, def.open[CAROM_EDGE_LEFT] ? -far : 0),
        max_d(box.top, def.open[CAROM_EDGE_TOP] ? -far : 0),
        min_d(box.right, def.open[CAROM_EDGE_RIGHT] ? far : (double)def.size.x),
        min_d(box.bottom, def.open[CAROM_EDGE_BOTTOM] ? far : (double)def.size.y),
    };
}

static double area_of(const carom_shape *shape)
{
    const double radius = (double)shape->radius, width = (double)shape->thickness;
    const double ends = PI * width * width / 4;
    switch (shape->kind) {
    case CAROM_SHAPE_ARC: return min_d((double)shape->sweep, TAU) * radius * width + ends;
    case CAROM_SHAPE_SEGMENT: return (double)shape->size.x * width + ends;
    case CAROM_SHAPE_BOX: return (double)shape->size.x * (double)shape->size.y;
    default: return PI * radius * radius;
    }
}

static bool add_obstacle(fill_space *space, const carom_shape *shape)
{
    const fill_obstacle obstacle = {*shape, box_about(shape)};
    return !boxes_meet(obstacle.box, space->bounds) || ARRAY_PUSH(space->obstacles, obstacle);
}

static bool add_ball(fill_space *space, fill_ball ball, float largest)
{
    const carom_vec2 center = {ball.x, ball.y};
    if (depth_in_box(&space->bounds, center) <= -(double)ball.radius) return true;
    if (ball.radius > largest) {
        const carom_shape disc = {
            .kind = CAROM_SHAPE_DISC, .center = center, .radius = ball.radius};
        return add_obstacle(space, &disc);
    }
    if (!space->region || carom_shape_distance(space->region, center) < 0)
        space->resident_area += PI * (double)ball.radius * (double)ball.radius;
    return ARRAY_PUSH(space->residents, ball);
}

static bool list_bodies(fill_space *space, const carom_world *world, float largest)
{
    carom_walls walls;
    carom_walls_init(&walls);
    carom_world_walls(world, &walls);
    for (size_t i = 0; i < walls.count; i++)
        if (!add_obstacle(space, &walls.shape[i])) return false;

    carom_balls balls;
    carom_balls_init(&balls);
    carom_world_balls(world, &balls);
    for (size_t i = 0; i < balls.count; i++)
        if (!add_ball(space, (fill_ball){balls.x[i], balls.y[i], balls.radius[i]}, largest))
            return false;
    return true;
}

/* Moves the obstacles of the first half of the box that their centres span to the front. */
static uint32_t split_obstacles(fill_obstacle *obstacles, uint32_t count)
{
    carom_vec2 low = obstacles[0].shape.center, high = low;
    for (uint32_t i = 1; i < count; i++) {
        const carom_vec2 center = obstacles[i].shape.center;
        low = (carom_vec2){min_f(low.x, center.x), min_f(low.y, center.y)};
        high = (carom_vec2){max_f(high.x, center.x), max_f(high.y, center.y)};
    }
    const bool tall = high.y - low.y > high.x - low.x;
    const float middle = (tall ? low.y + high.y : low.x + high.x) / 2;
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        const fill_obstacle obstacle = obstacles[i];
        if ((tall ? obstacle.shape.center.y : obstacle.shape.center.x) >= middle) continue;
        obstacles[i] = obstacles[below];
        obstacles[below++] = obstacle;
    }
    return below > 0 && below < count ? below : count / 2;
}

static void add_node(fill_space *space, uint32_t first, uint32_t count, int depth)
{
    fill_obstacle *obstacles = space->obstacles.items + first;
    obstacle_node *node = &space->nodes.items[space->nodes.count++];
    fill_box box = obstacles[0].box;
    for (uint32_t i = 1; i < count; i++) {
        const fill_box more = obstacles[i].box;
        box = (fill_box){min_d(box.left, more.left), min_d(box.top, more.top),
                         max_d(box.right, more.right), max_d(box.bottom, more.bottom)};
    }
    *node = (obstacle_node){.box = box, .first = first, .count = count};
    if (count <= OBSTACLES_PER_LEAF) return;
    const uint32_t below = depth < HALVING_DEPTH ? split_obstacles(obstacles, count) : count / 2;
    node->count = 0;
    add_node(space, first, below, depth + 1);
    node->second_child = (uint32_t)space->nodes.count;
    add_node(space, first + below, count - below, depth + 1);
}

/* The lesser of `room` and the distance to the nearest obstacle under `node`. */
static double room_under(const fill_space *space, const obstacle_node *node, carom_vec2 place,
                         double room)
{
    if (-depth_in_box(&node->box, place) >= room) return room;
    if (node->count == 0) {
        const obstacle_node *first = node + 1, *second = &space->nodes.items[node->second_child];
        const bool in_order = depth_in_box(&first->box, place) > depth_in_box(&second->box, place);
        room = room_under(space, in_order ? first : second, place, room);
        return room_under(space, in_order ? second : first, place, room);
    }
    for (uint32_t i = node->first; i < node->first + node->count; i++)
        room = min_d(room, (double)carom_shape_distance(&space->obstacles.items[i].shape, place));
    return room;
}

double space_room(fill_space *space, carom_vec2 place, double enough)
{
    /* Room shrinks no faster than one moves, so most places need no measuring. */
    const point now = {(double)place.x, (double)place.y};
    const double moved = fabs(now.x - space->known_place.x) + fabs(now.y - space->known_place.y);
    if (space->known_room - moved >= 2 * enough && enough > 0) return enough;

    double room = depth_in_box(&space->bounds, place);
    if (space->region) room = min_d(room, -(double)carom_shape_distance(space->region, place));
    if (space->nodes.count > 0) room = room_under(space, space->nodes.items, place, room);
    space->known_place = now;
    space->known_room = room;
    return room;
}

/* Quarters each tile, and keeps the quarters where a ball of `radius` might have its centre. */
static bool refine_tiles(fill_space *space, double radius)
{
    const size_t count = space->tiles.count;
    if (!ARRAY_RESERVE(space->tiles, 5 * count)) return false;
    point *tiles = space->tiles.items, *kept = tiles + count;
    const double side = space->tile_side / 2, to_corner = side * sqrt(0.5);
    double free_tiles = 0;
    for (size_t i = 0; i < 4 * count; i++) {
        const point center = {tiles[i / 4].x + (i & 1 ? side : -side) / 2,
                              tiles[i / 4].y + (i & 2 ? side : -side) / 2};
        const carom_vec2 place = {(float)center.x, (float)center.y};
        const double spare = space_room(space, place, radius + to_corner) - radius;
        if (spare < -to_corner) continue;
        *kept++ = center;
        free_tiles += clamp_d(0.5 + spare / side, 0, 1);
    }
    space->tiles.count = (size_t)(kept - (tiles + count));
    memmove(tiles, tiles + count, space->tiles.count * sizeof *tiles);
    space->tile_side = side;
    space->area = free_tiles * side * side;
    return true;
}

static bool lay_tiles(fill_space *space, const carom_fill_def *def)
{
    const fill_box *box = &space->bounds;
    const double radius = (double)def->radius.low;
    space->tile_side = max_d(box->right - box->left, box->bottom - box->top);
    const point center = {(box->left + box->right) / 2, (box->top + box->bottom) / 2};
    if (!ARRAY_PUSH(space->tiles, center)) return false;

    const double balls = min_d((double)def->count, space->most_area / (PI * radius * radius));
    const double wanted = LEAST_TILES + balls / BALLS_PER_TILE + (double)space->obstacles.count;
    do {
        if (!refine_tiles(space, radius)) return false;
    } while (space->tiles.count > 0 && (double)space->tiles.count < wanted &&
             space->tile_side > radius / 16);
    const double covered = space->tile_side + 2 * (double)def->radius.high;
    space->most_area = min_d(space->most_area, (double)space->tiles.count * covered * covered);
    return true;
}

bool space_survey(fill_space *space, const carom_world *world, const carom_fill_def *def)
{
    *space = (fill_space){.region = def->has_region ? &def->region : NULL};
    space->bounds = bounds_of(world, space->region);
    space->most_area = box_area(space->bounds);
    if (space->region) space->most_area = min_d(space->most_area, area_of(space->region));
    if (space->most_area <= 0) return true;

    if (!list_bodies(space, world, def->radius.high)) return false;
    if (!ARRAY_RESERVE(space->nodes, 2 * space->obstacles.count)) return false;
    if (space->obstacles.count > 0) add_node(space, 0, (uint32_t)space->obstacles.count, 0);
    return lay_tiles(space, def);
}

void space_free(fill_space *space)
{
    free(space->obstacles.items);
    free(space->nodes.items);
    free(space->residents.items);
    free(space->tiles.items);
}
