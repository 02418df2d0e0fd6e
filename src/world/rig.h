/* A model with some of its animations playing. A rig knows which nodes and draws those move, and
 * evaluates only them. Instances share it: each poses it, and then reads it. */
#pragma once

#include "base/trs.h"
#include "world/layout.h"

typedef struct brume_clips {
    uint32_t first, count; /* among the model's animations */
} brume_clips;

typedef struct brume_moving_node {
    brume_model_node node; /* with the current translation, rotation and scale */
    brume_affine model_from_node;
} brume_moving_node;

/* What takes the place of an animation, for the model of a design. */
typedef struct brume_given_pose {
    uint64_t serial;         /* changes with the rest */
    const brume_trs *joints; /* one for each movable node. Those come first in the model */
    const double *weights;
} brume_given_pose;

typedef struct brume_rig {
    const brume_layout *layout;
    brume_clips clips;
    double duration_seconds;
    brume_indices moving_draws;
    brume_box bounds; /* of the whole animation, in the model's space; see reach.h */
    bool has_bounds;

    double seconds;           /* of the current pose */
    uint32_t *moving_of_node; /* an index in `moving_nodes`, or BRUME_NONE */
    BRUME_ARRAY(brume_moving_node) moving_nodes;
    double *weights;
    uint64_t given_serial; /* of the current pose */
} brume_rig;

/* All of the animations if no two drive the same property of a node, else the first. */
brume_clips brume_clips_default(const brume_model_data *model);

brume_rig *brume_rig_create(const brume_layout *layout, brume_clips clips);
void brume_rig_destroy(brume_rig *rig);

/* Where a looped animation is after `seconds`. Its last moment still belongs to the first round. */
double brume_rig_looped_seconds(const brume_rig *rig, double seconds);
void brume_rig_pose(brume_rig *rig, double seconds);
void brume_rig_take_pose(brume_rig *rig, const brume_given_pose *pose);

/* The rest read the current pose. */
const brume_affine *brume_rig_model_from_node(const brume_rig *rig, uint32_t node);
/* `node` may be BRUME_NONE. */
bool brume_rig_moves_node(const brume_rig *rig, uint32_t node);
bool brume_rig_moves(const brume_rig *rig, const brume_draw *draw);

/* A skinned mesh's space follows its first joint, so that its floats stay small. */
brume_affine brume_rig_model_from_mesh(const brume_rig *rig, const brume_draw *draw);

/* Fills the block of a brume_deformation. */
void brume_rig_deform(const brume_rig *rig, const brume_draw *draw, float *block);
