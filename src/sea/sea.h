/* A sea: its settings, its ocean and its coast. Its surface is a function of place and time. */
#pragma once

#include "sea/coast.h"
#include "sea/spectrum.h"

#include <brume/water.h>

typedef struct brume_sea {
    brume_water_desc settings; /* as brume_water_complete leaves them */
    brume_spectrum *spectrum;  /* null if it is flat */
    brume_coast coast;
    uint64_t spectrum_serial, coast_serial; /* each changes with its data, and is never 0 */
} brume_sea;

static inline double brume_surf_height_m(const brume_water_desc *settings) {
    return settings->wave_height_m * settings->shore_waves;
}

/* With the origin at that place of the world. */
brume_waves brume_waves_around(const brume_sea *sea, double x, double z, double seconds);

/* What queries of one moment share. Zeroed, it is ready. */
typedef struct brume_sea_moment {
    uint64_t spectrum_serial;
    double seconds;
    /* The modes with their phases applied, for the cascades that shape the surface. */
    brume_vec2 amplitudes_m[BRUME_SHAPING_LAYERS - 1][BRUME_WAVE_MODES][BRUME_WAVE_MODES];
    brume_vec4 weights[BRUME_WAVE_MODES][BRUME_WAVE_MODES]; /* the same for every sea */
} brume_sea_moment;

typedef struct brume_sea_query {
    double x, z, seconds;
    double radius_m; /* that the surface is averaged over */
} brume_sea_query;

typedef struct brume_sea_point {
    double rise_m; /* above the level */
    brume_dvec3 normal;
} brume_sea_point;

brume_sea_point brume_sea_at(const brume_sea *sea, brume_sea_moment *moment, brume_sea_query query);
