/* A sea floor and a shore, for surveys that record the sea as a plain at a height of 0. */
#pragma once

#include "transcode/terrain/heightmap.h"

/* Changes `fine_m`, which is the map's heights, refined. The sea shelves down to `depth_m` with
 * distance from land, unless it is deeper already. False if the map has no sea. */
bool brume_carve_sea_floor(const brume_heightmap *map, float depth_m, brume_ground_field *fine_m);
