/* For C and GLSL. */
#ifndef BRUME_PROBE_LAYOUT_H
#define BRUME_PROBE_LAYOUT_H

#include "base/shared_types.h"

#define BRUME_PROBE_CASCADES 3u
#define BRUME_PROBE_SIDE 8u
#define BRUME_PROBE_TEXELS 64u

/* A grid around the camera. It wraps, so a probe keeps its slot while the camera moves. */
BRUME_STRUCT(brume_probe_cascade) {
    brume_vec3 corner_relative;
    float spacing_m;
    brume_uvec3 first_cell; /* of the corner, in the world */
    brume_uvec3 first_slot;
};

BRUME_STRUCT(brume_probe_grids) {
    brume_probe_cascade cascades[BRUME_PROBE_CASCADES];
    brume_uvec3 counts;
    brume_uint tick;        /* counts frames */
    brume_uint is_guessing; /* nothing is traced yet, so the sky stands in */
};

BRUME_STRUCT(brume_probe) {
    brume_uint key; /* of the cell that it was traced for; 0 if it never was */
    brume_uint tick;
    brume_uint mean; /* radiance, as RGBE */
};
BRUME_BUFFER(brume_probe, brume_probe, 4);

/* One direction of a probe's octahedral map. Colours are RGBE. */
BRUME_STRUCT(brume_probe_texel) {
    brume_uint radiance; /* without the sky, which readers can have sharper */
    float sky_share;
    brume_uint matte;  /* irradiance over pi, with the sky */
    brume_uint depths; /* their mean and mean square, in spacings, as half floats */
};
BRUME_BUFFER(brume_probe_texel, brume_probe_texel, 16);

#endif
