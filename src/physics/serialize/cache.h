/* The part of a saved world that only the release which wrote it reads. */
#ifndef PHYSICS_SERIALIZE_CACHE_H
#define PHYSICS_SERIALIZE_CACHE_H

#include "physics/defs/archive.h"
#include "physics/world/state.h"

/* The solver's own state: all that the next steps depend on beyond what a caller can read. A
 * release that changes the solver raises this, and drops the caches of other releases. */
enum { CACHE_VERSION = 3 };

void save_cache(const carom_world *world, byte_writer *out);
/* Into a world that holds the saved state. A cache that disagrees with that is dropped, so the only
 * failure is CAROM_ERROR_MEMORY. */
carom_status load_cache(carom_world *world, byte_reader *in);

#endif
