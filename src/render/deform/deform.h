/* Skins and morphs meshes on the device, and refits their hierarchies. */
#pragma once

#include "render/scene/scene.h"

/* Zeroed, it is empty. */
typedef struct brume_deformer {
    brume_storage *posed; /* everything that the passes write */
    brume_table poses;
} brume_deformer;

/* Completes the geometries of the scene's poses and declares the passes for those that have
 * changed. Returns what they point to. */
brume_resource brume_deform(brume_deformer *deformer, brume_gpu_scene *scene, brume_frame *frame);
void brume_deformer_free(brume_deformer *deformer);
