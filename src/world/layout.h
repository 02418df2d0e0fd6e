/* A model's hierarchy at rest, flattened once for all of its instances. */
#pragma once

#include "format/model.h"

enum {
    BRUME_MAX_PLACEMENTS = 1 << 25,
    BRUME_FLOATS_PER_JOINT = sizeof(brume_matrix) / sizeof(float)
};

/* One drawn copy of a mesh that has triangles. */
typedef struct brume_draw {
    uint32_t node;
    uint32_t mesh;
    uint32_t instance_matrix; /* node_from_instance in the model's matrices, or BRUME_NONE */
    uint32_t pose;            /* its rank among the draws that deform, or BRUME_NONE */
    size_t first_float;       /* of its deformation, among those of all the draws */
} brume_draw;

typedef BRUME_ARRAY(uint32_t) brume_indices;

typedef struct brume_layout {
    const brume_model_data *model;
    brume_affine *model_from_node;
    /* For each node, the nearest at or above it whose transform is animated or marked as movable,
     * or BRUME_NONE. */
    uint32_t *movers;
    uint32_t marks;   /* of all nodes */
    bool takes_poses; /* see brume_given_pose */
    BRUME_ARRAY(brume_draw) draws;
    uint64_t triangle_count; /* of all draws */
    uint32_t pose_count;
    size_t float_count; /* of all deformations */
    brume_indices light_nodes;
    uint32_t camera_node; /* the one with the model's first camera, or BRUME_NONE */
} brume_layout;

/* The deformation of a draw, in one block of floats: the joints' matrices, then the morph weights.
 * The pointers are null where the mesh has none. */
typedef struct brume_deformation {
    const brume_matrix *mesh_from_bind;
    const float *morph_weights;
} brume_deformation;

size_t brume_deformation_float_count(const brume_mesh_data *mesh);
brume_deformation brume_deformation_of(const brume_mesh_data *mesh, const float *block);

/* The model outlives the layout. After a failure there is nothing to free. */
bool brume_layout_build(const brume_model_data *model, brume_layout *layout, brume_error *error);
void brume_layout_free(brume_layout *layout);

/* At rest, from the mesh's space with its origin added. A skinned mesh goes with its first joint.
 */
brume_affine brume_layout_model_from_source(const brume_layout *layout, const brume_draw *draw);
