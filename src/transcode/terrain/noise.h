/* Repeatable randomness over the ground. Each seed gives an unrelated pattern. */
#pragma once

#include "base/shared_types.h"

/* Gradient noise from about -1 to 1, which repeats after `period`, a power of two. */
float brume_tiling_noise(brume_vec2 point, uint32_t period, uint32_t seed);

typedef struct brume_noise_band {
    float longest_m, shortest_m; /* the sizes of its features */
    float gain;                  /* the strength of each octave against the one before */
    uint32_t seed;
} brume_noise_band;

/* A sum of octaves, without those that samples `spacing_m` apart cannot show. */
float brume_fractal_noise(brume_vec2 point_m, brume_noise_band band, float spacing_m);
