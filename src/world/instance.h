/* A model or mesh that stands in the scene. */
#pragma once

#include "world/floater.h"
#include "world/light_groups.h"
#include "world/model.h"
#include "world/slim/detail.h"

typedef struct brume_group_object brume_group_object;

/* Which of an instance's own draws have been sorted into groups. */
typedef enum brume_grouping {
    BRUME_GROUPED_NOT,
    BRUME_GROUPED_MARKED,
    BRUME_GROUPED_ALL,
} brume_grouping;

typedef struct brume_draw_state {
    brume_assembly *assembly; /* may be null */
    uint32_t placement;       /* while the instance `is_staged`; BRUME_NONE within an aggregate */
    uint32_t blocker;         /* see occlusion/blockers.h */
    bool is_in_group_field;   /* of its assembly, once that has a brume_field_plan */
} brume_draw_state;

typedef struct brume_instance_object {
    brume_object object;
    brume_instance_desc desc; /* with its defaults; it owns `clip_name` */
    brume_model_resource *model;
    TAILQ_ENTRY(brume_instance_object) model_link;
    brume_material_object *material; /* may be null */
    brume_rig *rig;                  /* null until the model is ready, or if it has no such clip */
    brume_affine fitted_from_model;
    brume_membership membership;
    brume_floater *floater;

    /* Of a replica, which takes these from a server. Its owner keeps the arrays alive. */
    brume_material_object *const *part_materials; /* for each part of its model */
    uint32_t first_slot;                          /* of those, in the snapshot */
    const brume_given_pose *given_pose;

    brume_group_object *group; /* may be null */
    size_t place_in_group;

    /* See slim/grouping.h. */
    brume_draw_state *draws; /* for each of its layout's; null until it has a rig */
    brume_assembly *host;    /* that it shares with other instances; may be null */
    brume_transform rest_transform;
    brume_grouping grouping;
    brume_edits edits;
    bool has_wandered;
    uint32_t edit_count;

    /* Its part in the snapshot. */
    uint32_t first_id;       /* 0 until its model is first drawn */
    uint64_t first_light_id; /* 0 until its model's lights first shine */
    float *deformations;     /* the layout's floats now, then as they were before */
    bool is_staged, has_moved;
} brume_instance_object;

typedef BRUME_ARRAY(brume_instance_object *) brume_instance_list;

/* Readies the instances that have been waiting for the model, or unbinds them if it is not ready.
 */
void brume_instances_bind(brume_world *world, brume_model_resource *model);

bool brume_instance_is_shown(const brume_instance_object *instance);
uint32_t brume_instance_emission_group(const brume_instance_object *instance);
/* Whether keyframes or waves drive it or its group. */
bool brume_instance_is_tracked(const brume_instance_object *instance);
/* Whether it may move within its group without an edit. */
bool brume_instance_is_movable(const brume_instance_object *instance);
/* For one of its model's parts; null if that has the model's own. */
const brume_material_object *brume_instance_material(const brume_instance_object *instance,
                                                     uint32_t part);
/* The rest need a rig. This one is from its model to its group, or to the world if it has none. */
brume_affine brume_instance_rest_transform(const brume_instance_object *instance);
brume_affine brume_instance_world_from_model(const brume_instance_object *instance, double seconds);
/* Poses its rig, which other instances share. */
void brume_instance_pose(const brume_instance_object *instance, double seconds);
double brume_instance_end_seconds(const brume_instance_object *instance);
