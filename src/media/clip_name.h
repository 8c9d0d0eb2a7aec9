/* Names with a place for a frame's number, as in frame%04d.png. */
#ifndef MEDIA_CLIP_NAME_H
#define MEDIA_CLIP_NAME_H

#include <limits.h>
#include <stdint.h>

/* `pattern` is a name of the kind CLIP_FRAMES. Only its mark is replaced: it is no printf format.
 */
void clip_frame_name(const char *pattern, uint64_t number, char name[static PATH_MAX]);

#endif
