/* The triangles of one primitive, and the vertices that they use. */
#pragma once

#include "format/mesh.h"

/* A vertex of the mesh, with one of the triangles that use it. They all have that one's slot. */
typedef struct brume_glb_corner {
    uint32_t vertex, triangle;
} brume_glb_corner;

typedef struct brume_glb_batch {
    const brume_mesh_data *mesh;
    BRUME_ARRAY(brume_glb_corner) corners;
    BRUME_ARRAY(uint32_t) indices; /* of corners, in a good order for a vertex cache */
    /* Some vertex has a normal. Those that have none are then not shared, and take their
     * triangle's. */
    bool has_normals;
} brume_glb_batch;

/* Takes as many of the first triangles as 16-bit indices allow. */
brume_glb_batch brume_glb_batch_gather(const brume_mesh_data *mesh, const uint32_t *triangles,
                                       size_t count);
void brume_glb_batch_free(brume_glb_batch *batch);
