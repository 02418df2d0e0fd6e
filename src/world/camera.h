/* Cameras: aimed by hand, carried by a model, or framing everything. */
#pragma once

#include "world/instance.h"

typedef struct brume_framing {
    uint32_t width, height;
    double fov;
    brume_camera_data camera;
} brume_framing;

typedef struct brume_camera_object {
    brume_object object;
    brume_camera_desc desc;
    /* Finding these visits every instance, so they are kept until the world's content changes. */
    uint64_t seen_revision;
    const brume_instance_object *carrier; /* of a model's camera; may be null */
    BRUME_ARRAY(brume_framing) framings;
} brume_camera_object;

/* That of a zeroed descriptor. The caller releases it. */
brume_camera_object *brume_camera_create_default(brume_world *world);
