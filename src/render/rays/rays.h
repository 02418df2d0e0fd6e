/* The hierarchy over a scene's instances, which rays.glsl traverses. */
#pragma once

#include "format/bvh.h"
#include "render/scene/scene.h"

/* Zeroed, it is empty. */
typedef struct brume_top_level {
    brume_table nodes, leaves;
    brume_dvec3 origin; /* of the space that its boxes are in */
    brume_vec3 eye;     /* the latest frame's, in that space */

    brume_bounds *leaf_bounds, *node_bounds;
    uint32_t *placement_leaves, *leaf_parents, *node_parents;
    double area, built_area; /* of all nodes: now, and when it was built */
} brume_top_level;

/* Follows the scene's changes, and sets the frame's `rays`. */
void brume_top_level_update(brume_top_level *top, const brume_gpu_scene *scene, brume_frame *frame);
void brume_top_level_free(brume_top_level *top);
