/* A gradient over the whole picture. It is painted once and then copied, which in software takes a
 * tenth of the time that shading each pixel does. */
#include "base/error.h"
#include "render/renderer.h"

/* Red, green, blue and opacity in the order of memory. */
static uint32_t texel_at(const carom_color *colors, size_t count, float share)
{
    const float place = share * (float)(count - 1);
    const size_t index = (size_t)place, next = index + 1 < count ? index + 1 : index;
    const carom_color color = color_between(colors[index], colors[next], place - (float)index);
    const uint8_t bytes[] = {(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8),
                             255};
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
        const uint32_t texel = texel_at(colors, count, 1 - ((float)row + 0.5f) / (float)height);
        for (size_t x = 0; x < width; x++) renderer->texels.items[row * width + x] = texel;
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
