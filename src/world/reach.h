/* How far things reach along six directions over their whole animation. With the axes that gives
 * their bounds, and with the normals of a view's sides it gives the view that just holds them. */
#pragma once

#include "world/rig.h"

enum {
    BRUME_REACH_DIRECTIONS = 6
};

typedef struct brume_reach {
    brume_dvec3 directions[BRUME_REACH_DIRECTIONS]; /* of any length */
    double farthest[BRUME_REACH_DIRECTIONS];        /* the largest dot product with each */
    bool by_vertices; /* exact; otherwise each mesh counts as its box */
} brume_reach;

/* `cost` is the sum of brume_reach_cost over what will be added. */
brume_reach brume_reach_begin(const brume_dvec3 directions[BRUME_REACH_DIRECTIONS], uint64_t cost);
brume_reach brume_reach_begin_box(uint64_t cost);
uint64_t brume_reach_cost(const brume_rig *rig);

void brume_reach_add_box(brume_reach *reach, const brume_affine *world_from_box, brume_box box);
/* These two leave the rig in any pose. */
void brume_reach_add_rig(brume_reach *reach, const brume_affine *world_from_model, brume_rig *rig);
/* In the model's space. It is measured once. */
brume_box brume_rig_bounds(brume_rig *rig);

bool brume_reach_is_empty(const brume_reach *reach);
/* Of a reach from brume_reach_begin_box. */
brume_box brume_reach_box(const brume_reach *reach);
