/* A model or mesh that stands in the scene. */
#pragma once

#include "world/light_groups.h"
#include "world/model.h"

typedef struct brume_instance_object {
    brume_object object;
    brume_instance_desc desc; /* with its defaults; it owns `clip_name` */
    brume_model_resource *model;
    brume_material_object *material; /* may be null */
    brume_rig *rig;                  /* null until the model is ready, or if it has no such clip */
    brume_affine fitted_from_model;
    brume_membership membership;

    /* Its part in the snapshot. The first two count only while `is_staged`. */
    uint32_t first_placement, first_pose;
    uint32_t first_id;       /* 0 until its model is first drawn */
    uint64_t first_light_id; /* 0 until its model's lights first shine */
    float *deformations;     /* the layout's floats now, then as they were before */
    bool is_staged, has_moved;
} brume_instance_object;

/* Readies the instances that have been waiting for the model. */
void brume_instances_bind(brume_world *world, brume_model_resource *model);

bool brume_instance_is_shown(const brume_instance_object *instance);
uint32_t brume_instance_emission_group(const brume_instance_object *instance);
/* The rest need a rig. */
brume_affine brume_instance_world_from_model(const brume_instance_object *instance, double seconds);
/* Poses its rig, which other instances share. */
void brume_instance_pose(const brume_instance_object *instance, double seconds);
double brume_instance_end_seconds(const brume_instance_object *instance);
