/* One frame of a baked fluid, on its way to the transcoder that writes VDB files: an array of one
 * header, and an array of floats. */
#pragma once

#include "base/affine.h"
#include "base/shared_types.h"

/* The floats are a plane each of density, temperature and flame, along x first, and then three of
 * velocity for each voxel. */
typedef struct brume_dense_frame_header {
    brume_affine volume_from_voxel; /* voxel (i, j, k) is centred on the point (i, j, k) */
    brume_uvec3 counts;
    uint32_t burns; /* if not, temperature and flame are left out, or it would be shown as a fire */
} brume_dense_frame_header;

enum {
    BRUME_DENSE_FRAME_FLOATS = 6 /* a voxel */
};
