/* Choosing one brick's range and samples. */
#pragma once

#include "format/voxel_grid.h"

/* Writes the range word and the samples of the brick whose first sample is the voxel `first`. The
 * range word is 0 if, and only if, all the samples mean 0. */
void brume_brick_quantize(const brume_voxel_grid *voxels, brume_ivec3 first, float value_scale,
                          uint32_t bits, uint32_t *brick);
