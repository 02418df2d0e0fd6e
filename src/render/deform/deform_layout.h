/* For C and GLSL. */
#ifndef BRUME_DEFORM_LAYOUT_H
#define BRUME_DEFORM_LAYOUT_H

#include "render/scene/scene_layout.h"

#define BRUME_DEFORM_RUN 64u

/* What turns a mesh into one of its poses. */
BRUME_STRUCT(brume_gpu_pose) {
    brume_vec3_buffer rest_positions;
    brume_vertex_buffer rest_vertices;
    brume_uvec4_buffer triangles;
    brume_uint_buffer influences, morph_starts;
    brume_morph_offset_buffer morph_offsets;
    brume_bvh_node_buffer rest_nodes;
    brume_bvh_leaf_buffer rest_leaves;

    brume_vec3_output positions, previous_positions;
    brume_vertex_output vertices;
    brume_bvh_node_output nodes;
    brume_bvh_leaf_output leaves;
    brume_vec3_output node_bounds; /* the low and the high corner of each */

    brume_uint influence_count, joint_count, morph_count;
    /* Among the frame's joints and morph weights. The previous ones follow the current ones. */
    brume_uint first_joint, first_morph;
    brume_uint unused;
};
BRUME_BUFFER(brume_gpu_pose, brume_gpu_pose, 8);

/* One group's work: up to BRUME_DEFORM_RUN vertices or nodes of one pose. */
BRUME_STRUCT(brume_deform_run) {
    brume_uint pose, first, count;
};
BRUME_BUFFER(brume_deform_run, brume_deform_run, 4);

#endif
