/* The scene's triangles as seen from above. */
#pragma once

#include "sea/coast.h"

/* Of the triangles that reach into the shallows. */
brume_box brume_shallows_bounds(const brume_coast_desc *desc);

/* The depth at the middle of each of the coast's cells, negative on land. The caller frees it. */
float *brume_sound_depths(const brume_coast *coast, const brume_coast_desc *desc);
