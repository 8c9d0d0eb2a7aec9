#include "app/outcome.h"

#include "base/error.h"
#include "base/file.h"
#include "scene/query.h"
#include "scene/snapshot.h"

#include <stdlib.h>
#include <unistd.h>

static bool is_stdout(const char *path)
{
    return path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0);
}

bool outcome_uses_stdout(const options *call)
{
    return is_stdout(call->dump) || is_stdout(call->save) || is_stdout(call->stats) ||
           is_stdout(call->trajectory);
}

enum { OUTPUT_COUNT = 6 };

/* NULL where one is not asked for. */
typedef struct {
    const char *paths[OUTPUT_COUNT];
} output_list;

static output_list outputs_of(const options *call)
{
    return (output_list){
        {call->dump, call->save, call->stats, call->trajectory, call->output, call->state}};
}

/* Refuses any output but `allowed` that would take the place of `input`. */
static carom_status protect(const options *call, const char *input, const char *role,
                            const char *allowed, carom_error *error)
{
    if (!input || access(input, F_OK) != 0) return CAROM_OK;
    const output_list outputs = outputs_of(call);
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        const char *path = outputs.paths[i];
        if (path && path != allowed && path_same_file(input, path))
            return error_set(error, CAROM_ERROR_ARGUMENT, "%s is %s, and would be lost", input,
                             role);
    }
    return CAROM_OK;
}

static bool is_same_output(const char *first, const char *second)
{
    return first && second &&
           ((is_stdout(first) && is_stdout(second)) || path_same_file(first, second));
}

carom_status outcome_check(const options *call, carom_error *error)
{
    if (call->json && outcome_uses_stdout(call))
        return error_set(error, CAROM_ERROR_ARGUMENT,
                         "--json needs standard output to itself, so no file can go there");
    /* A snapshot may be renewed in place. */
    const char *scene = options_scene(call);
    TRY(protect(call, scene, "the scene", snapshot_is_at(scene) ? call->save : NULL, error));
    TRY(protect(call, call->music, "the music", NULL, error));

    const output_list outputs = outputs_of(call);
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        const char *path = outputs.paths[i];
        for (size_t earlier = 0; earlier < i; earlier++)
            if (is_same_output(outputs.paths[earlier], path))
                return error_set(error, CAROM_ERROR_ARGUMENT, "%s is named for two outputs", path);
        /* A clip's name may be a pattern, so its writer checks that. */
        if (path && path != call->output) TRY(output_check(path, error));
    }
    return CAROM_OK;
}

static bool is_table(const scene_description *scene, const char *path)
{
    for (size_t i = 0; i < scene->tables.count; i++)
        if (scene->tables.items[i].path == path) return true;
    return false;
}

carom_status outcome_check_scene(const options *call, const scene_description *scene,
                                 carom_error *error)
{
    for (size_t i = 0; i < scene->files.count; i++) {
        const char *path = scene->files.items[i];
        /* A dump is a table, so it may renew one. */
        TRY(protect(call, path, "read by the scene", is_table(scene, path) ? call->dump : NULL,
                    error));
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
    const carom_status saved = call->save ? simulation_save(sim, call->save, error) : CAROM_OK;
    if (!call->dump) return saved;
    const carom_status dumped = write_dump(call->dump, sim, saved == CAROM_OK ? error : NULL);
    return saved == CAROM_OK ? dumped : saved;
}
