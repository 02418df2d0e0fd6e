/* The space and the resolution that a field gets for the way it stands in the world. Both come in
 * few classes, so that copies share their fields. */
#pragma once

#include "format/field_source.h"

/* For something whose longest side is that long, before rounding. */
double brume_sizing_voxel_count(double size_m);

typedef struct brume_sizing {
    brume_box bounds; /* in the source's space */
    double resolution;
    bool is_height_field;
    bool is_distant; /* as a group's field always is, so more copies may share one */
} brume_sizing;

/* What is left of the transform stretches one way at most about 1.4 times as much as another.
 * False if the source has no size, or is flattened away. */
bool brume_sizing_choose(const brume_sizing *sizing, const brume_affine *world_from_source,
                         brume_field_settings *settings);

/* False if the result has no inverse. */
bool brume_sizing_place(const brume_field_settings *settings, const brume_affine *world_from_source,
                        brume_affine *world_from_field);
