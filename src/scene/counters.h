/* The numbers that rules watch and texts show. */
#ifndef SCENE_COUNTERS_H
#define SCENE_COUNTERS_H

#include "scene/simulation.h"

typedef enum {
    COUNTER_TIME,
    COUNTER_STEPS,
    COUNTER_COLLISIONS,
    COUNTER_BOUNCES,
    COUNTER_EXITS,
    COUNTER_BALLS, /* this and the rest take a name */
    COUNTER_WALLS,
    COUNTER_RADIUS,
    COUNTER_SPEED,
    COUNTER_SCORE,
    COUNTER_KIND_COUNT
} counter_kind;

typedef struct {
    counter_kind kind;
    uint32_t name; /* NO_NAME for all */
} scene_counter;

/* A failure says why, but not where. */
carom_status counter_find(const simulation *sim, const char *text, scene_counter *counter,
                          carom_error *error);
double counter_read(const simulation *sim, scene_counter counter);

#endif
