/* Seeded random numbers, the same on every machine. The state is plain data, so it can be saved. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} rng;

/* Scrambles 64 bits, one to one. */
uint64_t rng_mix(uint64_t bits);
/* Streams of one seed are independent of each other. */
rng rng_seeded(uint64_t seed, uint64_t stream);
uint64_t rng_next(rng *source);
/* From 0 up to but not including `bound`. */
uint32_t rng_below(rng *source, uint32_t bound);
/* From `low` up to but not including `high`. */
double rng_uniform(rng *source, double low, double high);
/* Mean 0, variance 1. */
double rng_normal(rng *source);

#endif
