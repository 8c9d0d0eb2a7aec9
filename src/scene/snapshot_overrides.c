/* What --set, --seed and --balls mean for a scene that is under way. */
#include "scene/snapshot.h"

#include "base/error.h"
#include "scene/query.h"
#include "scene/simulation_state.h"
#include "scene/words.h"

#define WORLD_VALUE(key, member)                                                                   \
    {                                                                                              \
        "world." key, offsetof(carom_world_def, member), sizeof((carom_world_def){0}.member)       \
    }

static const struct {
    const char *path;
    size_t offset, size;
} world_values[] = {WORLD_VALUE("size", size),
                    WORLD_VALUE("edges", open),
                    WORLD_VALUE("gravity", gravity),
                    WORLD_VALUE("steps_per_second", steps_per_second),
                    WORLD_VALUE("restitution", restitution),
                    WORLD_VALUE("friction", friction),
                    WORLD_VALUE("speed_kept_per_second", speed_kept_per_second),
                    WORLD_VALUE("speed_kept_per_collision", speed_kept_per_collision),
                    WORLD_VALUE("attraction", attraction),
                    WORLD_VALUE("stiffness", stiffness)};

/* What only decides how a scene starts. */
static const char *const start_paths[] = {"balls",
                                          "tables",
                                          "fills",
                                          "walls",
                                          "scaling",
                                          "scale_to",
                                          "seed",
                                          "sorting.gap",
                                          "sorting.columns",
                                          "sorting.order",
                                          "sorting.span",
                                          "sorting.name",
                                          "sorting.restitution",
                                          "sorting.friction"};

/* Whether PATH=VALUE sets this path, a part of it or a map around it. */
static bool setting_reaches(const char *setting, const char *path)
{
    setting += strspn(setting, " ");
    size_t length = strcspn(setting, "=[");
    while (length > 0 && setting[length - 1] == ' ') length--;
    const size_t shared = length < strlen(path) ? length : strlen(path);
    const bool ends_a_key =
        length > shared ? setting[shared] == '.' : !path[shared] || path[shared] == '.';
    return ends_a_key &&
           same_name(shown_bytes(setting, shared).text, shown_bytes(path, shared).text);
}

static const char *find_setting(const scene_overrides *overrides, const char *path)
{
    for (size_t i = 0; i < overrides->set_count; i++)
        if (setting_reaches(overrides->sets[i], path)) return overrides->sets[i];
    return NULL;
}

carom_status snapshot_check_overrides(const scene_overrides *overrides, carom_error *error)
{
    if (overrides->has_balls)
        return error_set(error, CAROM_ERROR_ARGUMENT,
                         "--balls sets up a scene's start, and a snapshot is past that");
    for (size_t i = 0; i < COUNT_OF(start_paths); i++) {
        const char *setting = find_setting(overrides, start_paths[i]);
        if (setting)
            return error_set(error, CAROM_ERROR_ARGUMENT,
                             "--set %s: '%s' sets up a scene's start, and a snapshot is past that",
                             shown(setting).text, start_paths[i]);
    }
    return CAROM_OK;
}

/* Values that are not named stay as they were saved, since rules and users change them too. */
carom_status snapshot_apply_overrides(simulation *sim, const scene_overrides *overrides,
                                      carom_error *error)
{
    const scene_description *scene = sim->description;
    if (overrides->has_seed && scene->rules.count + scene->emitters.count == 0)
        return error_set(error, CAROM_ERROR_ARGUMENT,
                         "--seed: this snapshot has no rules or emitters, so no chance is left");
    if (overrides->has_seed) sim->random = rng_seeded(overrides->seed, STREAM_SCRIPT);
    if (find_setting(overrides, "max_balls")) sim->max_balls = simulation_ball_cap(sim);
    if (find_setting(overrides, "attractors") || find_setting(overrides, "fluids"))
        TRY(simulation_set_forces(sim, error));
    if (sim->sorter && find_setting(overrides, "sorting.algorithm")) sorter_follow_scene_anew(sim);

    carom_world_def def = query_settings(sim->world);
    bool is_changed = false;
    for (size_t i = 0; i < COUNT_OF(world_values); i++) {
        if (!find_setting(overrides, world_values[i].path)) continue;
        memcpy((char *)&def + world_values[i].offset,
               (const char *)&scene->world + world_values[i].offset, world_values[i].size);
        is_changed = true;
    }
    return is_changed ? carom_world_set(sim->world, &def, error) : CAROM_OK;
}
