/* Reads recordings back. */
#ifndef TESTS_APP_FOOTAGE_H
#define TESTS_APP_FOOTAGE_H

#include "program.h"

#include "media/audio.h"
#include "media/image.h"

/* What ffprobe says of the file, as KEY=VALUE lines. It lasts until the next run ends. */
const char *footage_facts(const char *path);
double footage_number(const char *facts, const char *key);

/* The caller frees the pixels. */
image footage_picture(const char *path);
image footage_frame(const char *path, int index);
bool footage_same_picture(const char *path, const char *other_path);

/* The middle, from left to right, of what is not black. */
double footage_middle(image picture);

/* The caller ends it with audio_free. */
audio footage_sound(const char *path);
double footage_peak(audio sound, double from, double until);
/* The first time after `from` when the level passes 0.05. */
double footage_onset(audio sound, double from);

/* How many entries the present folder has, hidden ones included. */
size_t footage_file_count(void);

#endif
