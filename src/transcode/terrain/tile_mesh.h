/* A tile's triangles as a mesh in the terrain's space, with UVs that span the whole terrain. */
#pragma once

#include "transcode/terrain/triangulation.h"

/* Every tile has both parts, though one may have no triangles. */
enum {
    BRUME_TILE_LAND,
    BRUME_TILE_SAND, /* the beach and the sea floor */
    BRUME_TILE_PART_COUNT
};

/* Appends the form of format/mesh.h. */
bool brume_tile_mesh_encode(const brume_triangulation *triangulation, size_t tile,
                            float tolerance_m, brume_writer *writer, brume_error *error);
