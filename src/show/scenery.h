/* Puts the walls, edges, attractors and fluids into a frame. */
#ifndef SHOW_SCENERY_H
#define SHOW_SCENERY_H

#include "show/coloring.h"

/* False where memory is short. */
bool scenery_draw(const coloring *colors, const stage *now, frame *shot);

#endif
