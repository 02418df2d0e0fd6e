/* The open ocean as a sum of plane waves. After Tessendorf, "Simulating Ocean Water". */
#pragma once

#include "sea/waves_layout.h"

typedef struct brume_cascade {
    double size_m;
    double turn_radians; /* of its tile, from the wind */
    float slope_variance, wavelength_m;
    /* By how much crests are drawn together on average. Adding it keeps the mean at the level. */
    float lift_m;
} brume_cascade;

typedef struct brume_spectrum {
    double height_m, wind_m_per_second, peak_wavelength_m;
    brume_cascade cascades[BRUME_WAVE_CASCADES];
    /* By cascade, then by cycles along the tile's second and first axes, from the most negative. */
    brume_wave_mode modes[BRUME_WAVE_CASCADES][BRUME_WAVE_MODES][BRUME_WAVE_MODES];
} brume_spectrum;

/* The significant height, and the wind, of a fully developed sea. */
double brume_height_from_wind(double wind_m_per_second);
double brume_wind_from_height(double height_m);

/* Both are above 0. The same two always give the same waves. */
void brume_spectrum_generate(brume_spectrum *spectrum, double height_m, double wind_m_per_second);

/* The clock of brume_wave_mode. */
uint32_t brume_wave_clock(double seconds);
