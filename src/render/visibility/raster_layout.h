/* The rasteriser's queues. For C and GLSL.
 *
 *   spans -> clusters -> small triangles, drawn at once
 *                     -> large triangles -> clipped pieces -> blocks of tiles -> bins -> batches */
#ifndef BRUME_RASTER_LAYOUT_H
#define BRUME_RASTER_LAYOUT_H

#include "base/shared_types.h"

#define BRUME_QUEUE_SPANS 0u
#define BRUME_QUEUE_SOLID_CLUSTERS 1u
#define BRUME_QUEUE_HOLED_CLUSTERS 2u
#define BRUME_QUEUE_LARGE_TRIANGLES 3u
#define BRUME_QUEUE_PIECES 4u
#define BRUME_QUEUE_BLOCKS 5u
#define BRUME_QUEUE_BINNED 6u
#define BRUME_QUEUE_BATCHES 7u
#define BRUME_QUEUE_COUNT 8u

#define BRUME_TILE_SIDE 16u
#define BRUME_BLOCK_TILES 4u /* along a side */
#define BRUME_BATCH_SIZE 64u
#define BRUME_VIEWS_A_THREAD 32u /* in culling */
#define BRUME_PYRAMID_MAX_LEVELS 16u
#define BRUME_PYRAMID_LEVELS_A_PASS 4u

BRUME_STRUCT(brume_raster_queue) {
    brume_uvec3 groups; /* the indirect dispatch of the pass that takes its items */
    brume_uint count;   /* of those that were offered, which may pass its capacity */
    brume_uint capacity;
    brume_uint items_per_group;
};

/* One drawing of the clusters that pass one round of culling. */
BRUME_STRUCT(brume_raster_round) {
    brume_raster_queue queues[BRUME_QUEUE_COUNT];
    brume_uint bin_end;
    brume_uint triangle_count;
    brume_uint mode; /* for the host */
};
BRUME_BUFFER(brume_raster_round, brume_raster_round, 4);

/* Set in `view` if the triangle's material has holes. */
#define BRUME_TRIANGLE_HAS_HOLES 0x80000000u

BRUME_STRUCT(brume_large_triangle) {
    brume_vec4 corners_clip[3];
    brume_uint name, view, two_sided;
    brume_uint unused;
};
BRUME_BUFFER(brume_large_triangle, brume_large_triangle, 16);

/* A triangle that lies inside the guard band and before the near plane. */
BRUME_STRUCT(brume_raster_piece) {
    brume_ivec3 x_subpixels;
    brume_uint name;
    brume_ivec3 y_subpixels;
    brume_uint view;
    brume_vec3 nearness_plane; /* dot it with (x, y, 1), in pixels of the view */
    float least_nearness;
    float most_nearness;
    brume_uvec3 unused;
};
BRUME_BUFFER(brume_raster_piece, brume_raster_piece, 16);

/* A cell of level n holds the least nearness of 2^(n+1) pixels along each side. */
BRUME_STRUCT(brume_pyramid_shape) {
    brume_uint level_starts[BRUME_PYRAMID_MAX_LEVELS];
};

#endif
