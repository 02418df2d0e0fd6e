/* Capsules that stand for the bones of a skinned mesh. */
#pragma once

#include "format/field_source.h"
#include "world/snapshot.h"

/* In the mesh's space, at rest. */
typedef struct brume_bone_capsule {
    brume_dvec3 ends[2];
    double radius;
    uint32_t joint; /* the mesh's joint_count for what no joint moves */
} brume_bone_capsule;

typedef BRUME_ARRAY(brume_bone_capsule) brume_bone_capsules;

/* One for each joint that leads some vertices of the parts that occlude. The caller frees the
 * items. */
brume_bone_capsules brume_capsules_fit(const brume_mesh_data *mesh, const brume_field_slot *slots);

/* `mesh_from_bind` is null for what no joint moves. Its kind is none if it has no size there. */
brume_occluder brume_capsule_place(const brume_bone_capsule *capsule,
                                   const brume_affine *world_from_mesh,
                                   const brume_matrix *mesh_from_bind);
