/* The values of the option table that shape a frame. options.c has each one's range and help. */
#pragma once

#include "base/debug_views.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum brume_gi {
    BRUME_GI_NONE, /* the lights alone; the sky shows but lights nothing */
    BRUME_GI_SKY,  /* the lights and the unoccluded sky */
    BRUME_GI_DFAO, /* the lights, and the sky occluded by distance fields */
    BRUME_GI_ORCA, /* paths from a few pixels, and a cache for the rest */
    BRUME_GI_PATH, /* a path from every pixel */
} brume_gi;

typedef enum brume_tone_map {
    BRUME_TONE_MAP_AGX,
    BRUME_TONE_MAP_NEUTRAL,
    BRUME_TONE_MAP_NONE,
} brume_tone_map;

typedef struct brume_frame_settings {
    uint32_t width, height;
    uint32_t seed;
    uint32_t gi;      /* brume_gi */
    uint32_t bounces; /* scatterings after the first */
    bool reference;
    uint32_t view;    /* BRUME_VIEW_*, of base/debug_views.h */
    bool transparent; /* the sky lights the scene, but the camera does not see it */
    bool auto_exposure;
    float exposure_ev100;     /* when fixed: luminance 1.2 * 2^ev100 maps to 1 */
    float exposure_stops;     /* added to either kind; positive is brighter */
    float adaptation_seconds; /* automatic exposure's time constant; 0 follows at once */
    uint32_t tone_map;        /* brume_tone_map */
    bool temporal_antialiasing;
    float render_scale;
    uint32_t texture_taps;       /* most anisotropic taps, 1 to 16 */
    float volume_step_voxels;    /* step length of the march */
    uint32_t volume_shadow_size; /* most texels along a side of a map of volumes */
    float volume_half_rate_below, volume_quarter_rate_below; /* transmittances */
    float volume_unpacking;                                  /* the most voxels a pixel */
    float light_cutoff; /* the share of display white at which a lamp's range ends */
    float faint_light;
    uint32_t traced_lights; /* how many lights shadow surfaces by rays instead of maps */
    bool shadow_ray_per_light;
    uint32_t shadow_atlas_size; /* rounded down to a power of two */
    float shadow_distance_m;    /* that the sun's three near cascades cover */
    uint32_t fog_tile_size, fog_slices, fog_samples;
    uint32_t full_rate_layers;
    float gi_paths_per_pixel, gi_target_ms, gi_clamp, gi_history_weight, gi_skipped_rays;
    uint32_t gi_rays;
    uint32_t gi_voxel_growth; /* log2 of the factor, less one */
    bool gi_scores, gi_variance_scores, gi_length_key, gi_miss_paths, gi_probe_tails, denoise;
    uint32_t probe_grid_size, probe_rays;
    float probe_spacing_m;
    float dfao_distance_m, dfao_contrast, dfao_minimum, dfao_tint[3], dfao_ground[3];
    uint32_t dfao_cell_size, dfao_clipmap_size;
    bool dfao_specular_cones, dfao_global_field;
    bool traced_water;
    uint32_t full_rate_rows;
    float bloom, shutter_seconds;
    bool light_clusters, shadow_caching;
    bool occlusion_culling, overlap_passes;
    bool empty_space_skipping, nanovdb;
    bool ray_queries, ray_pipeline;
    bool serialize_passes; /* a barrier after every pass, and poisoned transients */
} brume_frame_settings;

static inline bool brume_uses_fields(const brume_frame_settings *settings) {
    return (settings->gi == BRUME_GI_DFAO && !settings->reference) ||
           (settings->view >= BRUME_VIEW_OCCLUSION && settings->view <= BRUME_VIEW_GLOBAL_FIELD);
}

static inline bool brume_traces_paths(const brume_frame_settings *settings) {
    return settings->gi == BRUME_GI_ORCA || settings->gi == BRUME_GI_PATH;
}
