#ifndef PHYSICS_BROADPHASE_COLORING_H
#define PHYSICS_BROADPHASE_COLORING_H

#include "physics/broadphase/state.h"

/* Colours a tile's pairs, greedily and in the order of finding, and packs each colour in blocks,
 * by the worker's `groups`. False where memory is short. */
bool color_tile(const tile_set *tiles, uint32_t index, found_pairs *found, search_scratch *worker);

#endif
