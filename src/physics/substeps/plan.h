/* How long substeps are, and how long a neighbour list lasts. */
#ifndef PHYSICS_SUBSTEPS_PLAN_H
#define PHYSICS_SUBSTEPS_PLAN_H

#include "physics/solver/state.h"

/* Substeps that share one length and one neighbour list. */
typedef struct {
    uint32_t count;
    bool last; /* they reach the time that was asked for */
    bool calm; /* a neighbour list would outlast them several times */
} substep_run;

/* The largest acceleration over a radius: the stress of a ball that rests on a wall by itself. */
float weight_stress(const solver_state *solver);

/* Sets the substep, and makes a list unless the last one will do. False where memory is short. */
bool plan_run(solver_state *solver, double until, float weight, substep_run *run);
/* Takes note of the impacts between balls in a run that lasted so long. */
void plan_note_impacts(solver_state *solver, uint64_t impacts, double duration);

#endif
