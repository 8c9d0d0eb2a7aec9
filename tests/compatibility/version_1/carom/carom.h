/* All of Carom: the physics and the renderer. */
#ifndef CAROM_H
#define CAROM_H

#include "base.h"
#include "render.h"
#include "world.h"

#endif
