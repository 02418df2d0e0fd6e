/* For C and GLSL. */
#ifndef BRUME_BLUR_LAYOUT_H
#define BRUME_BLUR_LAYOUT_H

#include "base/shared_types.h"

#define BRUME_LENS_TILE_CELLS 8
#define BRUME_LENS_REACH_TILES 2 /* no disc has a greater radius */

BRUME_STRUCT(brume_lens_settings) {
    brume_uvec2 cell_counts, tile_counts;
    brume_uint cell_px;  /* wide discs are drawn on cells of this side */
    float far_radius_px; /* of the disc that a point at infinity becomes */
    float focus_m;
};

BRUME_STRUCT(brume_streak_settings) {
    brume_uvec2 tile_counts;
    brume_uint tile_px;   /* a multiple of 8; no streak reaches further from its middle */
    float shutter_frames; /* the share of a frame's motion that is blurred */
    brume_uint is_antialiased, has_radii;
};

#endif
