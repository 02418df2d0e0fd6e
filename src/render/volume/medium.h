/* A medium of the snapshot, placed in one frame. */
#pragma once

#include "base/affine.h"
#include "base/memory.h"
#include "render/volume/volume_layout.h"

typedef struct brume_medium {
    brume_gpu_volume volume;
    brume_affine relative_from_voxel;
    uint64_t owner;
} brume_medium;

typedef BRUME_ARRAY(brume_medium) brume_media;

/* All that it may fill, in its own voxels. */
static inline brume_box brume_medium_reach(const brume_medium *medium) {
    const brume_gpu_grid *grid = &medium->volume.grid;
    brume_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min.raw[axis] = -grid->margin_voxels;
        box.max.raw[axis] = 4.0 * grid->cell_counts.raw[axis] + grid->margin_voxels;
    }
    return box;
}
