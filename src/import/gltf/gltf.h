/* Reads glTF 2.0, as JSON or as GLB. */
#pragma once

#include "import/model/import.h"

/* Adds the default scene and all that it uses. `file` must last as long as the import. */
bool brume_gltf_import(brume_import *import, brume_bytes file, brume_error *error);
