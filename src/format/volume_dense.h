/* A volume's frames from dense grids in memory, built in process. */
#pragma once

#include "base/bytes.h"
#include "format/bvol_writer.h"

typedef struct brume_dense_grid {
    /* Along x first, then y; colour and velocity have three floats a voxel. Null if absent. Values
     * that are not finite count as 0, as do negative ones in every channel but velocity. */
    const float *values;
    brume_uvec3 voxel_counts;
    uint32_t bits;                  /* 2, 4 or 8; 0 means the channel's default */
    brume_affine volume_from_voxel; /* voxel (i, j, k) is centred on the point (i, j, k) */
} brume_dense_grid;

/* Needs at least one of density, temperature and flame. Release the frame with
 * brume_volume_frame_free; a failure leaves it zeroed. brume_brick_grid_measure gives what a packed
 * volume's description would. */
bool brume_volume_frame_from_dense(const brume_dense_grid grids[BRUME_CHANNEL_COUNT],
                                   brume_volume_frame *frame, brume_error *error);

/* Adds one frame to a .bvol. */
bool brume_dense_frame_pack(const brume_dense_grid grids[BRUME_CHANNEL_COUNT],
                            brume_bvol_writer *writer, brume_error *error);

typedef struct brume_dense_animation {
    const brume_dense_grid *grids;                  /* one for each channel, as above */
    uint32_t frame_count;                           /* at least 1 */
    void (*fill_frame)(void *user, uint32_t frame); /* rewrites the grids' values */
    void *user;
} brume_dense_animation;

/* Appends a .bvol. */
bool brume_dense_animation_pack(const brume_dense_animation *animation, brume_writer *bytes,
                                brume_error *error);
