#include "scene/description.h"

const scene_key scene_root_keys[] = {
    {"seed", KEY_SEED(scene_description, seed), .fallback = "1",
     .help = "Decides all that is random."},
    /* The sections that act on the world, and those of the picture and the clip. */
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
