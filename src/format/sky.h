/* The runtime form of a sky: its picture, and that picture prefiltered for lighting.
 *
 * Every map is equirectangular, top row first, in RGBA half floats. A direction d is at
 * u = 0.5 + atan2(d.z, d.x) / 2pi and v = acos(d.y) / pi. */
#pragma once

#include "base/bytes.h"

enum {
    BRUME_SKY_SPECULAR_LEVELS = 6,
    BRUME_SKY_MAX_WIDTH = 8192, /* a larger picture is shrunk; heights are limited to half */
    BRUME_SKY_MAX_SOURCE_WIDTH = 32768
};

typedef struct brume_sky_map {
    uint32_t width, height;
    const uint16_t *texels;
} brume_sky_map;

/* A zeroed one is none. */
typedef struct brume_sky_sun {
    double direction[3]; /* towards it; unit length */
    double lux[3];
    double diameter_radians;
} brume_sky_sun;

/* Points into the bytes that it was decoded from. */
typedef struct brume_sky_data {
    float nits_per_unit; /* multiplies every texel, so that any sky fits half floats */
    float mean_nits;     /* luminance, over the sphere, with the sun */
    brume_sky_map radiance;
    brume_sky_sun sun;     /* its light is in `radiance`, but in none of the maps below */
    brume_sky_map diffuse; /* irradiance over pi, by normal */
    /* A mip chain from 512x256: level n is convolved with GGX of roughness n / 5, for N = V = R. */
    brume_sky_map specular[BRUME_SKY_SPECULAR_LEVELS];
} brume_sky_data;

/* `rgb` is in nits. Negative and non-finite values are cleaned; `cleaned_count` says how many
 * were not finite. */
bool brume_sky_encode(const float *rgb, uint32_t width, uint32_t height, brume_writer *writer,
                      size_t *cleaned_count, brume_error *error);

bool brume_sky_decode(brume_reader *reader, brume_sky_data *sky, brume_error *error);
