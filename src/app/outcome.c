#include "app/outcome.h"

#include "app/query.h"
#include "base/error.h"
#include "base/file.h"

#include <stdlib.h>
#include <sys/stat.h>

static bool is_stdout(const char *path) { return path && strcmp(path, "-") == 0; }

bool outcome_uses_stdout(const options *call)
{
    return is_stdout(call->dump) || is_stdout(call->save) || is_stdout(call->stats) ||
           is_stdout(call->trajectory);
}

/* A snapshot may be renewed in place, but nothing should take the place of what a user wrote. */
static bool would_replace_scene(const options *call, const char *path)
{
    const char *extension = strrchr(path, '.');
    if (path == call->save && extension && strcmp(extension, ".carom") == 0) return false;
    struct stat scene, output;
    return stat(options_scene(call), &scene) == 0 && stat(path, &output) == 0 &&
           S_ISREG(scene.st_mode) && scene.st_dev == output.st_dev && scene.st_ino == output.st_ino;
}

carom_status outcome_check(const options *call, carom_error *error)
{
    if (call->json && outcome_uses_stdout(call))
        return error_set(error, CAROM_ERROR_ARGUMENT,
                         "--json needs standard output to itself, so no file can be '-'");
    const char *const paths[] = {call->dump, call->save, call->stats, call->trajectory};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (!paths[i]) continue;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (paths[earlier] && strcmp(paths[earlier], paths[i]) == 0)
                return error_set(error, CAROM_ERROR_ARGUMENT, "%s is named for two outputs",
                                 paths[i]);
        if (would_replace_scene(call, paths[i]))
            return error_set(error, CAROM_ERROR_ARGUMENT, "%s is the scene, and would be lost",
                             options_scene(call));
        TRY(output_check(paths[i], error));
    }
    return CAROM_OK;
}

/* Leaves `*colors` NULL where no ball has a colour of its own. */
static carom_status gather_colors(const simulation *sim, const carom_balls *balls,
                                  scene_color **colors, carom_error *error)
{
    size_t style_count = 0;
    const tag_style *styles = simulation_styles(sim, &style_count);
    for (size_t i = 0; i < balls->count; i++) {
        const uint32_t color = styles[balls->tag[i]].color;
        if (color == NO_COLOR) continue;
        if (!*colors) *colors = calloc(balls->count, sizeof **colors);
        if (!*colors) return error_no_memory(error);
        (*colors)[i] = (scene_color){(uint8_t)(color >> 24), (uint8_t)(color >> 16),
                                     (uint8_t)(color >> 8), (uint8_t)color};
    }
    return CAROM_OK;
}

static carom_status write_dump(const char *path, const simulation *sim, carom_error *error)
{
    const carom_balls balls = query_balls(simulation_world(sim));
    scene_color *colors = NULL;
    TRY(gather_colors(sim, &balls, &colors, error));

    output_file file = {0};
    carom_status status = output_open(&file, path, error);
    if (status == CAROM_OK) status = ball_table_write(file.stream, &balls, colors, error);
    if (status == CAROM_OK) status = output_commit(&file, error);
    output_discard(&file);
    free(colors);
    return status;
}

carom_status outcome_write(const options *call, const simulation *sim, carom_error *error)
{
    if (call->save) TRY(simulation_save(sim, call->save, error));
    return call->dump ? write_dump(call->dump, sim, error) : CAROM_OK;
}
