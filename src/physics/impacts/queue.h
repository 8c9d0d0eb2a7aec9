/* The events that are expected in one substep, in order of time: a calendar of even slots, with a
 * heap for the present one. */
#ifndef PHYSICS_IMPACTS_QUEUE_H
#define PHYSICS_IMPACTS_QUEUE_H

#include <stdint.h>

#include "base/array.h"

typedef enum {
    EVENT_BALL,
    EVENT_WALL,
    EVENT_HORIZON, /* the ball has gone as far as was looked ahead */
    EVENT_FIRST    /* a ball of first.h, whose number stands for the path, is to be followed */
} event_kind;

/* Events are counted from 1, so that 0 is none. */
typedef struct {
    double time;
    uint32_t round; /* how many impacts at this same moment led up to it */
    event_kind kind;
    uint32_t path[2];    /* the second is the wall's index in an EVENT_WALL */
    uint32_t version[2]; /* of those paths: it is void once either has changed */
    uint32_t next_of[2]; /* in each path's own list */
    uint32_t next;       /* in its slot, or among the free ones */
    uint32_t holders;    /* the queue and the paths' lists; it is used again once there are none */
} queued_event;

typedef struct {
    double time;
    uint32_t round, event;
} heap_entry;

typedef struct {
    ARRAY(queued_event) events;
    uint32_t first_free;
    ARRAY(uint32_t) slots;
    uint32_t slot;
    double slots_per_second;
    ARRAY(heap_entry) heap;
} event_queue;

/* Empties the queue, for about `count` events within `duration`. False where memory is short. */
bool queue_start(event_queue *queue, size_t count, double duration);
void queue_free(event_queue *queue);

/* Returns the event's number, or 0 where memory is short. */
uint32_t queue_push(event_queue *queue, const queued_event *event);
/* Takes out the first event, which the caller releases. 0 where there is none. */
uint32_t queue_pop(event_queue *queue);

static inline queued_event *queue_at(const event_queue *queue, uint32_t event)
{
    return &queue->events.items[event];
}

static inline void queue_release(event_queue *queue, uint32_t event)
{
    queued_event *held = queue_at(queue, event);
    if (--held->holders > 0) return;
    held->next = queue->first_free;
    queue->first_free = event;
}

#endif
