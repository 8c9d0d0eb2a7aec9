/* Queues the impacts that balls' lines lead to. An approach that is too slow for an impact is left
 * to the contacts of the next substep. */
#ifndef PHYSICS_IMPACTS_PREDICT_H
#define PHYSICS_IMPACTS_PREDICT_H

#include "physics/impacts/events.h"

/* At the start of the substep, for what the neighbour list has found. */
void predict_pair(impact_band *band, row_pair pair);
void predict_wall_approach(impact_band *band, wall_approach approach);

/* For a ball that has a new line, or has reached its horizon: with all balls and walls. */
void predict_path(impact_band *band, uint32_t index, instant now);
/* The same where only the ball in one row can matter. */
void predict_path_with(impact_band *band, uint32_t index, uint32_t other, instant now);

#endif
