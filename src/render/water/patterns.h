/* The two generated textures that give water its finest detail. */
#pragma once

#include "gpu/gpu.h"

/* An array of two tiles, with mips. Red and green hold slopes, as 0.5 + slope / 8, whose squared
 * length averages 1. Layer 0 is ripples. Layer 1 is foam, with a soft mask and a sharp one. */
brume_storage *brume_create_water_patterns(brume_gpu *gpu);
