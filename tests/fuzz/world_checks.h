/* What must hold of any world, however it came about. */
#ifndef FUZZ_WORLD_CHECKS_H
#define FUZZ_WORLD_CHECKS_H

#include <math.h>

#include <carom/world.h>

#include "fuzz.h"

static inline void require_sound_balls(const carom_world *world)
{
    carom_balls balls;
    carom_balls_init(&balls);
    carom_world_balls(world, &balls);
    for (size_t i = 0; i < balls.count; i++) {
        REQUIRE(isfinite(balls.x[i]) && isfinite(balls.y[i]));
        REQUIRE(isfinite(balls.vx[i]) && isfinite(balls.vy[i]));
        REQUIRE(balls.radius[i] > 0 && balls.mass[i] > 0);
        REQUIRE(!balls.spin || (isfinite(balls.angle[i]) && isfinite(balls.spin[i])));
        REQUIRE(carom_ball_exists(world, balls.id[i]));
    }
}

/* The caller frees the bytes. */
static inline uint8_t *saved_bytes(const carom_world *world, size_t *size)
{
    *size = carom_world_save(world, NULL, 0);
    uint8_t *bytes = malloc(*size);
    REQUIRE(bytes && carom_world_save(world, bytes, *size) == *size);
    return bytes;
}

/* Steps the world and a saved copy of it, which must stay equal. */
static inline void require_exact_resume(carom_world *world)
{
    size_t size = 0;
    uint8_t *bytes = saved_bytes(world, &size);
    carom_error error;
    carom_world *copy = carom_world_load(bytes, size, &error);
    free(bytes);
    if (!copy) fprintf(stderr, "%s\n", error.message);
    REQUIRE(copy && carom_world_hash(copy) == carom_world_hash(world));
    REQUIRE(carom_world_step(world, NULL) == carom_world_step(copy, NULL));
    REQUIRE(carom_world_hash(copy) == carom_world_hash(world));
    carom_world_destroy(copy);
    require_sound_balls(world);
}

#endif
