/* Scene files and bare inputs, read into a world. docs/scene-file.md describes both. */
#pragma once

#include "world/world.h"

typedef struct brume_scene_inputs {
    /* Scene files (.json), models, volumes, volume sequences and skies. */
    const char *const *paths;
    size_t path_count;
    /* Where to look for a file that a scene file names and that is not beside it. May be null. */
    const char *search_folder;
    json_t **bare_json; /* as in brume_load_desc; the caller releases it */
} brume_scene_inputs;

/* Adds the inputs to the world and waits for them. A scene file's "render" goes into `options`, as
 * BRUME_OPTION_FROM_SCENE, before anything is loaded. A failure may leave part of the content. */
bool brume_scene_read(brume_world *world, const brume_scene_inputs *inputs,
                      brume_option_values *options, const brume_log *log, brume_error *error);
