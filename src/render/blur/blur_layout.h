/* For C and GLSL. */
#ifndef BRUME_BLUR_LAYOUT_H
#define BRUME_BLUR_LAYOUT_H

#include "base/shared_types.h"

/* The variants of the passes. */
#define BRUME_BLUR_OF_LENS 0u
#define BRUME_BLUR_OF_MOTION 1u

BRUME_STRUCT(brume_blur_settings) {
    brume_uvec2 tile_counts;
    brume_uint tile_px;  /* a multiple of 8; no point spreads further */
    float far_radius_px; /* of the disc that a point at infinity becomes */
    float focus_m;
    float shutter_frames; /* the share of a frame's motion that is blurred */
};

#endif
