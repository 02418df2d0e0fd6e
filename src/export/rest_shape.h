/* A mesh with its morph targets baked in at their default weights, so that it can be simplified. */
#pragma once

#include "format/mesh.h"

typedef struct brume_rest_shape {
    brume_mesh_data mesh; /* it may have no triangles, if the targets grow it from nothing */
    brume_writer stored;
} brume_rest_shape;

/* Null after a failure. */
brume_rest_shape *brume_rest_shape_create(const brume_mesh_data *mesh, const float *weights,
                                          brume_error *error);
void brume_rest_shape_destroy(brume_rest_shape *shape);
