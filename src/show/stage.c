#include "show/stage.h"

#include <math.h>

#include "scene/words.h"

/* Speeds of approach, in the world's sides a second. */
#define FAINTEST_IMPACT 0.04f
#define HARDEST_IMPACT 0.6f

stage stage_of(const simulation *running, const scene_look *look)
{
    size_t style_count;
    stage now = {.running = running,
                 .scene = simulation_description(running),
                 .look = look,
                 .styles = simulation_styles(running, &style_count),
                 .world = simulation_world(running),
                 .progress = 1};
    carom_world_def_init(&now.settings);
    carom_world_get(now.world, &now.settings);
    carom_counts_init(&now.counts);
    carom_world_counts(now.world, &now.counts);
    now.step = 1 / now.settings.steps_per_second;
    now.side = min_f(now.settings.size.x, now.settings.size.y);
    now.time = now.counts.time;
    return now;
}

carom_balls stage_balls(const stage *now)
{
    carom_balls balls;
    carom_balls_init(&balls);
    carom_world_balls(now->world, &balls);
    return balls;
}

carom_walls stage_walls(const stage *now)
{
    carom_walls walls;
    carom_walls_init(&walls);
    carom_world_walls(now->world, &walls);
    return walls;
}

carom_shape stage_wall_shape(const stage *now, const carom_walls *walls, size_t index)
{
    const float back = 1 - now->progress;
    carom_shape shape = walls->shape[index];
    shape.center.x -= walls->last_move[index].x * back;
    shape.center.y -= walls->last_move[index].y * back;
    shape.angle -= walls->last_turn[index] * back;
    return shape;
}

carom_status stage_check_name(const simulation *running, const char *key, const char *name,
                              scene_place place, carom_error *error)
{
    if (simulation_find_name(running, name) != NO_NAME) return CAROM_OK;
    suggestion hint = {.word = name};
    for (uint32_t known = 1; known <= simulation_name_count(running); known++)
        suggestion_offer(&hint, simulation_name(running, known));
    if (hint.nearest)
        return scene_fail(place, error, "%s: no ball is named '%s'; did you mean '%s'?", key, name,
                          hint.nearest);
    return scene_fail(place, error, "%s: no ball is named '%s'; give a ball or a fill that `name`",
                      key, name);
}

float stage_hardness(const stage *now, const carom_event *impact)
{
    if (impact->kind == CAROM_EVENT_EXIT) return 0;
    const float speed = impact->speed / now->side;
    return sqrtf(clamp_f((speed - FAINTEST_IMPACT) / (HARDEST_IMPACT - FAINTEST_IMPACT), 0, 1));
}
