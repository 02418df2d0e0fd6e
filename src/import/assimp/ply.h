/* Assimp trusts a PLY file's counts and indices, loses its place at an element that it does not
 * know or a last line without a line feed, and tears the seams of UVs that faces hold. So it gets a
 * checked copy in the one form that it reads well. */
#pragma once

#include "import/model/import.h"

/* Replaces `file`. The copy's positions are relative to `origin`. */
bool brume_ply_rewrite(brume_import *import, brume_bytes *file, brume_dvec3 *origin,
                       brume_error *error);
