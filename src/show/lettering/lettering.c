#include "show/lettering/lettering.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

carom_status lettering_lay_out(lettering *letters, const text_request *request,
                               const text_layout **layout, carom_error *error)
{
    *layout = &letters->layout;
    if (!letters->fonts) TRY(fonts_open(&letters->fonts, error));
    return layout_text(letters->fonts, request, &letters->layout, error);
}

/* A text that differs for any two requests that may look different. */
static char *key_of(const text_request *request, text_ink ink)
{
    char *font = font_wish_key(&request->font), *key = NULL;
    if (font && asprintf(&key, "%a %a %a %d %x %x %s\n%s", (double)request->size,
                         (double)request->width, (double)request->alignment, request->balanced,
                         ink.color >> 8, ink.halo, font, request->text) < 0)
        key = NULL;
    free(font);
    return key;
}

static carom_status draw_afresh(lettering *letters, const text_request *request, text_ink ink,
                                text_bitmap *bitmap, carom_error *error)
{
    const text_layout *layout;
    TRY(lettering_lay_out(letters, request, &layout, error));
    if (!ARRAY_RESERVE(letters->kept, letters->kept.count + 1) ||
        !raster_text(layout, request->size, ink, bitmap))
        return error_no_memory(error);
    return CAROM_OK;
}

carom_status lettering_draw(lettering *letters, const text_request *request, text_ink ink,
                            text_bitmap *bitmap, carom_error *error)
{
    char *key = key_of(request, ink);
    if (!key) return error_no_memory(error);
    for (size_t i = 0; i < letters->kept.count; i++) {
        kept_text *kept = &letters->kept.items[i];
        if (strcmp(kept->key, key) != 0) continue;
        free(key);
        kept->used = true;
        *bitmap = kept->bitmap;
        return CAROM_OK;
    }
    const carom_status status = draw_afresh(letters, request, ink, bitmap, error);
    if (status == CAROM_OK)
        letters->kept.items[letters->kept.count++] = (kept_text){key, *bitmap, true};
    else
        free(key);
    return status;
}

void lettering_sweep(lettering *letters)
{
    size_t count = 0;
    for (size_t i = 0; i < letters->kept.count; i++) {
        const kept_text kept = letters->kept.items[i];
        if (kept.used) {
            letters->kept.items[count++] = (kept_text){kept.key, kept.bitmap, false};
        } else {
            free(kept.key);
            free(kept.bitmap.pixels);
        }
    }
    letters->kept.count = count;
}

void lettering_free(lettering *letters)
{
    while (letters->kept.count > 0) lettering_sweep(letters);
    free(letters->kept.items);
    free(letters->layout.glyphs.items);
    fonts_close(letters->fonts);
    *letters = (lettering){0};
}
