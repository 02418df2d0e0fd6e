/* A group's aggregate: a table of levels of detail, and for each a mesh in the group's space.
 *
 * A level's mesh has a part for each of the descriptor's slots, so a triangle names its material
 * and its source part. Slots with compatible states share clusters. If the descriptor has more than
 * one bone, the mesh is skinned to them. */
#pragma once

#include "format/descriptor.h"

enum {
    BRUME_AGGREGATE_MAX_LEVELS = 24,
    BRUME_SMALL_TEXTURE_SIDE = 128
};

/* How a level's materials are drawn. Later levels never have an earlier look. */
typedef enum brume_look {
    BRUME_LOOK_FULL,
    BRUME_LOOK_SMALL_TEXTURES,
    BRUME_LOOK_SOLID, /* the base colour's texture is in the vertices' colours */
    BRUME_LOOK_COUNT,
} brume_look;

/* Holes and glowing windows have no solid colour, so their slots keep small textures. */
static inline brume_look brume_look_of_slot(brume_look look, uint32_t state) {
    const uint32_t patchy = BRUME_STATE_MASKED | BRUME_STATE_SEE_THROUGH | BRUME_STATE_EMITS;
    return look == BRUME_LOOK_SOLID && state & patchy ? BRUME_LOOK_SMALL_TEXTURES : look;
}

/* Errors are distances between the level and the source's visible surface, measured both ways, in
 * the group's units. From level to level they never fall, and the triangles always do. */
typedef struct brume_level {
    uint64_t bytes; /* of its mesh, stored or on the device */
    uint32_t triangle_count;
    uint32_t batch_count;
    uint32_t look;          /* a brume_look */
    uint32_t moves_borders; /* so that it may no longer meet neighbouring tiles */
    float error;            /* 99% of the surface is within it */
    float mean_error;
} brume_level;

typedef struct brume_aggregate_table {
    uint32_t source_triangle_count, hidden_triangle_count;
    float area; /* of the visible surface */
    uint32_t level_count;
    brume_level levels[BRUME_AGGREGATE_MAX_LEVELS]; /* the finest first; the rest are zero */
} brume_aggregate_table;

/* What the transcoder "aggregate" is asked for, besides a descriptor. */
typedef struct brume_aggregate_settings {
    bool keeps_hidden; /* for a camera that may go inside */
    /* If not 0, the only level: it has at most so many, and the full look. */
    uint32_t triangle_count;
} brume_aggregate_settings;

/* The transcoder's result is a row of arrays of bytes: the table, then each level's mesh. */
bool brume_aggregate_table_decode(brume_bytes bytes, brume_aggregate_table *table,
                                  brume_error *error);
/* Also checks the mesh against its row of the table and its descriptor. */
bool brume_level_decode(brume_bytes bytes, const brume_level *level,
                        const brume_descriptor *descriptor, brume_mesh_data *mesh,
                        brume_error *error);
