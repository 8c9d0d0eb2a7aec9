/* The generator is SplitMix64: a counter with an odd step, scrambled. */
#include "base/random.h"

#include <math.h>

#include "base/maths.h"

#define GOLDEN_STEP UINT64_C(0x9e3779b97f4a7c15)

uint64_t rng_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

rng rng_seeded(uint64_t seed, uint64_t stream)
{
    return (rng){rng_mix(rng_mix(seed + GOLDEN_STEP) + stream * GOLDEN_STEP)};
}

uint64_t rng_next(rng *source)
{
    source->state += GOLDEN_STEP;
    return rng_mix(source->state);
}

uint32_t rng_below(rng *source, uint32_t bound)
{
    /* The top of a 64 by 32-bit product, whose bias is below one part in 2^32. */
    const uint64_t bits = rng_next(source);
    const uint64_t carry = ((bits & UINT32_MAX) * bound) >> 32;
    return (uint32_t)(((bits >> 32) * bound + carry) >> 32);
}

double rng_uniform(rng *source, double low, double high)
{
    const double share = (double)(rng_next(source) >> 11) * 0x1p-53;
    const double value = low + (high - low) * share;
    return value == high ? low : value; /* which rounding alone can reach */
}

double rng_normal(rng *source)
{
    const double length = sqrt(-2 * maths_log(1 - rng_uniform(source, 0, 1)));
    return length * maths_direction(rng_uniform(source, 0, TAU)).x;
}
