/* A lit window lies flat on its wall, so no measure of shape misses it, but the eye does at once.
 */
#pragma once

#include "transcode/aggregate/surface.h"

/* Raises the exposure of glowing faces, so that they are among the last to go. */
void brume_favor_glow(brume_surface *source);

/* The size of the source's glowing faces if the level has lost much of their area, or else 0. It is
 * in the surfaces' space. */
float brume_measure_lost_glow(const brume_surface *source, const brume_surface *level);
