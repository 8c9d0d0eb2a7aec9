/* Lift and drag, by the exact area that a ball has in a fluid. */
#ifndef PHYSICS_FLUID_H
#define PHYSICS_FLUID_H

#include "physics/forces.h"

/* Adds the fluid's forces on the balls from `first` up to `end`. */
void fluid_add(const carom_fluid *fluid, const carom_world_def *def, const carom_balls *balls,
               size_t first, size_t end, ball_force *forces);

#endif
