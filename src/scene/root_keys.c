#include "scene/description.h"

const scene_key scene_root_keys[] = {
    {"seed", KEY_SEED(scene_description, seed), .fallback = "1",
     .help = "Decides all that is random."},
    /* The sections that act on the world, and those of the picture and the clip. */
    {"record", KEY_MAP(scene_description, record, scene_record_keys),
     .help = "This scene's defaults for `carom record`; options win."},
    {"sound", KEY_MAP(scene_description, sound, scene_sound_keys), .finish = scene_sound_finish,
     .help = "What impacts sound like, with --sound or record.sound."},
    {"reveal", KEY_MAP(scene_description, reveal, scene_reveal_keys), .shorthand = "picture",
     .help = "Colours the balls so that they settle into a picture."},
    {0}};
