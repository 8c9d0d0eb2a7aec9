/* Balls that appear while a scene runs, and the caps that stop runaway growth. */
#ifndef SCENE_BIRTHS_H
#define SCENE_BIRTHS_H

#include "scene/script.h"
#include "scene/simulation.h"

typedef struct {
    const scene_birth *birth;
    uint32_t source;         /* see style */
    uint64_t turn;           /* how many it has made before, which decides the next colour */
    const carom_vec2 *where; /* for a birth with no place of its own; NULL for anywhere */
} birth_order;

/* Adds up to `wanted` balls, as far as the caps and the room allow, and leaves their definitions in
 * the simulation's `newborn`. `first` may be NULL. */
carom_status births_add(simulation *sim, birth_order order, uint64_t wanted, carom_ball_id *first,
                        carom_error *error);

/* Refuses a birth whose place lies beyond a solid edge. */
carom_status births_check(const scene_birth *birth, const carom_world_def *world, scene_place place,
                          carom_error *error);

/* The tag of a template's ball, whose colours are taken in turn. */
carom_status births_tag(simulation *sim, const scene_ball_template *ball, uint32_t source,
                        uint64_t turn, uint32_t *tag, carom_error *error);

/* The nearest point that lies beyond no solid edge. */
carom_vec2 births_keep_inside(const carom_world_def *world, carom_vec2 position);

/* Each says whether a cap allows it, and raises the notice where it does not. */
bool cap_allows_balls(simulation *sim, uint64_t more);
bool cap_allows_crowding(simulation *sim, carom_vec2 position, float radius);
/* What it allows counts as covered from then on. */
bool cap_grants_area(simulation *sim, double more);

#endif
