#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include <stddef.h>

/* A file that the build compiled in. A table of them ends with a NULL name. */
typedef struct {
    const char *name; /* without its folder */
    const char *text; /* with a NUL after its `size` bytes */
    size_t size;
} embedded_file;

#endif
