/* A grid that stands in the scene. */
#pragma once

#include "world/grid.h"

typedef struct brume_volume_object {
    brume_object object;
    brume_volume_desc desc; /* with its defaults, but for those that depend on the grid */
    brume_grid_resource *grid;
} brume_volume_object;

bool brume_volume_is_shown(const brume_volume_object *volume);
/* These two need the grid to be ready. */
brume_affine brume_volume_world_from_grid(const brume_volume_object *volume, double seconds);
double brume_volume_end_seconds(const brume_volume_object *volume);

/* Lists the volumes that show now in the snapshot, loading their frames. */
bool brume_volumes_stage(brume_world *world, brume_error *error);
