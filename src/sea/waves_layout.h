/* The sea's waves at one moment, as seen from some origin. For C and GLSL. */
#ifndef BRUME_WAVES_LAYOUT_H
#define BRUME_WAVES_LAYOUT_H

#include "base/shared_types.h"

/* A cascade is a square tile of ocean that holds one band of wavelengths. Its modes have up to
 * BRUME_WAVE_CYCLES cycles along each side. */
#define BRUME_WAVE_CASCADES 4u
#define BRUME_WAVE_CYCLES 48
#define BRUME_WAVE_MODES (2 * BRUME_WAVE_CYCLES + 1)

/* The sea is the sum of layers. The first two are both the first cascade, at different angles, so
 * that the sum never repeats. The first three shape the surface, and the rest only tilt it. */
#define BRUME_WAVE_LAYERS 5u
#define BRUME_SHAPING_LAYERS 3u

/* It adds the real part of amplitude * exp(i (k . x - phase)). The phase goes round `turns` times
 * while a 32-bit clock goes round once, so it is exact at any time. */
BRUME_STRUCT(brume_wave_mode) {
    brume_vec2 amplitude_m;
    brume_uint turns;
};
BRUME_BUFFER(brume_wave_mode, brume_wave_mode, 4);

BRUME_STRUCT(brume_wave_layer) {
    brume_vec2 axis;         /* the tile's first, along the world's x and z */
    brume_vec2 origin_tiles; /* where the origin lies in the tile */
    float tiles_per_m;
    float slope_variance; /* of both axes together */
    float wavelength_m;   /* of the waves that most of that comes from */
};

BRUME_STRUCT(brume_waves) {
    brume_wave_layer layers[BRUME_WAVE_LAYERS];
    brume_vec4 gust_phases; /* at the origin */
    float gust_radians_per_m;
    float height_m; /* significant; 0 for a flat sea */
    float reach_m;  /* that the surface stays within, above and below its level */
    float surf_height_m, surf_seconds;
    float surf_phase;          /* in periods */
    brume_vec2 origin_coast_m; /* from the coast map's corner */
    brume_vec2 coast_size_m;   /* 0 if there is no coast */
};

#endif
