/* The runtime form of a mesh's distance field, or of a terrain's height field. */
#pragma once

#include "base/affine.h"
#include "base/hash.h"
#include "base/shared_types.h"
#include "format/field_layout.h"

enum {
    BRUME_FIELD_BRICK_SAMPLES =
        BRUME_FIELD_BRICK_SIDE * BRUME_FIELD_BRICK_SIDE * BRUME_FIELD_BRICK_SIDE,
    BRUME_FIELD_BLOCK_VOXELS = BRUME_FIELD_BLOCK_CELLS * BRUME_FIELD_CELL_VOXELS,
    BRUME_FIELD_PAGE_ENTRIES =
        BRUME_FIELD_BLOCK_CELLS * BRUME_FIELD_BLOCK_CELLS * BRUME_FIELD_BLOCK_CELLS,
    BRUME_FIELD_LEVEL_MASK = (1 << BRUME_FIELD_LEVEL_BITS) - 1,

    BRUME_FIELD_MAX_BLOCKS_A_SIDE = 1 << 10,
    BRUME_FIELD_MAX_BLOCKS = 1 << 19,
    BRUME_FIELD_MAX_BRICKS = 1 << 15,
    BRUME_FIELD_MAX_HEIGHTS_A_SIDE = (1 << 10) + 1,
    BRUME_MAX_FIELDS_A_SOURCE = 2 /* of its solid parts, and of its soft ones */
};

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

/* The stored form holds all the fields of one source, which may be none. */
void brume_fields_encode(const brume_field_data *fields, uint32_t count, brume_writer *writer);
/* Checks the limits, that every number is finite, and that every entry of a table is in range. */
bool brume_fields_decode(brume_bytes bytes, brume_field_data fields[BRUME_MAX_FIELDS_A_SOURCE],
                         uint32_t *count, brume_error *error);

/* Negative inside. Beyond the samples it is an estimate, and so is a height field's. */
double brume_field_distance(const brume_field_data *field, brume_dvec3 point);
