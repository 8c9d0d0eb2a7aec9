/* A gradient over the whole picture. It is painted once and then copied, which in software takes a
 * tenth of the time that shading each pixel does. */
#include "base/error.h"
#include "render/renderer.h"

/* Eight bits are too few for a dark gradient, which would show bands. So each pixel of a small
 * square rounds up from another threshold. */
enum { PATTERN = 4 };
static const uint8_t thresholds[PATTERN][PATTERN] = {
    {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

/* Red, green, blue and opacity in the order of memory. */
static uint32_t texel_at(const carom_color *colors, size_t count, float share, uint8_t threshold)
{
    const float place = share * (float)(count - 1);
    const size_t index = (size_t)place, next = index + 1 < count ? index + 1 : index;
    uint8_t bytes[] = {0, 0, 0, 255};
    for (uint32_t i = 0; i < 3; i++) {
        const float from = (float)(colors[index] >> (24 - 8 * i) & 0xff);
        const float to = (float)(colors[next] >> (24 - 8 * i) & 0xff);
        const float rounding = ((float)threshold + 0.5f) / (PATTERN * PATTERN);
        bytes[i] = (uint8_t)(from + (to - from) * (place - (float)index) + rounding);
    }
    uint32_t texel;
    memcpy(&texel, bytes, sizeof texel);
    return texel;
}

static bool is_painted(const carom_renderer *renderer, const carom_color *colors, size_t count)
{
    return renderer->gradient.width == (GLsizei)renderer->picture.width &&
           renderer->gradient.height == (GLsizei)renderer->picture.height &&
           renderer->gradient_colors.count == count &&
           memcmp(renderer->gradient_colors.items, colors, count * sizeof *colors) == 0;
}

static carom_status paint(carom_renderer *renderer, const carom_color *colors, size_t count,
                          carom_error *error)
{
    const GladGLContext *gl = &renderer->gl;
    const size_t width = renderer->picture.width, height = renderer->picture.height;
    renderer->gradient_colors.count = 0;
    if (!ARRAY_RESERVE(renderer->gradient_colors, count) ||
        !ARRAY_RESERVE(renderer->texels, width * height))
        return error_no_memory(error);
    TRY(surface_fit(renderer, &renderer->gradient, GL_SRGB8_ALPHA8, (GLsizei)width, (GLsizei)height,
                    error));

    for (size_t row = 0; row < height; row++) {
        const float share = 1 - ((float)row + 0.5f) / (float)height;
        uint32_t *texels = renderer->texels.items + row * width;
        for (size_t x = 0; x < width; x++)
            texels[x] = x < PATTERN ? texel_at(colors, count, share, thresholds[row % PATTERN][x])
                                    : texels[x - PATTERN];
    }
    gl->BindTexture(GL_TEXTURE_2D, renderer->gradient.texture);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA,
                      GL_UNSIGNED_BYTE, renderer->texels.items);
    memcpy(renderer->gradient_colors.items, colors, count * sizeof *colors);
    renderer->gradient_colors.count = count;
    return CAROM_OK;
}

carom_status carom_renderer_draw_gradient(carom_renderer *renderer, const carom_color *colors,
                                          size_t count, carom_error *error)
{
    TRY(renderer_check(renderer, error));
    if (!colors || count == 0)
        return error_set(error, CAROM_ERROR_ARGUMENT, "a gradient needs at least one colour");
    const carom_status status =
        is_painted(renderer, colors, count) ? CAROM_OK : paint(renderer, colors, count, error);
    renderer_bind_picture(renderer);
    TRY(status);

    const surface *source = &renderer->gradient;
    const GLint left = renderer->uses_own ? 0 : renderer->picture.left;
    const GLint bottom = renderer->uses_own ? 0 : renderer->picture.bottom;
    renderer->gl.BindFramebuffer(GL_READ_FRAMEBUFFER, source->framebuffer);
    renderer->gl.BlitFramebuffer(0, 0, source->width, source->height, left, bottom,
                                 left + source->width, bottom + source->height, GL_COLOR_BUFFER_BIT,
                                 GL_NEAREST);
    return CAROM_OK;
}
