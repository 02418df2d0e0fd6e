/* Joins still parts along the open edges that they share exactly: tiles, and meshes that were split
 * by material. Simplified apart, they would crack. */
#pragma once

#include "transcode/aggregate/surface.h"

void brume_weld_borders(brume_surface *surface);
