/* Finds a font for each character, through fontconfig, and opens it for HarfBuzz and FreeType. */
#ifndef SHOW_LETTERING_FONTS_H
#define SHOW_LETTERING_FONTS_H

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#include <carom/base.h>

typedef struct font_library font_library;

typedef struct {
    FT_Face outlines;
    hb_font_t *shaper;
} typeface;

/* Each name may be NULL. */
typedef struct {
    const char *family, *file, *language;
    bool bold, monospace;
} font_wish;

/* A text that tells wishes apart, which the caller frees. NULL where memory is short. */
char *font_wish_key(const font_wish *wish);

/* The fonts that may serve a wish, the best first. */
typedef struct font_choice font_choice;

carom_status fonts_open(font_library **made, carom_error *error);
void fonts_close(font_library *library);

/* Gives CAROM_ERROR_ARGUMENT for a family or a file that is not there. The choice and its faces
 * last as long as the library. */
carom_status fonts_choose(font_library *library, const font_wish *wish, font_choice **choice,
                          carom_error *error);

/* The best face that has the character, a coloured one first for an emoji; NULL where none has. */
const typeface *fonts_face_for(font_choice *choice, uint32_t character, bool emoji);

/* The face that sets the line's height, and draws a box for what no font has. */
const typeface *fonts_main_face(const font_choice *choice);

#endif
