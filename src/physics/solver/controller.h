/* The substep controller: how short substeps must be for contacts to bear their loads, and for
 * forces to be followed. A rate rises at once and falls late. */
#ifndef PHYSICS_SOLVER_CONTROLLER_H
#define PHYSICS_SOLVER_CONTROLLER_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "physics/solver/constants.h"

/* In substeps. The lasting load is the mean over a deep pile's slowest sway; a rate that followed
 * the sway would keep it going. */
#define LOAD_WINDOW (10 / RELAXATION)

/* Rates are substeps a second. A contact sinks in by its stress over the rate squared, in radii. */
typedef struct {
    float rate;
    float mean_stress, peak_rate; /* in the present window */
    uint32_t age;                 /* of that window, in substeps */
} substep_controller;

static inline float rate_for_passing(float stress) { return sqrtf(stress / PASSING_OVERLAP); }

/* Takes the largest stress of a substep, the least rate that its contacts need, and whether the
 * crowd is nearly still. */
void controller_update(substep_controller *control, float stress, float min_rate, bool calm);

/* The same for the evaluations of forces, which each say what rate they need. */
void controller_follow(substep_controller *control, float need);

#endif
