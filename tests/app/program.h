/* Runs the built program as a user would, with no display, in a scratch folder. */
#ifndef TESTS_APP_PROGRAM_H
#define TESTS_APP_PROGRAM_H

#include "testing.h"

#include <jansson.h>
#include <stdbool.h>
#include <sys/types.h>

/* The texts last until the next run ends. */
typedef struct {
    int status; /* 128 + N where signal N ended it */
    const char *out, *err;
} program_result;

/* The set-up and tear-down of a group: they make, enter and remove the scratch folder. */
int program_set_up(void **state);
int program_tear_down(void **state);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* RUN_CAROM("run", "arcs") gives whatever happened; CAROM_SUCCEEDS fails the test unless it exits
 * 0. */
#define RUN_CAROM(...) program_run(WORDS(PROGRAM_PATH, __VA_ARGS__))
#define CAROM_SUCCEEDS(...) program_succeed(WORDS(PROGRAM_PATH, __VA_ARGS__))
/* Adds --json. The object lasts until the next one is asked for. */
#define CAROM_JSON(...) program_json(WORDS(PROGRAM_PATH, __VA_ARGS__, "--json"))
/* Expects exit 2, nothing on standard output, and one line on standard error that holds `part`. */
#define CAROM_REFUSES(part, ...) program_refuse(part, WORDS(PROGRAM_PATH, __VA_ARGS__))

extern const char PROGRAM_PATH[];

/* `words` ends with NULL, and starts with PROGRAM_PATH or any program on the PATH. */
program_result program_run(const char *const *words);
program_result program_succeed(const char *const *words);
json_t *program_json(const char *const *words);
void program_refuse(const char *part, const char *const *words);

/* program_run in two halves, for a test that signals the program. One at a time. */
pid_t program_start(const char *const *words);
program_result program_wait(pid_t child);

/* The number under `key`; the test fails where there is none. */
double number_at(const json_t *object, const char *key);
const char *text_at(const json_t *object, const char *key);

void scratch_write(const char *path, const char *text);
/* The caller frees the text. */
char *scratch_read(const char *path);
bool scratch_exists(const char *path);

#endif
