/* Sets a text in lines: finds each run of one font, script and direction, shapes it, and breaks and
 * orders the lines as Unicode says. */
#ifndef SHOW_LETTERING_LAYOUT_H
#define SHOW_LETTERING_LAYOUT_H

#include "base/array.h"
#include "show/lettering/fonts.h"

/* Lengths are pixels. */
typedef struct {
    const char *text; /* UTF-8 */
    font_wish font;   /* with no language, one is guessed */
    float size;
    float width;     /* lines wrap at this; 0: only at a newline */
    float alignment; /* of the lines: 0 left, 0.5 centred, 1 right */
    bool balanced;   /* wrapped lines are about equally long */
} text_request;

typedef struct {
    const typeface *face;
    uint32_t index;
    uint32_t character; /* the place in the text of the first one that it stands for */
    float x, y;         /* of its origin, from the top left corner of the text's box */
    float advance;
} placed_glyph;

/* All zeros is empty, and `free(glyphs.items)` ends it. */
typedef struct {
    ARRAY(placed_glyph) glyphs; /* line by line, from the left */
    carom_vec2 size;
    uint32_t missing; /* the first character that no font has, or 0 */
} text_layout;

carom_status layout_text(font_library *library, const text_request *request, text_layout *layout,
                         carom_error *error);

#endif
