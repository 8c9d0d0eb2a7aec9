/* A band's account of the balls that reach over its top and its bottom, as two digests. */
#ifndef PHYSICS_IMPACTS_SEAMS_H
#define PHYSICS_IMPACTS_SEAMS_H

#include "physics/impacts/band.h"

/* For a ball that has been struck or has looked about, since a look can undo others' impacts. */
void seams_digest_path(const impact_band *band, const ball_path *path);

/* The balls in the two rows of cells at each seam. No other reaches over it within its leash. */
typedef struct {
    uint32_t begin[2], count[2];
} seam_rows;

seam_rows seam_rows_of(const impact_band *band);
uint64_t digest_of_end(const path_end *end);

/* For a ball that has kept within its leash. */
static inline void seams_digest_end(band_result *result, const seam_rows *seams,
                                    const path_end *end)
{
    for (int k = 0; k < 2; k++)
        if (end->row - seams->begin[k] < seams->count[k])
            result->seam_digest[k] += digest_of_end(end);
}

#endif
