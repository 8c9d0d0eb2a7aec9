/* Where the queue comes upon a ball whose first impact vectors have taken. */
#ifndef PHYSICS_IMPACTS_HANDOVER_H
#define PHYSICS_IMPACTS_HANDOVER_H

#include "physics/impacts/events.h"

/* Whether the impact of the ball that has this mark, or this number, has come. */
bool first_is_past(const impact_band *band, uint32_t mark, instant now);
/* Its line from then on. */
ball_line first_line(const impact_band *band, uint32_t mark);
/* Gives a marked ball a path: on that line, or before the impact by undoing it. */
void first_hand_over(impact_band *band, uint32_t row, instant now);

#endif
