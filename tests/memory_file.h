/* A file for code that takes a path, with nothing to clean up. */
#ifndef TESTS_MEMORY_FILE_H
#define TESTS_MEMORY_FILE_H

#include "testing.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    int descriptor; /* closing it ends the file */
    char path[32];
} memory_file;

static inline memory_file memory_file_of(const void *bytes, size_t size)
{
    memory_file file = {.descriptor = memfd_create("test", 0)};
    assert_int_equal(write(file.descriptor, bytes, size), size);
    snprintf(file.path, sizeof file.path, "/dev/fd/%d", file.descriptor);
    return file;
}

#endif
