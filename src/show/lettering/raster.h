/* Turns placed glyphs into pixels. */
#ifndef SHOW_LETTERING_RASTER_H
#define SHOW_LETTERING_RASTER_H

#include <carom/render.h>

#include "show/lettering/layout.h"

typedef struct {
    carom_color color; /* its opacity is not read */
    carom_color halo;  /* a soft rim that sets the text off from what is behind it; or 0 */
} text_ink;

/* `free(pixels)` ends it. */
typedef struct {
    uint8_t *pixels; /* as in carom_image */
    uint32_t width, height;
    uint32_t margin; /* around the text's box, for the halo and for what overhangs */
    carom_vec2 size; /* of that box */
} text_bitmap;

/* What is larger than any screen is cut off. False where memory is short. */
bool raster_text(const text_layout *layout, float size, text_ink ink, text_bitmap *bitmap);

#endif
