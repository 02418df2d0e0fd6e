/* One frame of a volume at one mip, as memory holds it and shaders read it. */
#pragma once

#include "base/affine.h"
#include "base/shared_types.h"

#include <stddef.h>

/* Limits of one brick grid. With them, a word of `bricks` has a 32-bit index. */
#define BRUME_MAX_CELLS_ALONG_AXIS (1u << 16)
#define BRUME_MAX_CELLS (1u << 27)
#define BRUME_MAX_BRICKS (1u << 24)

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

/* All 0 for an empty grid. The typical figures are medians by mass that a few extreme voxels do not
 * move; a vector counts as its largest component. */
typedef struct brume_volume_statistics {
    float min_value, max_value; /* they include 0 */
    float typical_value;
    /* The integral of the values along a line right through the volume, in the file's units of
     * length. An extinction of d / typical_optical_depth makes such a line's optical depth d. */
    float typical_optical_depth;
} brume_volume_statistics;

void brume_volume_frame_free(brume_volume_frame *frame);
void brume_brick_grid_free(brume_brick_grid *grid);

/* "density", "temperature", "flame", "color" or "velocity". */
const char *brume_channel_name(brume_channel channel);
uint32_t brume_channel_component_count(brume_channel channel);
uint32_t brume_channel_default_bits(brume_channel channel);

/* The lengths of `indices`, `occupancy` and one brick, in words. */
size_t brume_brick_grid_cell_count(const brume_brick_grid *grid);
size_t brume_brick_grid_group_count(const brume_brick_grid *grid);
size_t brume_brick_grid_brick_words(const brume_brick_grid *grid);
uint64_t brume_brick_grid_memory_bytes(const brume_brick_grid *grid);

/* Trilinear, at a point in the grid's voxel space; 0 outside the grid. */
float brume_brick_grid_sample(const brume_brick_grid *grid, brume_dvec3 point_voxel,
                              uint32_t component);
brume_volume_statistics brume_brick_grid_measure(const brume_brick_grid *grid);
