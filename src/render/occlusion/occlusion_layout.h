/* Distance-field occlusion. For C and GLSL. */
#ifndef BRUME_OCCLUSION_LAYOUT_H
#define BRUME_OCCLUSION_LAYOUT_H

#include "format/field_layout.h"
#include "render/shared/frame_layout.h"

/* The bricks of all fields lie in one image, in layers of this many along x and y. */
#define BRUME_ATLAS_SIDE_BRICKS 64u

/* Lengths are in its voxels, from its first sample. */
BRUME_STRUCT(brume_gpu_field) {
    brume_uint_buffer table; /* a height field's holds floats */
    brume_uint first_brick;  /* BRUME_NONE for a height field */
    float opacity;
    brume_uvec3 counts;    /* of blocks, or of heights along x and z */
    brume_vec3 low, high;  /* the bounds of what is solid */
    brume_vec3 last_cells; /* just inside the blocks' far corner */
};
BRUME_BUFFER(brume_gpu_field, brume_gpu_field, 8);

BRUME_STRUCT(brume_gpu_occluder) {
    brume_gpu_position center; /* of its box in the world */
    brume_vec3 half_size_m;    /* negative if the slot is free */
    brume_uint field;          /* BRUME_NONE for a capsule */
    /* From offsets to `center`. A capsule's voxels start at one of its ends. */
    brume_matrix voxels_from_world;
    brume_vec3 axis_voxels; /* to a capsule's other end */
    float voxel_m;
};
BRUME_BUFFER(brume_gpu_occluder, brume_gpu_occluder, 16);

#define BRUME_CAPSULE_RADIUS_VOXELS 4.0

#define BRUME_CLIPMAPS 4u
#define BRUME_PAGE_SIDE 8u
/* The global field's distances end at so many voxels of their clipmap. */
#define BRUME_BAND_VOXELS 8.0

/* Each clipmap has voxels twice as wide as the last, and wraps around on all axes. They lie one
 * behind the other in one image, each followed by its first slice again. */
BRUME_STRUCT(brume_clipmaps) {
    brume_vec3 eye_voxels; /* of the first, modulo the width of the last */
    float voxel_m;         /* of the first */
    brume_uint side;       /* in voxels */
    float radius_m;        /* around the eye that the first is sure to hold; 0 if there are none */
    float max_distance_m;  /* of occlusion */
};

/* A cube of voxels that is to be computed again. */
BRUME_STRUCT(brume_page) {
    brume_gpu_position center;
    brume_uint place; /* in its clipmap, in pages: a byte for each axis, then the clipmap */
};
BRUME_BUFFER(brume_page, brume_page, 4);

/* In relative space. */
BRUME_STRUCT(brume_region) {
    brume_vec3 center, half_size_m;
};

/* The history is told of so many places where occluders have changed. */
#define BRUME_MOST_CHANGES 32u

/* An occluder that may shade something in view. */
BRUME_STRUCT(brume_candidate) {
    brume_uint bins; /* the first and the last, with a byte for each axis */
    brume_uint occluder;
    brume_vec2 depths_m;
};
BRUME_BUFFER(brume_candidate, brume_candidate, 16);

/* A bin's list starts with its length. */
#define BRUME_BIN_WORDS 4096u

/* Cones start from one pixel of each cell. A bin is a square of cells. */
BRUME_STRUCT(brume_occlusion_cells) {
    brume_uvec2 counts, bin_counts;
    brume_uint side_px, bin_side;
};

/* As the options of those names. */
BRUME_STRUCT(brume_occlusion_look) {
    float contrast, minimum;
    brume_vec3 tint, ground;
    brume_uint specular_cones;
};

#endif
