/* How data lies in memory, whatever the width of the vectors that work on it. */
#ifndef PHYSICS_SIMD_LAYOUT_H
#define PHYSICS_SIMD_LAYOUT_H

#include <stddef.h>
#include <stdint.h>

#define KERNEL_INLINE static inline __attribute__((always_inline))

/* A row is four floats about one ball, so that one load fetches them. A block is a struct of arrays
 * about eight pairs. */
enum { ROW_SIZE = 4 * sizeof(float), BLOCK_LANES = 8 };

static inline size_t blocks_for(size_t pairs) { return (pairs + BLOCK_LANES - 1) / BLOCK_LANES; }

/* Runs a kernel of `set` on whole vectors of rows, and that of `scalar` on the rest. */
#define FOR_ROWS(set, kernel, begin, end, ...)                                                     \
    do {                                                                                           \
        const uint32_t split_ = (end) - (((end) - (begin)) & (BLOCK_LANES - 1));                   \
        (set)->kernel((begin), split_, __VA_ARGS__);                                               \
        if (split_ < (end)) (set)->scalar->kernel(split_, (end), __VA_ARGS__);                     \
    } while (0)

#endif
