/* Finds the balls that the grid cannot: wide ones, and those that have gone far from their homes.
 * Each is entered with a circle, in every bucket of cells within a leash of it, so that most
 * searches look in one bucket. */
#ifndef PHYSICS_IMPACTS_OUTLIERS_H
#define PHYSICS_IMPACTS_OUTLIERS_H

#include "physics/impacts/band.h"

/* A bucket is a row of eight cells. */
enum { COLUMN_SHIFT = 3 };

/* Whether any may be within a leash of the cell that has this key. */
static inline bool outliers_near(const outlier_index *index, uint32_t key)
{
    return index->buckets.items[(key >> KEY_ROW_SHIFT) * index->across +
                                ((key & KEY_COLUMN_MASK) >> COLUMN_SHIFT)] != 0;
}

/* Each gives false where memory is short. */
bool outliers_start(outlier_index *index, const ball_grid *grid);
bool outliers_add(impact_band *band, outlier entry);
/* Appends to the band's candidates those whose present circles meet this one. */
bool outliers_find(impact_band *band, circle around);

void outliers_clear(outlier_index *index);
void outliers_free(outlier_index *index);

#endif
