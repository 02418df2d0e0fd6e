/* A server's group, or a draw that is in none, as joints and weights that clients can be sent. */
#pragma once

#include "format/design.h"
#include "world/live/stock.h"
#include "world/slim/assembly.h"

typedef struct brume_puppet {
    /* Its own, so that posing it leaves the world's alone. It is in no list and binds no member. */
    brume_assembly assembly;
    brume_design design;
    brume_ware *ware;
    brume_affine *group_from_joints;
} brume_puppet;

/* Each adds a use of its `ware`, which the caller ends. */
brume_puppet *brume_puppet_of_assembly(brume_stock *stock, const brume_assembly *assembly);
brume_puppet *brume_puppet_of_draw(brume_stock *stock, brume_member member);
/* It may be null. */
void brume_puppet_free(brume_puppet *puppet);

uint32_t brume_puppet_weight_count(const brume_puppet *puppet);
/* Locates the assembly. Fills the weights and every joint but the root. */
void brume_puppet_pose(brume_puppet *puppet, double seconds, brume_trs *joints, double *weights);
