/* The order of a mesh's arrays in the store. */
#pragma once

#include "format/mesh.h"

/* The inverse of brume_mesh_decode. */
void brume_mesh_write(const brume_mesh_data *mesh, brume_writer *writer);
/* For a new mesh, whose hash is still zero. */
void brume_mesh_write_hashed(const brume_mesh_data *mesh, brume_writer *writer);
