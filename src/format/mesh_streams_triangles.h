/* The streams of a mesh's `triangles`, `cluster_vertices` and `cluster_triangles`. */
#pragma once

#include "format/mesh_streams.h"

void brume_mesh_streams_add_triangles(brume_mesh_streams *streams, const brume_mesh_data *mesh);

/* For a mesh that has its counts and clusters. The caller frees the three arrays even after a
 * failure. After a success every index in them is in range. */
bool brume_mesh_streams_take_triangles(brume_mesh_readers *readers, uint32_t corner_bytes,
                                       brume_mesh_data *mesh);
