/* Reads glTF 2.0, as JSON or as GLB. */
#pragma once

#include "import/model/import.h"

/* By the extension, or else by how the file starts. */
bool brume_gltf_reads(const char *path, brume_bytes file);

/* Adds the default scene and all that it uses. `file` must last as long as the import. */
bool brume_gltf_import(brume_import *import, brume_bytes file, brume_error *error);
