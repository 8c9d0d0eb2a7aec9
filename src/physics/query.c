/* Queries, each one pass over a public view. Ties go to the lowest id, so that an answer does not
 * depend on the order of the view. */
#include <math.h>

#include <carom/world.h>

static carom_balls balls_of(const carom_world *world)
{
    carom_balls balls;
    carom_balls_init(&balls);
    carom_world_balls(world, &balls);
    return balls;
}

typedef struct {
    float distance;
    uint32_t id;
} nearest;

static void consider(nearest *best, float distance, uint32_t id)
{
    if (distance < best->distance || (distance == best->distance && id < best->id))
        *best = (nearest){distance, id};
}

carom_ball_id carom_world_ball_at(const carom_world *world, carom_vec2 point, float reach)
{
    const carom_balls balls = balls_of(world);
    nearest best = {reach, CAROM_NO_ID};
    for (size_t i = 0; i < balls.count; i++) {
        const float dx = balls.x[i] - point.x, dy = balls.y[i] - point.y;
        consider(&best, sqrtf(dx * dx + dy * dy) - balls.radius[i], balls.id[i]);
    }
    return best.id;
}

carom_wall_id carom_world_wall_at(const carom_world *world, carom_vec2 point, float reach)
{
    if (!isfinite(point.x) || !isfinite(point.y)) return CAROM_NO_ID;
    carom_walls walls;
    carom_walls_init(&walls);
    carom_world_walls(world, &walls);
    nearest best = {reach, CAROM_NO_ID};
    for (size_t i = 0; i < walls.count; i++)
        consider(&best, carom_shape_distance(&walls.shape[i], point), walls.id[i]);
    return best.id;
}

/* Puts `id` into the hole at the top of a heap, whose highest id comes first. */
static void sink(carom_ball_id *heap, size_t count, carom_ball_id id)
{
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        if (child + 1 < count && heap[child + 1] > heap[child]) child++;
        if (heap[child] < id) break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = id;
}

static void append(carom_ball_id *heap, size_t count, carom_ball_id id)
{
    size_t hole = count;
    for (; hole > 0 && heap[(hole - 1) / 2] < id; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = id;
}

/* No part of the shape is farther than this from its centre. */
static float outer_radius(const carom_shape *shape)
{
    switch (shape->kind) {
    case CAROM_SHAPE_ARC: return shape->radius + shape->thickness;
    case CAROM_SHAPE_SEGMENT: return shape->size.x / 2 + shape->thickness;
    case CAROM_SHAPE_BOX: return (shape->size.x + shape->size.y) / 2;
    default: return shape->radius;
    }
}

size_t carom_world_balls_in(const carom_world *world, const carom_shape *region, carom_ball_id *ids,
                            size_t capacity)
{
    if (!region) return 0;
    if (!ids) capacity = 0;
    const carom_balls balls = balls_of(world);
    const float outer = outer_radius(region);
    size_t found = 0;
    for (size_t i = 0; i < balls.count; i++) {
        const carom_vec2 center = {balls.x[i], balls.y[i]};
        const float reach = outer + 2 * balls.radius[i];
        if (fabsf(center.y - region->center.y) > reach ||
            fabsf(center.x - region->center.x) > reach)
            continue;
        if (!(carom_shape_distance(region, center) <= balls.radius[i])) continue;
        if (found < capacity)
            append(ids, found, balls.id[i]);
        else if (capacity > 0 && balls.id[i] < ids[0])
            sink(ids, capacity, balls.id[i]);
        found++;
    }
    for (size_t left = found < capacity ? found : capacity; left > 1; left--) {
        const carom_ball_id last = ids[left - 1];
        ids[left - 1] = ids[0];
        sink(ids, left - 1, last);
    }
    return found;
}
