/* Runs Assimp on files that the import reads for it, so that the result depends on each one. */
#pragma once

#include "import/model/import.h"

#include <assimp/scene.h>

/* Null after a failure. Release the scene with aiReleaseImport. */
const struct aiScene *brume_assimp_parse(brume_import *import, brume_bytes main_file,
                                         brume_error *error);

/* Assimp takes the byte order mark that Windows editors write for a part of the first word. */
brume_bytes brume_assimp_without_mark(brume_bytes bytes);
