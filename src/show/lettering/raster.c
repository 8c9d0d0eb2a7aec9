#include "show/lettering/raster.h"

#include <math.h>
#include <stdlib.h>

#include "base/maths.h"

enum { LONGEST_SIDE = 8192, ALPHA = 3 };

/* In font sizes. */
#define MARGIN 0.4f
#define HALO_RADIUS 0.07f

/* Until the last pass, the bitmap's colours have their opacity multiplied in. */
static void blend(text_bitmap *bitmap, long x, long y, const uint32_t color[static 4])
{
    if (x < 0 || y < 0 || x >= (long)bitmap->width || y >= (long)bitmap->height) return;
    uint8_t *pixel = bitmap->pixels + 4 * ((size_t)y * bitmap->width + (size_t)x);
    for (size_t i = 0; i < 4; i++)
        pixel[i] = (uint8_t)(color[i] + pixel[i] * (255 - color[ALPHA]) / 255);
}

/* A glyph's pixel, with the opacity multiplied in. */
static void read_pixel(const FT_Bitmap *glyph, unsigned x, unsigned y, carom_color ink,
                       uint32_t color[static 4])
{
    const uint8_t *row = glyph->buffer + (ptrdiff_t)y * glyph->pitch;
    if (glyph->pixel_mode == FT_PIXEL_MODE_BGRA) {
        for (size_t i = 0; i < 3; i++) color[i] = row[4 * x + 2 - i];
        color[ALPHA] = row[4 * x + 3];
        return;
    }
    color[ALPHA] = glyph->pixel_mode == FT_PIXEL_MODE_GRAY ? row[x] : 0;
    for (size_t i = 0; i < 3; i++)
        color[i] = ((ink >> (24 - 8 * i) & 0xff) * color[ALPHA] + 127) / 255;
}

/* Emoji come as pictures of one size. Each pixel is the mean of those that it covers. */
static void draw_scaled(text_bitmap *bitmap, const FT_Bitmap *glyph, long left, long top,
                        float scale, carom_color ink)
{
    const unsigned width = (unsigned)ceilf((float)glyph->width * scale);
    const unsigned height = (unsigned)ceilf((float)glyph->rows * scale);
    const unsigned taps = (unsigned)ceilf(1 / scale);
    for (unsigned y = 0; y < height; y++)
        for (unsigned x = 0; x < width; x++) {
            uint32_t sum[4] = {0}, color[4];
            for (unsigned tap = 0; tap < taps * taps; tap++) {
                const unsigned from_x = (unsigned)((float)x / scale) + tap % taps;
                const unsigned from_y = (unsigned)((float)y / scale) + tap / taps;
                if (from_x >= glyph->width || from_y >= glyph->rows) continue;
                read_pixel(glyph, from_x, from_y, ink, color);
                for (size_t i = 0; i < 4; i++) sum[i] += color[i];
            }
            for (size_t i = 0; i < 4; i++) color[i] = sum[i] / (taps * taps);
            if (color[ALPHA] > 0) blend(bitmap, left + (long)x, top + (long)y, color);
        }
}

/* Returns what the face's glyphs must be scaled by, or 0 where it cannot be drawn. */
static float set_size(FT_Face face, float size)
{
    if (FT_IS_SCALABLE(face))
        return FT_Set_Char_Size(face, 0, lrintf(64 * size), 72, 72) == 0 ? 1.0f : 0.0f;
    if (face->num_fixed_sizes == 0 || FT_Select_Size(face, face->num_fixed_sizes - 1) != 0)
        return 0;
    return size / max_f(face->size->metrics.y_ppem, 1);
}

static void draw_glyph(text_bitmap *bitmap, const placed_glyph *glyph, float scale, carom_color ink)
{
    FT_Face face = glyph->face->outlines;
    const float x = glyph->x + (float)bitmap->margin, y = glyph->y + (float)bitmap->margin;
    if (scale == 0 || x > LONGEST_SIDE || y > LONGEST_SIDE) return;
    const FT_Int32 outlines_only = FT_IS_SCALABLE(face) ? FT_LOAD_NO_BITMAP : 0;
    FT_Vector fraction = {lrintf(64 * (x - floorf(x))), 0};
    FT_Set_Transform(face, NULL, &fraction);
    if (FT_Load_Glyph(face, glyph->index,
                      FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_COLOR | outlines_only) != 0)
        return;
    draw_scaled(bitmap, &face->glyph->bitmap,
                lrintf(floorf(x) + (float)face->glyph->bitmap_left * scale),
                lrintf(y - (float)face->glyph->bitmap_top * scale), scale, ink);
}

/* A running mean along each line, written across, so that two calls blur both ways. */
static void blur_across(const uint8_t *from, uint8_t *to, size_t length, size_t lines,
                        size_t radius)
{
    const uint32_t share = 65536 / (2 * (uint32_t)radius + 1);
    for (size_t line = 0; line < lines; line++, from += length) {
        uint32_t sum = 0;
        for (size_t i = 0; i < length + radius; i++) {
            if (i < length) sum += from[i];
            if (i > 2 * radius) sum -= from[i - 2 * radius - 1];
            if (i >= radius) to[(i - radius) * lines + line] = (uint8_t)(sum * share >> 16);
        }
    }
}

static bool add_halo(text_bitmap *bitmap, size_t radius, carom_color halo)
{
    const size_t count = (size_t)bitmap->width * bitmap->height;
    uint8_t *cover = malloc(2 * count);
    if (!cover) return false;
    for (size_t i = 0; i < count; i++) cover[i] = bitmap->pixels[4 * i + ALPHA];
    for (int round = 0; round < 2; round++) {
        blur_across(cover, cover + count, bitmap->width, bitmap->height, radius);
        blur_across(cover + count, cover, bitmap->height, bitmap->width, radius);
    }
    for (size_t i = 0; i < count; i++) {
        if (cover[i] == 0) continue;
        uint8_t *pixel = bitmap->pixels + 4 * i;
        /* In linear light, a bright crowd shows through all but a nearly opaque rim. */
        uint32_t clear = 255u - cover[i];
        for (int squaring = 0; squaring < 4; squaring++) clear = clear * clear / 255;
        const uint32_t dense = 255 - clear;
        const uint32_t added = dense * (halo & 0xff) * (255u - pixel[ALPHA]) / (255 * 255);
        for (size_t c = 0; c < 3; c++)
            pixel[c] += (uint8_t)((halo >> (24 - 8 * c) & 0xff) * added / 255);
        pixel[ALPHA] += (uint8_t)added;
    }
    free(cover);
    return true;
}

static void divide_opacity_out(text_bitmap *bitmap)
{
    uint8_t *end = bitmap->pixels + 4 * (size_t)bitmap->width * bitmap->height;
    for (uint8_t *pixel = bitmap->pixels; pixel < end; pixel += 4)
        for (size_t i = 0; i < 3 && pixel[ALPHA] > 0; i++)
            pixel[i] = pixel[i] < pixel[ALPHA] ? (uint8_t)(pixel[i] * 255 / pixel[ALPHA]) : 255;
}

bool raster_text(const text_layout *layout, float size, text_ink ink, text_bitmap *bitmap)
{
    const float margin = ceilf(MARGIN * size) + 2;
    *bitmap = (text_bitmap){.width = (uint32_t)min_f(layout->size.x + 2 * margin, LONGEST_SIDE),
                            .height = (uint32_t)min_f(layout->size.y + 2 * margin, LONGEST_SIDE),
                            .margin = (uint32_t)margin,
                            .size = layout->size};
    bitmap->pixels = calloc((size_t)bitmap->width * bitmap->height, 4);
    if (!bitmap->pixels) return false;

    float scale = 0;
    for (size_t i = 0; i < layout->glyphs.count; i++) {
        const placed_glyph *glyph = &layout->glyphs.items[i];
        if (i == 0 || glyph->face != glyph[-1].face) scale = set_size(glyph->face->outlines, size);
        draw_glyph(bitmap, glyph, scale, ink.color);
    }
    if (ink.halo && !add_halo(bitmap, (size_t)ceilf(HALO_RADIUS * size), ink.halo)) {
        free(bitmap->pixels);
        return false;
    }
    divide_opacity_out(bitmap);
    return true;
}
