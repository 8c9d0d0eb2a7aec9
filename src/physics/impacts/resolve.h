/* Impacts at one moment, solved together by generalised reflections (Smith, Kaufman, Vouga,
 * Tamstorf and Grinspun, 2012): the least impulses that stop every approach among touching bodies,
 * times one plus the restitution. Approaches that this sets off are the next round, at the same
 * moment. That keeps symmetry and energy, and lets the last ball of a cradle break away. */
#ifndef PHYSICS_IMPACTS_RESOLVE_H
#define PHYSICS_IMPACTS_RESOLVE_H

#include "physics/impacts/events.h"

/* Takes the impact with all that touch it, and predicts anew for their balls. */
void resolve_impact(impact_band *band, uint32_t event);

#endif
