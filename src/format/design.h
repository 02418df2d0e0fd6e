/* What a client needs to draw a server's group from its aggregate alone, and to expand it later:
 * the descriptor, a skeleton over its bones, and an outline of each part's mesh. */
#pragma once

#include "base/trs.h"
#include "format/descriptor.h"

/* The first is the root, and parents come before their children. */
typedef struct brume_design_joint {
    brume_trs group_from_joint; /* at rest, with a scale of 1 */
    uint32_t parent, bone;
} brume_design_joint;

typedef struct brume_mesh_outline {
    brume_hash blob; /* of the mesh's stored form */
    brume_dvec3 origin;
    brume_box bounds;
    uint32_t triangle_count, joint_count, morph_count;
    uint32_t first_box; /* of its `joint_bounds`, which its `morph_bounds` follow */
} brume_mesh_outline;

/* A decoded one points into its bytes. */
typedef struct brume_design {
    brume_descriptor descriptor;
    const brume_design_joint *joints;
    const brume_mesh_outline *outlines; /* one for each part */
    const brume_box *boxes;
    uint32_t joint_count, box_count;
} brume_design;

void brume_design_encode(const brume_design *design, brume_writer *writer);
/* Checks every index. A bone may lack a joint. */
bool brume_design_decode(brume_bytes bytes, brume_design *design, brume_error *error);
