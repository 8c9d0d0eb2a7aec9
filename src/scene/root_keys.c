#include "scene/description.h"

const scene_key scene_root_keys[] = {
    {"seed", KEY_SEED(scene_description, seed), .fallback = "1",
     .help = "Decides all that is random."},
    /* The sections that act on the world, and those of the picture and the clip. */
    {0}};
