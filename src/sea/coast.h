/* The coast as a map seen from above: the ground's height, and the way to the shore. */
#pragma once

#include "format/mesh.h"
#include "sea/shape.h"

typedef struct brume_ground_piece {
    const brume_mesh_data *mesh;
    brume_affine world_from_mesh;
} brume_ground_piece;

typedef struct brume_coast_desc {
    const brume_ground_piece *pieces;
    size_t piece_count;
    double level_m;
    double shallows_m; /* the depth from which the ground matters to waves */
    double surf_m;     /* how far from the shore they feel it */
    brume_box bounds;  /* only x and z count; if it is empty, they are those of the shallows */
} brume_coast_desc;

enum {
    BRUME_COAST_MAX_SIDE = 1024
};

/* Zeroed, there is no coast. */
typedef struct brume_coast {
    double corner_x, corner_z, cell_m;
    uint32_t width, height;
    /* Four halves a cell, along x first: the depth in metres; the distance to the shore in cells;
     * and the direction out to sea along x and z, with the length of brume_shore's `openness`. */
    uint16_t *cells;
} brume_coast;

void brume_coast_build(brume_coast *coast, const brume_coast_desc *desc);
void brume_coast_free(brume_coast *coast);

/* Bilinear, as the shaders read it. */
brume_shore brume_coast_at(const brume_coast *coast, double x, double z);
