#include "scene/description.h"
#include "scene/limits.h"
#include "scene/sections.h"

static const scene_word scalings[] = {
    [SCENE_SCALING_GROW] = {"grow",
                            "Lengths grow with the square root of the count, and never shrink."},
    [SCENE_SCALING_AREA] = {"area", "They also shrink, so the balls always cover the same share."},
    [SCENE_SCALING_WIDTH] = {"width", "Widths alone follow the count, so a pile keeps its depth."},
    [SCENE_SCALING_NONE] = {"none", "Only the counts change."},
    {0}};

/* In the order of reading: a section may look at those before it. */
const scene_key scene_root_keys[] = {
    {"version", KEY_COUNT(scene_description, version), .fallback = "1", WITHIN(1, SCENE_VERSION),
     .help = "The version of this format."},
    {"title", KEY_TEXT(scene_description, title), .help = "The scene's name for people."},
    {"description", KEY_TEXT(scene_description, description), .help = "What it shows, in a line."},
    {"seed", KEY_SEED(scene_description, seed), .fallback = "1",
     .help = "Decides all that is random."},
    {"scale_to", KEY_COUNT(scene_description, scale_to), GIVEN(scene_description, has_scale_to),
     PLACED(scene_description, scale_to_place), WITHIN(0, CAROM_MAX_BALLS),
     .help = "The balls of all fills together, as --balls sets it; their own counts if left out."},
    {"scaling", KEY_CHOICE(scene_description, scaling, scalings), .fallback = "grow",
     .help = "How the world follows that number."},
    {"world", KEY_MAP(scene_description, world, scene_world_keys),
     PLACED(scene_description, world_place), .finish = scene_world_finish,
     .help = "The space that the balls move in, and its laws."},
    {"walls", KEY_MAPS(scene_description, wall_entries, scene_wall_keys),
     .help = "Solid from every side. They may lie outside the world."},
    {"balls", KEY_MAPS(scene_description, balls, scene_ball_keys), .finish = scene_ball_finish,
     .help = "Balls, one by one."},
    {"tables", KEY_MAPS(scene_description, tables, scene_table_keys), .shorthand = "file",
     .help = "Balls from CSV files."},
    {"fills", KEY_MAPS(scene_description, fills, scene_fill_keys),
     .help = "Balls scattered clear of walls and of each other, in a region or the whole world."},
    {"attractors", KEY_MAPS(scene_description, attractors, scene_attractor_keys),
     .finish = scene_attractor_finish, .help = "Points that pull every ball."},
    {"fluids", KEY_MAPS(scene_description, fluids, scene_fluid_keys), .finish = scene_fluid_finish,
     .help = "Lift and drag, in a region or the whole world."},
    {"emitters", KEY_MAPS(scene_description, emitters, scene_emitter_keys),
     .finish = scene_emitter_finish,
     .help = "Each adds balls at a steady rate: at a point, in a region, or else anywhere."},
    {"rules", KEY_MAPS(scene_description, rules, scene_rule_keys), .finish = scene_rule_finish,
     .help = "Each says `when` something happens, what to `do`."},
    {"max_balls", KEY_COUNT(scene_description, max_balls), GIVEN(scene_description, has_max_balls),
     WITHIN(0, CAROM_MAX_BALLS), IS_BALL_COUNT,
     .help = "Where emitters and rules stop adding balls; left out, 100,000 above the balls at "
             "the start and the emitters' counts."},
    {"sorting", KEY_MAP(scene_description, sorting, scene_sorting_keys),
     GIVEN(scene_description, has_sorting),
     .help = "Stands columns on the floor and sorts them; left out, there are none."},
    {"record", KEY_MAP(scene_description, record, scene_record_keys),
     .help = "This scene's defaults for `carom record`; options win."},
    {"sound", KEY_MAP(scene_description, sound, scene_sound_keys), .finish = scene_sound_finish,
     .help = "What impacts sound like, with --sound or record.sound."},
    {"reveal", KEY_MAP(scene_description, reveal, scene_reveal_keys), .shorthand = "picture",
     .help = "Colours the balls so that they settle into a picture."},
    {0}};
