/* For C and GLSL. */
#ifndef BRUME_TRANSPARENCY_LAYOUT_H
#define BRUME_TRANSPARENCY_LAYOUT_H

#include "base/shared_types.h"

/* The first six powers of warped depth, averaged over a pixel's absorbance. */
BRUME_STRUCT(brume_layer_moments) {
    float powers[6];
    brume_uvec2 base_color; /* averaged likewise, as half floats */
};
BRUME_BUFFER(brume_layer_moments, brume_layer_moments, 16);

#endif
