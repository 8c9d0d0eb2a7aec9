/* Reading a file whole, and writing one so that it is replaced only by a finished one. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include <stdio.h>

#include <carom/base.h>

/* Gives the bytes, with a NUL after them, for the caller to free. Pipes are read too. A file that
 * cannot be read is CAROM_ERROR_ARGUMENT, and one of more than `limit` bytes CAROM_ERROR_LIMIT. */
carom_status file_read(const char *path, size_t limit, char **bytes, size_t *size,
                       carom_error *error);

/* How much of `path` is its folder, the last slash included. */
size_t path_folder_length(const char *path);

/* Whether both lead to one ordinary file, or would once it is made. */
bool path_same_file(const char *first, const char *second);

/* A file on its way. All zeros is one that is closed. */
typedef struct {
    FILE *stream;
    char *path;      /* where it ends up, past any symbolic links */
    char *temporary; /* where it is written, with the same extension; NULL for a device or a pipe */
} output_file;

/* Starts a file beside `path`. Devices, pipes and "-", the standard output, are written directly.
 * A path that cannot be written is CAROM_ERROR_ARGUMENT. Write to `stream`, or have another
 * program write to `temporary`; then commit or discard. */
carom_status output_open(output_file *file, const char *path, carom_error *error);

/* Brings the file to the disk and gives it its name. Where that or any write before it failed, it
 * gives CAROM_ERROR_SYSTEM and leaves an older file as it was. Closes the file either way. */
carom_status output_commit(output_file *file, carom_error *error);

/* Removes what was written. Does nothing to a file that is closed. */
void output_discard(output_file *file);

/* Whether output_open would succeed: to be asked before long work. */
carom_status output_check(const char *path, carom_error *error);

/* Opens, writes and commits. */
carom_status file_write(const char *path, const void *bytes, size_t size, carom_error *error);

#endif
