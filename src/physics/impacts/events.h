/* A band's events. */
#ifndef PHYSICS_IMPACTS_EVENTS_H
#define PHYSICS_IMPACTS_EVENTS_H

#include "physics/impacts/band.h"

/* The present time, and the round of an impact that follows at once. */
typedef struct {
    double time;
    uint32_t round;
} instant;

/* A path that is NO_PATH is passed over. The second is a wall's index in an EVENT_WALL. */
static inline void band_schedule(impact_band *band, event_kind kind, uint32_t first,
                                 uint32_t second, instant when)
{
    if (first == NO_PATH || (kind == EVENT_BALL && second == NO_PATH)) return;
    ball_path *a = &band->paths.items[first],
              *b = kind == EVENT_BALL ? &band->paths.items[second] : a;
    const queued_event event = {when.time,
                                when.round,
                                kind,
                                {first, second},
                                {a->impacts, b->impacts},
                                {a->first_event, b->first_event},
                                .holders = kind == EVENT_BALL ? 3 : 2};
    const uint32_t number = queue_push(&band->queue, &event);
    if (number)
        a->first_event = b->first_event = number;
    else
        band->result->failed = true;
}

/* Has the queue take up a marked ball at its impact, to see if it meets the ball in the row
 * `other`, or with NO_ROW anything at all. */
static inline void band_follow(impact_band *band, uint32_t ball, uint32_t other)
{
    const queued_event event = {(double)OF_PAIR(&band->firsts, time, ball), .kind = EVENT_FIRST,
                                .path = {ball, other}, .holders = 1};
    if (!queue_push(&band->queue, &event)) band->result->failed = true;
}

/* Whether the event's balls are still on the lines that it was predicted from. */
static inline bool event_holds(const impact_band *band, const queued_event *event)
{
    const ball_path *paths = band->paths.items;
    return paths[event->path[0]].impacts == event->version[0] &&
           (event->kind != EVENT_BALL || paths[event->path[1]].impacts == event->version[1]);
}

#endif
