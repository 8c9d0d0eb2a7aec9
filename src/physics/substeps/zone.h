/* A hard-pressed corner need not set the substeps of the whole world. A contact that is swept n
 * times in a substep is as stiff as in substeps √n times shorter. So where the greatest loads lie
 * within a small box, the zone, its contacts have a rate of their own and make it up in sweeps. */
#ifndef PHYSICS_SUBSTEPS_ZONE_H
#define PHYSICS_SUBSTEPS_ZONE_H

#include "physics/solver/state.h"

/* The substeps a second at which all loads are borne most cheaply. */
float rate_for_loads(const solver_state *solver);
/* How many times stiffer than the others the zone's contacts are in the present substep. */
float zone_stiffness(const solver_state *solver);
/* Tells the controllers the greatest loads of a substep, outside the zone and in it. */
void zone_bear(solver_state *solver, float load, float zone_load, bool calm);
/* After a run of so many substeps: where loads have risen, and now and then, draws the zone anew.
 */
void zone_review(solver_state *solver, uint32_t substeps);

#endif
