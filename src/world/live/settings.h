/* The members of each kind's descriptor that replicate, as a row of numbers. */
#pragma once

#include "format/material.h"
#include "world/live/replica.h"

#include <brume/water.h>

typedef union brume_settings {
    brume_material_data material;
    brume_instance_desc instance;
    brume_light_desc light;
    brume_volume_desc volume;
    brume_fog_desc fog;
    brume_environment_desc sky;
    brume_water_desc water;
    brume_camera_desc camera;
} brume_settings;

/* The smooth ones come first. */
uint32_t brume_settings_count(brume_replica_kind kind, bool only_smooth);
void brume_settings_read(brume_replica_kind kind, const brume_settings *settings, double *values);
/* The values are finite. It leaves the other members alone. */
void brume_settings_write(brume_replica_kind kind, const double *values, brume_settings *settings);

/* Splits a matrix between a root and the `matrix` of a transform, which gets only the shear. */
brume_trs brume_root_split(const brume_affine *world_from_root, brume_transform *transform);
void brume_root_join(const brume_trs *root, brume_transform *transform);
