/* What a group of parts is, apart from all that does not render or may change at run time: names,
 * order, the root's transform, the poses of movable parts, and materials' factors. It holds only
 * references. Its hash is the address of the group's aggregate. */
#pragma once

#include "format/material.h"
#include "format/mesh.h"
#include "format/rest_pose.h"
#include "format/texture.h"

enum {
    BRUME_GROUP_MAX_BONES = 1 << 16,
    BRUME_GROUP_MAX_SLOTS = 1 << 22,
    BRUME_GROUP_MAX_TRIANGLES = 1 << 25
};

/* What of a material shapes an aggregate. Slots with equal states can share a batch. */
typedef enum brume_slot_state {
    BRUME_STATE_DOUBLE_SIDED = 1 << 0,
    BRUME_STATE_MASKED = 1 << 1,
    BRUME_STATE_SEE_THROUGH = 1 << 2, /* blended, or glass */
    BRUME_STATE_EMITS = 1 << 3,
    BRUME_STATE_TEXTURED = 1 << 4, /* some texture reads the first set of UVs */
    BRUME_STATE_SECOND_UVS = 1 << 5,
} brume_slot_state;

/* One material of one part. Its colour, and all else that is not here, is a parameter. */
typedef struct brume_descriptor_slot {
    uint32_t state; /* brume_slot_state bits */
    /* The base colour's texture, which far levels bake. Both are zero if there is none. */
    brume_hash color_texture;
    brume_texture_use color_use; /* its index is 0 */
} brume_descriptor_slot;

typedef enum brume_part_motion {
    BRUME_PART_STILL,   /* it follows bone 0, which is the root */
    BRUME_PART_RIGID,   /* it has a bone of its own */
    BRUME_PART_SKINNED, /* joint n is bone first_bone + n, and parts of one skin share those */
} brume_part_motion;

/* Baking takes a position p of the mesh to rest * (origin + p). Bones move it on from there. */
typedef struct brume_descriptor_part {
    brume_hash mesh;
    brume_rest_pose rest;
    uint32_t motion;     /* a brume_part_motion */
    uint32_t slot_count; /* the mesh's part n has slot first_slot + n */
    uint32_t first_slot, first_bone;
} brume_descriptor_part;

/* Points into its bytes. */
typedef struct brume_descriptor {
    brume_bytes bytes;
    brume_hash address;
    const brume_descriptor_part *parts;
    const brume_descriptor_slot *slots;
    uint32_t part_count, slot_count, bone_count;
} brume_descriptor;

/* `color_texture` is that of the material's base colour, or null. */
brume_descriptor_slot brume_descriptor_slot_of(const brume_material_data *material,
                                               const brume_texture_data *color_texture);

typedef struct brume_part_input {
    const brume_mesh_data *mesh;
    brume_affine group_from_source; /* at rest, from the mesh's space with its origin added */
    brume_part_motion motion;
    uint64_t skin;        /* equal for skinned parts that share their joints */
    uint32_t joint_count; /* of that skin */
    uint32_t first_slot;  /* of the mesh's part_count */
} brume_part_input;

typedef struct brume_descriptor_input {
    const brume_part_input *parts;
    const brume_descriptor_slot *slots;
    uint32_t part_count;
} brume_descriptor_input;

/* Writes the canonical form into an empty writer. Its part n is input part order[n]. */
brume_descriptor brume_descriptor_encode(const brume_descriptor_input *input, brume_writer *writer,
                                         uint32_t *order);
/* The caller frees the data of its bytes. */
brume_descriptor brume_descriptor_copy(const brume_descriptor *descriptor);
/* Checks all that this header promises, and the limits. */
bool brume_descriptor_decode(brume_bytes bytes, brume_descriptor *descriptor, brume_error *error);
