/* One group as it stands in the world: its parts, its aggregate, and the parameters that go with
 * that. A structural edit ends it, and grouping.h makes another. */
#pragma once

#include "world/group.h"
#include "world/slim/aggregates.h"
#include "world/slim/cells.h"

/* Besides the number of a level. */
enum {
    BRUME_SHOWS_SOURCE = UINT8_MAX,
    BRUME_SHOWS_NOTHING = UINT8_MAX - 1
};

typedef struct brume_member {
    brume_instance_object *instance;
    uint32_t draw;
} brume_member;

typedef BRUME_ARRAY(brume_member) brume_members;

/* A node of an instance, a program's group, or with neither the world. */
typedef struct brume_assembly_root {
    brume_instance_object *instance;
    uint32_t node; /* BRUME_NONE for the model's space */
    brume_group_object *group;
    brume_affine root_from_group;
} brume_assembly_root;

struct brume_assembly {
    /* What every frame's selection reads and writes comes first. */
    brume_aggregate *aggregate; /* null once it has ended */
    brume_dvec3 center;         /* these three: of its bounds in the world */
    brume_vec3 half_size;
    float diagonal_m;
    float scale;  /* the most by which its transform stretches */
    float weight; /* of its error in the picture */
    uint32_t source_triangle_count;
    uint8_t ideal, target, shown;
    bool is_in_view, is_entered;
    bool is_stale;     /* its root or a movable part has been moved */
    bool follows_time; /* either is animated */
    bool has_moved;    /* since it was last staged */
    bool is_posed;     /* a bone has left its rest pose */
    bool is_movable;   /* as in brume_placement */
    uint8_t staged;    /* what the snapshot shows of it */

    brume_assembly_root root;
    brume_members members; /* in the order of the descriptor's parts */
    brume_box rest_bounds; /* in its own space */
    brume_box bounds;      /* in the world */
    uint64_t binding;      /* equal for assemblies whose slots have the very same materials */
    brume_affine world_from_group;
    brume_matrix *bones; /* now, as last staged, and as staged before that; null if it has one */

    /* See staging.h. */
    uint32_t placement, first_slot;
    brume_affine staged_world_from_group;

    /* See occlusion/subject.h and occlusion/blockers.h. */
    uint8_t field_plan; /* a brume_field_plan */
    bool is_far;
    bool is_unsettled; /* its blockers are not yet those of its plan */
    uint32_t blocker;
};

/* Takes over the members, which belong to no other. Null if they are too sparse. */
brume_assembly *brume_assembly_create(brume_world *world, const brume_assembly_root *root,
                                      brume_members members);
/* Lets go of its members and its aggregate. Its owner frees the struct. */
void brume_assembly_end(brume_assembly *assembly);

/* Whether the descriptor still fits the materials as they are now. */
bool brume_assembly_fits_materials(const brume_assembly *assembly);
/* Whether those that the descriptor names are ready. */
bool brume_assembly_has_color_textures(const brume_assembly *assembly);
/* The caller frees both arrays. */
brume_group_assets brume_assembly_assets(const brume_assembly *assembly);

/* Brings the transform, the bones and the bounds to that moment. */
void brume_assembly_locate(brume_assembly *assembly, double seconds);
/* Only the transform, and the centre with it. */
void brume_assembly_locate_root(brume_assembly *assembly, double seconds);

/* Of one part of its mesh. */
brume_bound_material brume_member_material(brume_member member, uint32_t part);

static inline const brume_draw *brume_member_draw(brume_member member) {
    return &member.instance->model->layout.draws.items[member.draw];
}

static inline const brume_model_mesh *brume_member_mesh(brume_member member) {
    return &member.instance->model->data.meshes[brume_member_draw(member)->mesh];
}
