/* The runtime form of a mesh's distance field, or of a terrain's height field. */
#pragma once

#include "base/affine.h"
#include "base/hash.h"
#include "format/field_layout.h"

/* Points into the bytes that it was decoded from. Lengths are in the field's own space. */
typedef struct brume_field_data {
    brume_box bounds;  /* of the surface */
    brume_vec3 corner; /* where the first sample is */
    float voxel;       /* the distance between the finest samples */
    /* The share of light that it stops: 1, or less for the soft field of foliage or a fence. */
    float opacity;

    /* A distance field's. The blocks hold `bounds`, with a margin. */
    uint32_t block_counts[3], table_count, brick_count;
    const uint32_t *table;
    /* 512 halves a brick, x first and z last: distances in finest voxels, negative inside. */
    const uint16_t *bricks;

    /* A height field's, which has no bricks: y at each sample, x first. All below it is solid. */
    uint32_t height_counts[2]; /* along x and z; 2 or more */
    const float *heights;
} brume_field_data;
