/* For C and GLSL. A "volume" here is one medium of the snapshot. */
#ifndef BRUME_VOLUME_LAYOUT_H
#define BRUME_VOLUME_LAYOUT_H

#include "base/shared_types.h"

#define BRUME_MAX_VOLUMES 4096u
#define BRUME_GLOW_INTERVALS 63u

/* A channel, as format/volume.h lays it out. */
BRUME_STRUCT(brume_gpu_grid) {
    brume_matrix voxel_from_relative;
    brume_uvec3 cell_counts; /* 0 if it is absent */
    brume_uint bits;
    brume_uint_buffer indices, bricks, occupancy;
    float value_scale;
    float margin_voxels; /* how far advection may carry it */
};

/* One frame's coarse grid of the optical depth around each point. */
BRUME_STRUCT(brume_gpu_surroundings) {
    brume_matrix node_from_relative;
    brume_uvec3 node_counts;
    float scale; /* from its figures to optical depth; 0 if it is absent */
    brume_vec2_buffer nodes;
    brume_vec2 unused;
};

BRUME_STRUCT(brume_gpu_volume) {
    brume_gpu_grid grid;
    float extinction_per_m; /* for a brick's value of 1 */
    float travel_m, voxel_m;
    brume_uint first_glow;      /* among the frame's steps of glow, or BRUME_NONE */
    brume_vec2 glow_from_value; /* a scale and an offset from a brick's value to those steps */
    float glow_scale;
    float multiple_scattering;
    brume_vec3 albedo;
    float peak_value;                       /* of its bricks */
    brume_vec3 lobes;                       /* two anisotropies, and the share of the second */
    float first_layer;                      /* in the image of unpacked values */
    brume_gpu_surroundings surroundings[2]; /* two frames that are unpacked as one add theirs */
    brume_gpu_grid color, velocity;
    brume_matrix voxels_from_velocity; /* of `grid`, a second, from the values of bricks */
    float advection_seconds, blur_seconds;
    brume_vec2 unused;
};
BRUME_BUFFER(brume_gpu_volume, brume_gpu_volume, 16);

/* A box of the image of unpacked values, and the one or two volumes that are summed into it. Its
 * cells have 4x4x4 texels, and its blocks as many cells. */
BRUME_STRUCT(brume_unpacking) {
    brume_matrix relative_from_voxel;
    brume_uvec3 cell_counts; /* one more than its grid's, for the samples on the far faces */
    brume_uint first_block;  /* among those of all the boxes */
    brume_uvec2 sources;
    brume_vec2 weights;
    brume_uint first_layer;
    brume_uvec3 unused;
};
BRUME_BUFFER(brume_unpacking, brume_unpacking, 16);

/* A list of these, by rising `nearest`, holds the volumes that a view's rays may meet. */
BRUME_STRUCT(brume_volume_entry) {
    brume_vec3 center_relative;
    float radius_m;
    float nearest; /* no ray meets it at a lesser depth */
    brume_uint volume;
};
BRUME_BUFFER(brume_volume_entry, brume_volume_entry, 8);

BRUME_STRUCT(brume_march_settings) {
    brume_uint volume_count, entry_count;
    float step_voxels;
    brume_uint skips_empty_space;
    brume_uint scatters_again;
    brume_uint fastest_volume; /* by `travel_m` */
    /* The first strata that are lit once for 2x2 pixels, and for 4x4. */
    brume_uint first_half_rate, first_quarter_rate;
    brume_vec3 per_unpacked_size; /* of the image, in texels */
};

/* The smoke before a pixel is cut by optical depth into strata, of which the last is endless.
 * Stratum k starts at k * (FIRST + k * GROWTH). */
#define BRUME_STRATA 16u
#define BRUME_STRATUM_FIRST 0.06f
#define BRUME_STRATUM_GROWTH 0.0125f

#endif
