/* The window's state as JSON, for --state and --json. */
#ifndef APP_VIEW_STATE_H
#define APP_VIEW_STATE_H

#include "app/json.h"
#include "app/view/viewer.h"

/* NULL where memory is short. */
json_t *state_describe(const viewer *app);

/* Set `path`, which may be NULL, and zero the rest. `free(text)` ends it. */
typedef struct {
    const char *path;
    char *text; /* as last written */
    double due;
} state_file;

/* Replaces the file where the state has changed; while the scene runs, ten times a second. */
carom_status state_file_tend(state_file *file, const viewer *app, carom_error *error);

#endif
