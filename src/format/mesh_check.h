/* What a mesh's source must satisfy before it is encoded. */
#pragma once

#include "format/mesh.h"

bool brume_mesh_check_source(const brume_mesh_source *source, brume_error *error);
