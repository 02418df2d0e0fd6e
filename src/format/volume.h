/* One frame of a volume at one mip, as memory holds it and shaders read it. */
#pragma once

#include "base/affine.h"
#include "base/shared_types.h"

typedef enum brume_channel {
    BRUME_CHANNEL_DENSITY,
    BRUME_CHANNEL_TEMPERATURE,
    BRUME_CHANNEL_FLAME,
    BRUME_CHANNEL_COLOR,
    BRUME_CHANNEL_VELOCITY,
    BRUME_CHANNEL_COUNT,
} brume_channel;

/* One channel as sparse bricks. In its voxel space, sample (i, j, k) lies at the point (i, j, k).
 * The brick in cell c spans [4c, 4c + 4] and holds all 5x5x5 samples of that span, so the grid
 * starts at 0 and its outermost samples are 0. Arrays over cells run along x first, then y. */
typedef struct brume_brick_grid {
    brume_affine volume_from_voxel; /* to the file's own space */
    brume_uvec3 cell_counts;        /* all 0 if the channel is absent or empty in this frame */
    uint32_t bits;                  /* a sample: 2, 4 or 8 */
    uint32_t component_count;       /* 1 or 3 */
    uint32_t brick_count;
    float value_scale; /* multiplies the bricks' ranges, so that any values fit half floats */
    float max_value;
    /* For each cell: its brick, or BRUME_NONE if all its samples are 0. Cells may share a brick. */
    uint32_t *indices;
    /* A word for each group of 4x4x2 cells. Bit x + 4y + 16z is set if that cell has a brick. */
    uint32_t *occupancy;
    /* For each brick, for each component: a word with the minimum (low half) and the maximum as
     * half floats, then 4 * bits words in which sample x + 5y + 25z starts at that many times
     * `bits` bits. A sample q means mix(minimum, maximum, q / (2^bits - 1)) * value_scale. */
    uint32_t *bricks;
} brume_brick_grid;

/* How much of the volume lies around each point, over uniformly spread directions. Its nodes
 * span the frame's bounds, corner to corner, along x first. */
typedef struct brume_occlusion_grid {
    brume_uvec3 node_counts; /* each at least 2, or all 0 */
    /* The mean and the standard deviation of the integral of density from the node outwards, in
     * the file's units of length: the optical depth per unit of extinction. */
    brume_vec2 *optical_depths;
} brume_occlusion_grid;

typedef struct brume_volume_frame {
    brume_box bounds; /* tight, in the file's own space; empty if the frame is */
    brume_brick_grid channels[BRUME_CHANNEL_COUNT];
    /* The channel that is drawn as smoke and that `occlusion` is baked from: density, or for a
     * volume that has none, another scalar one. */
    brume_channel smoke_channel;
    brume_occlusion_grid occlusion;
} brume_volume_frame;

void brume_volume_frame_free(brume_volume_frame *frame);
