/* Numbers and names as people type them, whatever the locale. */
#ifndef SCENE_WORDS_H
#define SCENE_WORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A finite decimal number that is all of the text. */
bool number_parse(const char *text, size_t length, double *number);

/* A whole number from 0, as 100000, 100_000, 1e5, 100k or 1.5M. */
bool count_parse(const char *text, uint64_t *count);

enum { NUMBER_TEXT_SIZE = 32 };

/* Writes few digits that read back as the same float, and a NUL. Returns their length. */
size_t number_format(float number, char text[static NUMBER_TEXT_SIZE]);

/* Finds what a word may be a misspelling of: start with {.word = ...} and offer each name. */
typedef struct {
    const char *word;
    const char *nearest; /* NULL while none is near */
    size_t distance;
} suggestion;

void suggestion_offer(suggestion *best, const char *name);

#endif
