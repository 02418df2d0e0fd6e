/* For C and GLSL. */
#ifndef BRUME_VOLUME_LAYOUT_H
#define BRUME_VOLUME_LAYOUT_H

#include "base/shared_types.h"

#define BRUME_MAX_OVERLAPPING_VOLUMES 8u
#define BRUME_MAX_VOLUMES 4096u
/* Further suns light volumes without shadows. */
#define BRUME_MAX_VOLUME_SHADOWS 8u

/* A volume's smoke, as format/volume.h lays it out. */
BRUME_STRUCT(brume_gpu_volume) {
    brume_matrix voxel_from_relative;
    brume_matrix node_from_relative; /* to the occlusion grid */
    brume_uvec3 cell_counts;
    brume_uint bits;
    brume_vec3 albedo;
    float anisotropy;
    brume_uvec3 node_counts;
    float extinction_per_m; /* for a brick's value of 1 */
    float occlusion_scale;  /* from the occlusion grid's figures to optical depth */
    float unused[3];
    brume_uint_buffer indices, occupancy, bricks;
    brume_vec2_buffer occlusion;
};
BRUME_BUFFER(brume_gpu_volume, brume_gpu_volume, 16);

BRUME_STRUCT(brume_march_settings) {
    brume_uint volume_count;
    float step_voxels;
    brume_uint skips_empty_space;
    brume_uint extra_scatterings; /* after the first, which are estimated */
};

/* The march leaves each pixel up to this many points to be lit, in as many planes of the picture. A
 * point is its planar depth, and then its volume above the share of the view that it stands for, as
 * bits 11 to 30 of its float. A share of 0 ends them. */
#define BRUME_LIT_POINTS 6u

/* A sun's view of all the volumes: x and y span the map from 0 to 1, and z runs from -1 to 1 along
 * the light. */
BRUME_STRUCT(brume_volume_shadow) {
    brume_matrix map_from_relative, relative_from_map;
};
BRUME_BUFFER(brume_volume_shadow, brume_volume_shadow, 16);

#endif
