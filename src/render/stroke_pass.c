/* Tapered lines for trails, sparks and flashes, in one instanced call. */
#include <math.h>

#include "base/error.h"
#include "base/maths.h"
#include "render/renderer.h"

static const attribute attributes[] = {{4, GL_FLOAT, offsetof(carom_stroke, from)},
                                       {2, GL_FLOAT, offsetof(carom_stroke, from_radius)},
                                       {2, GL_UNSIGNED_INT, offsetof(carom_stroke, from_color)},
                                       {0}};

/* False where the stroke cannot be seen. */
static bool to_pixels(const carom_picture *picture, carom_stroke *stroke)
{
    stroke->from = renderer_pixel(picture, stroke->from.x, stroke->from.y);
    stroke->to = renderer_pixel(picture, stroke->to.x, stroke->to.y);
    stroke->from_radius = max_f(stroke->from_radius, 0) * picture->camera.scale;
    stroke->to_radius = max_f(stroke->to_radius, 0) * picture->camera.scale;
    const float reach = fabsf(stroke->to.x - stroke->from.x) +
                        fabsf(stroke->to.y - stroke->from.y) +
                        max_f(stroke->from_radius, stroke->to_radius) + 2;
    return isfinite(reach) && renderer_sees(picture, stroke->from, reach);
}

carom_status carom_renderer_draw_strokes(carom_renderer *renderer, const carom_stroke *strokes,
                                         size_t count, size_t stride, carom_stroke_kind kind,
                                         carom_error *error)
{
    static const uint32_t options[] = {[CAROM_STROKE_SOLID] = 0,
                                       [CAROM_STROKE_TRAIL] = STROKES_TRAIL,
                                       [CAROM_STROKE_LIGHT] = STROKES_LIGHT};
    TRY(renderer_check(renderer, error));
    if ((size_t)kind >= COUNT_OF(options))
        return error_set(error, CAROM_ERROR_ARGUMENT, "drawing strokes: the kind is unknown");
    if (count == 0) return CAROM_OK;
    if (!strokes || stride < sizeof *strokes)
        return error_set(error, CAROM_ERROR_ARGUMENT,
                         "drawing strokes: they are NULL, or the stride is less than one of them");

    batch packed = {.pass = PASS_STROKES,
                    .options = options[kind],
                    .attributes = attributes,
                    .stride = sizeof *strokes};
    void *room;
    TRY(stream_open(renderer, count, sizeof *strokes, &room, error));
    for (size_t i = 0; i < count; i++) {
        carom_stroke stroke;
        memcpy(&stroke, (const char *)strokes + i * stride, sizeof stroke);
        if (to_pixels(&renderer->picture, &stroke)) ((carom_stroke *)room)[packed.count++] = stroke;
    }
    return stream_draw(renderer, &packed, error);
}
