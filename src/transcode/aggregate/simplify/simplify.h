/* Collapses the cheapest edge of a surface, again and again. */
#pragma once

#include "transcode/aggregate/surface.h"

typedef struct brume_simplifier brume_simplifier;

/* The source outlives it. */
brume_simplifier *brume_simplifier_create(const brume_surface *source);
void brume_simplifier_destroy(brume_simplifier *simplifier);

/* Goes on until at most `face_count` faces are left, but always leaves one. */
void brume_simplifier_reduce(brume_simplifier *simplifier, uint32_t face_count);

/* Whether the target could only be reached by changing the border of a tile. */
bool brume_simplifier_has_moved_borders(const brume_simplifier *simplifier);

/* What is left, with its leaves and wires grown to their first coverage. The caller frees it. */
brume_surface brume_simplifier_extract(const brume_simplifier *simplifier);
