/* A model's hierarchy at rest, flattened once for all of its instances. */
#pragma once

#include "format/model.h"

enum {
    BRUME_MAX_PLACEMENTS = 1 << 25
};

/* One drawn copy of a mesh that has triangles. */
typedef struct brume_draw {
    uint32_t node;
    uint32_t mesh;
    uint32_t instance_matrix; /* node_from_instance in the model's matrices, or BRUME_NONE */
    uint32_t pose;            /* its rank among the draws that deform, or BRUME_NONE */
} brume_draw;

typedef BRUME_ARRAY(uint32_t) brume_indices;

typedef struct brume_layout {
    const brume_model_data *model;
    brume_affine *model_from_node;
    BRUME_ARRAY(brume_draw) draws;
    uint32_t pose_count;
    brume_indices light_nodes;
    uint32_t camera_node; /* the one with the model's first camera, or BRUME_NONE */
} brume_layout;

/* The model outlives the layout. After a failure there is nothing to free. */
bool brume_layout_build(const brume_model_data *model, brume_layout *layout, brume_error *error);
void brume_layout_free(brume_layout *layout);
