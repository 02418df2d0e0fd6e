/* For C and GLSL. */
#ifndef BRUME_WATER_LAYOUT_H
#define BRUME_WATER_LAYOUT_H

#include "sea/waves_layout.h"

/* Of a cascade's map. Its shortest waves span five texels, which bilinear filtering needs. */
#define BRUME_WAVE_SIDE 256u
#define BRUME_WAVE_SIDE_BITS 8

/* Where foam was born is kept for so many past moments, at fixed times. */
#define BRUME_FOAM_TICKS 48u
#define BRUME_FOAM_TICK_SECONDS 0.125

/* The last cascades have maps of the light that they focus. */
#define BRUME_CAUSTIC_MAPS 2u
#define BRUME_CAUSTIC_SIDE 384u
#define BRUME_PHOTON_SIDE (2u * BRUME_CAUSTIC_SIDE)
#define BRUME_PHOTON_UNITS 1024.0

#define BRUME_PATTERN_SIDE 256u

/* One transform of one cascade. */
BRUME_STRUCT(brume_wave_job) {
    brume_uint cascade, clock;
    brume_uint tick; /* where to keep the births of foam; BRUME_NONE for the waves themselves */
};
BRUME_BUFFER(brume_wave_job, brume_wave_job, 4);

BRUME_STRUCT(brume_wave_settings) {
    float sizes_m[BRUME_WAVE_CASCADES], lifts_m[BRUME_WAVE_CASCADES];
    float focal_lengths_m[BRUME_CAUSTIC_MAPS]; /* by which a slope of 1 moves light */
    float choppiness;
    float folding; /* from the long waves' compression to that of the whole surface */
    brume_uint newest_tick;
    float newest_age_seconds; /* negative: it lies just ahead */
};

/* A pattern that flows with no visible loop: three copies that scroll, and take turns to show. */
BRUME_STRUCT(brume_flow) {
    brume_vec2 origins_tiles[3];
    brume_vec3 weights;
    float tiles_per_m;
};

/* What is not explained is as in brume_water_desc. */
BRUME_STRUCT(brume_gpu_water) {
    float level_relative;
    float ior, roughness;
    brume_vec3 absorption, scattering, shore_absorption, shore_scattering;
    float shore_distance_m, shore_depth_m;
    brume_vec3 tint;
    float tint_depth_m;
    float opacity, opacity_depth_m, opacity_from_above;
    float specular, specular_facing, specular_power, specular_horizon, horizon_distance_m;
    float depth_scale_down, depth_scale_up;
    float reflection, reflection_depth_m, scene_reflection, refraction;
    float caustics, focal_depths_m[BRUME_CAUSTIC_MAPS];
    float foam, shore_foam, wetness;
    brume_vec3 foam_color;
    float ripple_slope; /* its deviation */
    brume_flow ripple_flow, foam_flow, drift_flow, still_flow;
    float coast_cell_m;
    brume_uint has_submerged_lamps;
    brume_uint bounces; /* light goes back and forth between the bed and the surface */
};

#endif
