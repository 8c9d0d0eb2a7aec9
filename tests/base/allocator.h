/* Makes allocations fail on demand. A test that uses this links the target failing_allocator. */
#ifndef TESTS_ALLOCATOR_H
#define TESTS_ALLOCATOR_H

#include <stdbool.h>

/* Lets `count` allocations succeed, and fails the one after. */
void allocator_fail_after(long count);

/* Stops failing, and returns whether the failure came about. */
bool allocator_recover(void);

/* Blocks handed out less blocks freed. It misses those that a shared library allocates. */
long allocator_live_blocks(void);

#endif
