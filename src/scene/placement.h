/* The keys of a scene file that models and volumes have in common. */
#pragma once

#include "scene/fields.h"
#include "scene/file.h"

#define BRUME_PLACEMENT_KEYS                                                                       \
    "file", "position", "rotation", "scale", "up", "units", "fit", "stand", "start", "speed",      \
        "loop", BRUME_KEYFRAME_KEYS

enum {
    BRUME_TRANSFORM_FIELDS = BRUME_FIELD_POSITION | BRUME_FIELD_ROTATION | BRUME_FIELD_SCALE
};

/* Gives the bits for the descriptor's `literal`. */
uint32_t brume_scene_read_transform(brume_node object, brume_transform *transform);
brume_fit brume_scene_read_fit(brume_node object);

/* All of a model's keys but its file; then its instance, with its keyframes. */
brume_instance_desc brume_scene_read_instance(const brume_scene_file *file, brume_node model);
brume_instance brume_scene_add_instance(const brume_scene_file *file, brume_node model,
                                        const brume_instance_desc *desc);
