/* Turning voxels into bricks. */
#pragma once

#include "format/voxel_grid.h"

/* A brick grid and where its values are. */
typedef struct brume_bounded_grid {
    brume_brick_grid grid;
    /* In the grid's voxel space, the samples on and outside this box are 0. */
    brume_uvec3 support_min, support_max;
} brume_bounded_grid;

/* Gives a zeroed grid for voxels that are all 0, and on failure. */
bool brume_brick_grid_build(const brume_voxel_channel *voxels, uint32_t component_count,
                            uint32_t bits, brume_bounded_grid *built, brume_error *error);

/* Grows the bounds of a frame by one of its grids. Colour and velocity draw nothing of their own,
 * so they leave the bounds alone. */
brume_box brume_bounds_include_grid(brume_box bounds, const brume_bounded_grid *bounded);
