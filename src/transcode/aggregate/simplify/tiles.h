/* Keeps the borders of tiles, so that neighbours meet whichever levels they show. A tile is a sheet
 * whose open border lies mostly on two or more sides of the group's box. */
#pragma once

#include "transcode/aggregate/simplify/state.h"

/* Sets the vertices' tile_sides. */
void brume_pin_tile_borders(brume_simplifier *simplifier);

/* Whether the border keeps its shape if the vertex at `end` goes to the edge's other end. */
bool brume_tile_border_allows(const brume_simplifier *simplifier, uint32_t end);
