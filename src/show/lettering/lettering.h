/* Texts as bitmaps, kept for as long as each picture asks for them again. */
#ifndef SHOW_LETTERING_LETTERING_H
#define SHOW_LETTERING_LETTERING_H

#include "show/lettering/raster.h"

typedef struct {
    char *key;
    text_bitmap bitmap;
    bool used;
} kept_text;

/* All zeros is empty. No font is looked for until a text needs one. */
typedef struct {
    font_library *fonts;
    text_layout layout;
    ARRAY(kept_text) kept;
} lettering;

/* The layout lasts until the next call. */
carom_status lettering_lay_out(lettering *letters, const text_request *request,
                               const text_layout **layout, carom_error *error);

/* The pixels last until the second sweep from now. */
carom_status lettering_draw(lettering *letters, const text_request *request, text_ink ink,
                            text_bitmap *bitmap, carom_error *error);

/* Drops the bitmaps that were not asked for since the last sweep. */
void lettering_sweep(lettering *letters);
void lettering_free(lettering *letters);

#endif
