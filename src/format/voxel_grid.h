/* Voxels at full precision, on their way from a source to bricks. */
#pragma once

#include "base/memory.h"
#include "format/volume.h"

#include <math.h>

enum {
    BRUME_BLOCK_SIDE = 8,
    BRUME_BLOCK_VOXELS = 512,
};

/* Voxel indices stay within this of 0, so sums of them cannot overflow. */
#define BRUME_MAX_VOXEL_INDEX (1 << 29)

/* Both ends are included. Empty when first > last on any axis. */
typedef struct brume_voxel_box {
    brume_ivec3 first, last;
} brume_voxel_box;

/* Runs along x first. `break` does not leave it. */
#define BRUME_FOR_EACH_INDEX(index, box)                                                           \
    for (brume_ivec3 index = (box).first; (index).z <= (box).last.z; (index).z++)                  \
        for ((index).y = (box).first.y; (index).y <= (box).last.y; (index).y++)                    \
            for ((index).x = (box).first.x; (index).x <= (box).last.x; (index).x++)

typedef struct brume_voxel_block {
    float *values; /* along x first; null if they all equal `uniform` */
    float uniform;
} brume_voxel_block;

/* One float a voxel, in blocks that start on multiples of 8. A zeroed grid is 0 everywhere. */
typedef struct brume_voxel_grid {
    brume_ivec3 first_block;
    brume_uvec3 block_counts;
    uint32_t *table;                       /* into `blocks`; only uniform blocks are shared */
    BRUME_ARRAY(brume_voxel_block) blocks; /* the first is all 0 */
} brume_voxel_grid;

/* The components of one channel; those that it does not have are zeroed. */
typedef struct brume_voxel_channel {
    brume_affine volume_from_voxel;
    brume_voxel_grid components[3];
} brume_voxel_channel;

/* The voxels that are not 0. */
typedef struct brume_voxel_extent {
    brume_voxel_box box;
    float max_magnitude; /* 0 if there are none */
} brume_voxel_extent;

/* Whether a grid may hold the value. The bound leaves room for sums; NaN fails it too. */
static inline bool brume_voxel_is_valid(float value, bool may_be_negative) {
    return fabsf(value) <= 1e30f && (may_be_negative || value >= 0);
}

/* Whether it has an inverse, and neither has an entry so large that floats could overflow. */
bool brume_voxel_transform_is_valid(const brume_affine *volume_from_voxel);

int32_t brume_voxel_box_longest_side(brume_voxel_box box);
/* The cells of bricks that hold the box and the ring of zeros around it. Cell c starts at voxel 4c,
 * so that a voxel falls in the same brick however the bounds change from frame to frame. */
brume_voxel_box brume_voxel_box_cells(brume_voxel_box box);
brume_uvec3 brume_voxel_box_counts(brume_voxel_box box);

/* Zeros, with room for the voxels of `box`, which is not empty. Fails if its bricks would be past
 * a limit. */
bool brume_voxel_grid_create(brume_voxel_box box, brume_voxel_grid *grid, brume_error *error);
void brume_voxel_grid_free(brume_voxel_grid *grid);

/* The place of a voxel that the grid has room for. The rest of its block's row follows it. */
float *brume_voxel_grid_edit(brume_voxel_grid *grid, brume_ivec3 voxel);
/* Sets the voxels of `box` that the grid has room for. They must not have been set before. */
void brume_voxel_grid_fill(brume_voxel_grid *grid, brume_voxel_box box, float value);

/* Copies the cube of `side` voxels that starts at `first`. If its blocks show that
 * they are all the same, it sets only values[0] and returns false. */
bool brume_voxel_grid_gather(const brume_voxel_grid *grid, brume_ivec3 first, int side,
                             float *values);
/* Trilinear. */
float brume_voxel_grid_sample(const brume_voxel_grid *grid, brume_dvec3 point_voxel);

void brume_voxel_channel_free(brume_voxel_channel *channel);
brume_voxel_extent brume_voxel_channel_extent(const brume_voxel_channel *channel);
/* The next mip: each voxel is the mean of eight and lies at their centre. */
brume_voxel_channel brume_voxel_channel_halve(const brume_voxel_channel *channel);
/* From the voxels of a grid that averages `factor` of them along each axis to the original's. */
brume_affine brume_voxel_from_coarse(int32_t factor);
