/* Saving and loading by one description of the format: each `keep_` call writes a value, or reads
 * it back in its place. */
#ifndef PHYSICS_ARCHIVE_H
#define PHYSICS_ARCHIVE_H

#include "base/bytes.h"
#include "physics/state.h"

/* One of the two is NULL. */
typedef struct {
    byte_writer *out;
    byte_reader *in;
} archive;

static inline void keep_u32(archive file, uint32_t *value)
{
    if (file.in) *value = read_u32(file.in);
    if (file.out) write_u32(file.out, *value);
}

static inline void keep_u64(archive file, uint64_t *value)
{
    if (file.in) *value = read_u64(file.in);
    if (file.out) write_u64(file.out, *value);
}

/* Zero loses its sign, which depends on the kernels and bears on nothing. */
static inline void keep_f32(archive file, float *value)
{
    if (file.in) *value = read_f32(file.in);
    if (file.out) write_f32(file.out, *value + 0.0f);
}

static inline void keep_f64(archive file, double *value)
{
    if (file.in) *value = read_f64(file.in);
    if (file.out) write_f64(file.out, *value + 0.0);
}

static inline void keep_flag(archive file, bool *value)
{
    uint32_t word = file.out && *value;
    keep_u32(file, &word);
    if (file.in) *value = word != 0;
}

static inline void keep_vec2(archive file, carom_vec2 *value)
{
    keep_f32(file, &value->x);
    keep_f32(file, &value->y);
}

static inline void keep_point(archive file, point *value)
{
    keep_f64(file, &value->x);
    keep_f64(file, &value->y);
}

/* Marks what is being read as damaged unless `holds`. Returns whether all is well so far. */
static inline bool expect(archive file, bool holds)
{
    if (file.in && !holds) file.in->failed = true;
    return !file.in || !file.in->failed;
}

/* The solver's own state: all that the next steps depend on beyond what a caller can read. A
 * release that changes the solver raises this, and drops the caches of other releases. */
enum { CACHE_VERSION = 1 };

void save_cache(const carom_world *world, byte_writer *out);
/* Into a world that holds the saved state. Gives CAROM_ERROR_FORMAT or CAROM_ERROR_MEMORY. */
carom_status load_cache(carom_world *world, byte_reader *in);

#endif
