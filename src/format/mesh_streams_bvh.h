/* The streams of a mesh's `bvh_nodes` and `bvh_leaves`. */
#pragma once

#include "format/mesh_streams.h"

void brume_mesh_streams_add_bvh(brume_mesh_streams *streams, const brume_mesh_data *mesh);

/* For a mesh that has its counts, positions and triangles. The caller frees the two arrays even
 * after a failure. */
bool brume_mesh_streams_take_bvh(brume_mesh_readers *readers, brume_mesh_data *mesh);
