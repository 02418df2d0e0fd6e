/* A stored mesh's packed attributes, as numbers again. */
#pragma once

#include "format/mesh.h"

/* Of unit length, or zero if the vertex has none. */
brume_vec3 brume_export_normal(const brume_mesh_data *mesh, uint32_t vertex);
/* The same, with glTF's w. */
brume_vec4 brume_export_tangent(const brume_mesh_data *mesh, uint32_t vertex);
brume_vec2 brume_export_uv(const brume_mesh_data *mesh, uint32_t vertex, uint32_t set);
brume_vec4 brume_export_color(const brume_mesh_data *mesh, uint32_t vertex);

/* Of unit length, or zero if the triangle has no area. */
brume_dvec3 brume_export_face_normal(const brume_mesh_data *mesh, uint32_t triangle);
