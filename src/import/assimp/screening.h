/* Assimp hangs, crashes or makes up geometry when a PLY or STL file ends early, and misreads a few
 * sound files. These checks come first. */
#pragma once

#include "import/model/import.h"

/* May replace `file` with a copy that means the same, with positions relative to `origin`. */
bool brume_assimp_screen(brume_import *import, brume_bytes *file, brume_dvec3 *origin,
                         brume_error *error);
