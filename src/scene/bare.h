/* Models, volumes and skies that are given with no scene file to place them. */
#pragma once

#include "base/memory.h"
#include "world/world.h"

typedef struct brume_bare_volume {
    brume_volume volume;
    brume_volume_desc desc; /* its label is the path */
} brume_bare_volume;

/* Starts zeroed but for its first three fields. The paths must outlive it. */
typedef struct brume_bare_inputs {
    brume_world *world;
    const brume_log *log;
    bool has_camera; /* from a scene file */
    BRUME_ARRAY(brume_instance) instances;
    BRUME_ARRAY(const char *) model_paths; /* of those */
    BRUME_ARRAY(brume_bare_volume) volumes;
    const char *model_path, *sky_path; /* the latest of each */
} brume_bare_inputs;

/* Tells the file's kind by its name, and starts loading it. */
bool brume_bare_inputs_add(brume_bare_inputs *inputs, const char *path, brume_error *error);

/* Turns the volumes whose up axis is +Z. They must be ready. */
bool brume_bare_inputs_stand_up(brume_bare_inputs *inputs, brume_option_up up, brume_error *error);

/* Fits the volumes into the models, if there are any, and takes the camera inside if they would
 * be hidden there. It waits. */
bool brume_bare_inputs_arrange(brume_bare_inputs *inputs, brume_error *error);

/* For inputs that come with no scene file: aims the camera at a lone sky or volume, dims daylight
 * that would drown glowing materials, lights rooms, and points out what will not show. */
bool brume_bare_inputs_present(const brume_bare_inputs *inputs, brume_option_values *options,
                               brume_error *error);

/* A new scene file. `chosen` are the lights and cameras that the two calls above have made. */
json_t *brume_bare_inputs_write(const brume_bare_inputs *inputs, const brume_ids *chosen,
                                double exposure_stops);

void brume_bare_inputs_free(brume_bare_inputs *inputs);
