/* Encodes an import's meshes. */
#pragma once

#include "import/model/import.h"

/* Also matches each node's skin to the joints that its mesh turns out to use. */
bool brume_import_encode_meshes(brume_import *import, brume_error *error);
