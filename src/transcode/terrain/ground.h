/* The surface that a terrain's triangles approximate, and its division into square tiles. */
#pragma once

#include "transcode/terrain/heightmap.h"

typedef struct brume_ground {
    brume_ground_field heights_m;
    int cells_a_pixel; /* along a side of a pixel of the heightmap */
    int tile_cells;    /* along a side: a power of two. The last tiles may be cut short */
    int tile_columns, tile_rows;
} brume_ground;

/* A point of the grid, or a step between two. */
typedef struct brume_grid_point {
    int column, row;
} brume_grid_point;

/* A `sea_floor_m` of 0 leaves the sea as it is. The caller frees the heights. */
brume_ground brume_ground_create(const brume_heightmap *map, float sea_floor_m,
                                 const brume_log *log);

/* Its corner towards -X and -Z. Tiles are numbered row by row. */
brume_grid_point brume_ground_tile_corner(const brume_ground *ground, size_t tile);

/* From (0, 0) at the terrain's corner towards -X and -Z to (1, 1) at the opposite one. */
brume_vec2 brume_ground_uv(const brume_ground *ground, brume_vec2 cells);
brume_vec2 brume_ground_size_m(const brume_ground *ground);
