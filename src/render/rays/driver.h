/* The scene in the driver's own hierarchies, for ray queries and for the baseline of rays. */
#pragma once

#include "gpu/structure.h"
#include "render/scene/scene.h"

/* Zeroed, it is empty. */
typedef struct brume_driver_scene {
    brume_residents meshes;
    BRUME_ARRAY(brume_storage *) poses;
    brume_storage *instances, *top;
    uint32_t instance_count, revision;
    uint64_t address; /* of `top`, whose space is the relative one of `eye` */
    brume_dvec3 eye;
} brume_driver_scene;

/* Follows the scene's changes; it must see every one, or be freed. */
void brume_driver_scene_update(brume_driver_scene *driver, const brume_gpu_scene *scene,
                               const brume_frame *frame);
void brume_driver_scene_free(brume_driver_scene *driver);
