/* The ffmpeg program as a child process. No shell is involved, so any name is safe. */
#ifndef MEDIA_FFMPEG_H
#define MEDIA_FFMPEG_H

#include <limits.h>
#include <sys/types.h>

#include <carom/base.h>

enum { FFMPEG_MAX_WORDS = 80, FFMPEG_NO_FILE = -1 };

/* The arguments. All zeros is empty. */
typedef struct {
    char text[2 * PATH_MAX + 2048]; /* each word ends in a NUL */
    size_t size, words;
    bool too_long;
} ffmpeg_command;

/* Adds one word for each that the format has between spaces: for Carom's own text alone. */
__attribute__((format(printf, 2, 3))) void ffmpeg_options(ffmpeg_command *command,
                                                          const char *format, ...);
/* Add a user's text as one word. A path is marked as one, or ffmpeg would read a colon or a
 * leading dash in it as something else. */
void ffmpeg_word(ffmpeg_command *command, const char *word);
void ffmpeg_path(ffmpeg_command *command, const char *path);

/* All zeros is none. */
typedef struct {
    pid_t process;
    int log; /* a file that takes its standard error */
} ffmpeg;

/* `input` and `output` are file descriptors for its standard streams, or FFMPEG_NO_FILE. It gets a
 * process group of its own, so that Ctrl-C does not reach it and the file can be finished. */
carom_status ffmpeg_start(const ffmpeg_command *command, int input, int output, ffmpeg *child,
                          carom_error *error);

/* Waits for its end. Where it failed, the message holds the cause in ffmpeg's own words. */
carom_status ffmpeg_wait(ffmpeg *child, carom_error *error);

/* Ends it at once, if it runs. */
void ffmpeg_stop(ffmpeg *child);

carom_status ffmpeg_run(const ffmpeg_command *command, int input, int output, carom_error *error);

/* Opens a file with no name, which vanishes when it is closed: in the folder of `beside`, or with
 * NULL in the temporary folder. Returns -1 and sets errno on failure. */
int scratch_open(const char *beside);

#endif
