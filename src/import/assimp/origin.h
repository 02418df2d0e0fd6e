/* Assimp holds positions as floats, which at a survey's map coordinates are half a metre apart. So
 * a model that is far away for its size is moved to the origin first, and its root moves it back.
 */
#pragma once

#include "import/model/import.h"

/* What to subtract from positions within `bounds`: zero unless they are far away. */
brume_dvec3 brume_assimp_choose_origin(brume_box bounds);

/* For a text whose positions are lines of `keyword`, x, y and z. Gives the origin, and unless that
 * is zero replaces `file` with a copy from which it is subtracted. */
brume_dvec3 brume_assimp_center_text(brume_import *import, const char *keyword, brume_bytes *file);
