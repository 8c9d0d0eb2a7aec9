/* Most impacts are the first of the substep for both their balls, and need no queue: vectors take
 * those ahead of time, and look along the new lines. The queue follows a ball only where its new
 * line may meet something. If a third ball comes between after all, the impact is undone before its
 * time, when nothing depends on it yet, and is left to the queue. */
#ifndef PHYSICS_IMPACTS_FIRST_H
#define PHYSICS_IMPACTS_FIRST_H

#include "physics/impacts/predict.h"

/* Makes room for so many approaches. False where memory is short. */
bool first_start(first_impacts *firsts, size_t approaches);
void first_free(first_impacts *firsts);

static inline void first_add(first_impacts *firsts, row_pair pair)
{
    first_block *block = &firsts->blocks.items[firsts->count / BLOCK_LANES];
    const uint32_t lane = firsts->count++ % BLOCK_LANES;
    block->offset[lane] = pair.first * ROW_SIZE;
    block->offset[SECOND_BALL + lane] = pair.second * ROW_SIZE;
}

/* Takes those of the approaches that it can, and predicts the rest. A ball that has a path by now
 * is left to the queue. */
void first_take(impact_band *band);

/* For an EVENT_FIRST. */
void first_follow_up(impact_band *band, uint32_t ball, uint32_t other);

/* Reports the impacts that stand, ends the balls that have no path, and clears their marks. */
void first_finish(impact_band *band);

#endif
