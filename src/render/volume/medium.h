/* A medium of the snapshot, placed in one frame. */
#pragma once

#include "base/affine.h"
#include "base/memory.h"
#include "render/volume/volume_layout.h"

#include <math.h>

typedef struct brume_medium {
    brume_gpu_volume volume;
    brume_affine relative_from_voxel;
    brume_box flow_voxels; /* that its velocities span, if it is advected */
    uint64_t owner;
} brume_medium;

typedef BRUME_ARRAY(brume_medium) brume_media;

/* All that it may fill, in its own voxels. Nothing is carried to where there are no velocities. */
static inline brume_box brume_medium_reach(const brume_medium *medium) {
    const brume_gpu_grid *grid = &medium->volume.grid;
    brume_box box;
    for (int axis = 0; axis < 3; axis++) {
        const double size = 4.0 * grid->cell_counts.raw[axis], margin = grid->margin_voxels;
        box.min.raw[axis] = fmin(fmax(medium->flow_voxels.min.raw[axis], -margin), 0);
        box.max.raw[axis] = fmax(fmin(medium->flow_voxels.max.raw[axis], size + margin), size);
    }
    return box;
}
