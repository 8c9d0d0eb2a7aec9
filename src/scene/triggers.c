/* The `when` of a rule. */
#include "scene/rules.h"

#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "scene/query.h"
#include "scene/simulation_state.h"

/* A path is followed in no more strides than this, however close along a region it runs. */
enum { MAX_STRIDES = 1024 };

static firing firing_of(uint32_t index, carom_ball_id ball)
{
    return (firing){.rule = index, .ball = ball, .other_ball = CAROM_NO_ID, .wall = CAROM_NO_ID};
}

static carom_status add_firing(simulation *sim, firing occasion, carom_error *error)
{
    return ARRAY_PUSH(sim->rules.firings, occasion) ? CAROM_OK : error_no_memory(error);
}

static bool bears(const simulation *sim, uint32_t tag, uint32_t name)
{
    return name == NO_NAME || simulation_name_of(sim, tag) == name;
}

/* Either ball of a pair may be the one that the rule is about. */
static bool match_pair(const simulation *sim, const rule *r, const carom_event *event,
                       firing *occasion)
{
    const bool first = bears(sim, event->tag, r->ball) && bears(sim, event->other_tag, r->other);
    const bool second = bears(sim, event->other_tag, r->ball) && bears(sim, event->tag, r->other);
    occasion->ball = first ? event->ball : event->other;
    occasion->other_ball = first ? event->other : event->ball;
    occasion->is_mutual = first && second;
    return first || second;
}

static bool match_event(const simulation *sim, const rule *r, const carom_event *event,
                        firing *occasion)
{
    if (event->kind == CAROM_EVENT_EXIT)
        return r->cause == CAUSE_EXIT && bears(sim, event->tag, r->ball);
    if (event->speed < r->written->when.faster_than) return false;
    if (event->kind == CAROM_EVENT_BALL)
        return (r->hits & HITS_BALL) && match_pair(sim, r, event, occasion);
    if (!bears(sim, event->tag, r->ball)) return false;
    if (event->kind == CAROM_EVENT_EDGE) return r->hits & (uint32_t)HITS_EDGE << event->other;
    occasion->wall = event->other;
    return (r->hits & HITS_WALL) && bears(sim, event->other_tag, r->other);
}

static carom_status find_events(simulation *sim, uint32_t index, carom_error *error)
{
    size_t count = 0, stride = 0;
    const carom_event *events = carom_world_events(sim->world, &count, &stride);
    for (size_t i = 0; i < count; i++) {
        const carom_event *event = carom_event_at(events, stride, i);
        firing occasion = firing_of(index, event->ball);
        if (match_event(sim, &sim->rules.items[index], event, &occasion))
            TRY(add_firing(sim, occasion, error));
    }
    return CAROM_OK;
}

/* Walks from outside the region in strides that cannot pass over it, so that a fast ball is seen.
 */
static bool path_enters(const carom_shape *region, carom_vec2 from, carom_vec2 to)
{
    float gap = carom_shape_distance(region, from);
    if (gap < 0) return false;
    const carom_vec2 move = {to.x - from.x, to.y - from.y};
    const float length = sqrtf(move.x * move.x + move.y * move.y);
    if (gap > 2 * length) return false;
    if (carom_shape_distance(region, to) < 0) return true;

    for (float walked = gap + length / MAX_STRIDES; walked < length;) {
        const float share = walked / length;
        gap = carom_shape_distance(region,
                                   (carom_vec2){from.x + share * move.x, from.y + share * move.y});
        if (gap < 0) return true;
        walked += gap + length / MAX_STRIDES;
    }
    return false;
}

/* A ball that passes right through has both entered and left, so leaving is entering backwards. */
static carom_status find_crossings_of(simulation *sim, firing occasion, const carom_shape *region,
                                      carom_vec2 region_move, carom_error *error)
{
    const rule *r = &sim->rules.items[occasion.rule];
    const carom_balls balls = query_balls(sim->world);
    for (size_t i = 0; i < balls.count; i++) {
        if (!bears(sim, balls.tag[i], r->ball)) continue;
        const carom_vec2 before = {balls.previous_x[i] + region_move.x,
                                   balls.previous_y[i] + region_move.y};
        const carom_vec2 now = {balls.x[i], balls.y[i]};
        occasion.ball = balls.id[i];
        if (r->written->when.has_enters ? path_enters(region, before, now)
                                        : path_enters(region, now, before))
            TRY(add_firing(sim, occasion, error));
    }
    return CAROM_OK;
}

static carom_status find_ring_crossings(simulation *sim, uint32_t index, carom_error *error)
{
    const carom_walls walls = query_walls(sim->world);
    firing occasion = firing_of(index, CAROM_NO_ID);
    for (size_t i = 0; i < walls.count; i++) {
        const carom_shape *arc = &walls.shape[i];
        if (arc->kind != CAROM_SHAPE_ARC ||
            !bears(sim, walls.tag[i], sim->rules.items[index].other))
            continue;
        const carom_shape disc = {CAROM_SHAPE_DISC, arc->center, .radius = arc->radius};
        occasion.wall = walls.id[i];
        TRY(find_crossings_of(sim, occasion, &disc, walls.last_move[i], error));
    }
    return CAROM_OK;
}

static int compare_firings(const void *first, const void *second)
{
    const firing *a = first, *b = second;
    if (a->ball != b->ball) return a->ball < b->ball ? -1 : 1;
    return (a->wall > b->wall) - (a->wall < b->wall);
}

static carom_status find_crossings(simulation *sim, uint32_t index, carom_error *error)
{
    const scene_trigger *when = &sim->rules.items[index].written->when;
    const scene_area *area = when->has_enters ? &when->enters : &when->leaves;
    const size_t first = sim->rules.firings.count;
    if (area->name)
        TRY(find_ring_crossings(sim, index, error));
    else
        TRY(find_crossings_of(sim, firing_of(index, CAROM_NO_ID), &area->region.shape,
                              (carom_vec2){0, 0}, error));
    if (sim->rules.firings.count > first)
        qsort(sim->rules.firings.items + first, sim->rules.firings.count - first, sizeof(firing),
              compare_firings);
    return CAROM_OK;
}

static double times_come(const scene_trigger *when, double time)
{
    const double since = time + TIME_SLACK - (when->has_time ? when->time : when->every);
    if (since < 0) return 0;
    return when->has_every ? floor(since / when->every) + 1 : 1;
}

static bool counter_is_there(const simulation *sim, const rule *r)
{
    const scene_trigger *when = &r->written->when;
    const double value = counter_read(sim, r->counter);
    return when->has_reaches ? value >= when->reaches : value <= when->falls_to;
}

carom_status rule_find_firings(simulation *sim, uint32_t index, carom_error *error)
{
    rule *r = &sim->rules.items[index];
    if (r->cause == CAUSE_HIT || r->cause == CAUSE_EXIT) return find_events(sim, index, error);
    if (r->cause == CAUSE_CROSSING) return find_crossings(sim, index, error);

    const double before = r->reached;
    r->reached = r->cause == CAUSE_TIME ? times_come(&r->written->when, simulation_time(sim))
                                        : (double)counter_is_there(sim, r);
    return r->reached > before ? add_firing(sim, firing_of(index, CAROM_NO_ID), error) : CAROM_OK;
}
