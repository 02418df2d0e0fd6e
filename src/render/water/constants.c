#include "render/water/constants.h"

#include "render/water/ocean.h"

static brume_vec3 narrow(const double values[3]) {
    return (brume_vec3){{(float)values[0], (float)values[1], (float)values[2]}};
}

/* Each copy scrolls its own way downwind, and never has to be set back. */
static brume_flow describe_flow(const brume_frame *frame, double tile_m, double m_per_second,
                                double turns_per_second) {
    static const double ways[3][2] = {{1, 1}, {0.5, 1}, {1, 0.5}};
    const double seconds = frame->snapshot->time_seconds, run_m = seconds * m_per_second;
    const double radians =
        -(frame->snapshot->sea->settings.wind_direction + 45) * BRUME_RADIANS_PER_DEGREE;
    brume_flow flow = {.tiles_per_m = (float)(1 / tile_m)};
    for (int copy = 0; copy < 3; copy++) {
        const double *way = ways[copy];
        const double x = frame->eye.x - run_m * (way[0] * cos(radians) - way[1] * sin(radians));
        const double z = frame->eye.z - run_m * (way[0] * sin(radians) + way[1] * cos(radians));
        flow.origins_tiles[copy] = (brume_vec2){
            {(float)fmod(x / tile_m + 0.31 * copy, 1), (float)fmod(z / tile_m + 0.57 * copy, 1)}};
        flow.weights.raw[copy] =
            (float)(1 + cos(2 * BRUME_PI * (seconds * turns_per_second + copy / 3.0))) / 3;
    }
    return flow;
}

static void describe_detail(const brume_frame *frame, brume_gpu_water *water) {
    const brume_sea *sea = frame->snapshot->sea;
    const brume_spectrum *spectrum = sea->spectrum;
    const double ripple_tile_m = fmin(spectrum->cascades[BRUME_WAVE_CASCADES - 1].size_m / 3.3, 3);
    const double foam_tile_m = 1.5 + 3.2 * sqrt(spectrum->height_m);
    water->ripple_flow = describe_flow(frame, ripple_tile_m, 0.17, 0.6);
    water->foam_flow = describe_flow(frame, foam_tile_m, 0.06, 0.13);
    water->drift_flow = describe_flow(frame, 7.7 * foam_tile_m, 0.1, 0);
    water->still_flow = describe_flow(frame, 0.4 * foam_tile_m, 0, 0);
    water->ripple_slope =
        (float)(sea->settings.ripples * fmin(0.011 * spectrum->wind_m_per_second, 0.12));
    water->foam = (float)sea->settings.foam;
    water->shore_foam = (float)sea->settings.shore_foam;
    water->caustics = (float)sea->settings.caustics;
    for (uint32_t map = 0; map < BRUME_CAUSTIC_MAPS; map++)
        water->focal_depths_m[map] =
            brume_focal_length_m(spectrum, map) / fmaxf(1 - 1 / water->ior, 1e-6F);
}

#define NUMBER(name) .name = (float)settings->name
#define COLOR(name) .name = narrow(settings->name)

static bool has_submerged_lamps(const brume_snapshot *snapshot) {
    for (uint32_t i = 0; i < snapshot->light_count; i++)
        if (snapshot->lights[i].kind != BRUME_SNAPSHOT_SUN &&
            snapshot->lights[i].position.y < snapshot->sea->settings.level_m)
            return true;
    return false;
}

brume_gpu_water brume_describe_water(const brume_frame *frame) {
    const brume_sea *sea = frame->snapshot->sea;
    const brume_water_desc *settings = &sea->settings;
    brume_gpu_water water = {
        .level_relative = (float)(settings->level_m - frame->eye.y),
        .has_submerged_lamps = has_submerged_lamps(frame->snapshot),
        .coast_cell_m = (float)sea->coast.cell_m,
        .bounces = frame->settings->gi != BRUME_GI_NONE && frame->settings->bounces > 0,
        NUMBER(ior),
        NUMBER(roughness),
        COLOR(absorption),
        COLOR(scattering),
        COLOR(shore_absorption),
        COLOR(shore_scattering),
        NUMBER(shore_distance_m),
        NUMBER(shore_depth_m),
        COLOR(tint),
        NUMBER(tint_depth_m),
        NUMBER(opacity),
        NUMBER(opacity_depth_m),
        NUMBER(opacity_from_above),
        NUMBER(specular),
        NUMBER(specular_facing),
        NUMBER(specular_power),
        NUMBER(specular_horizon),
        NUMBER(horizon_distance_m),
        NUMBER(depth_scale_down),
        NUMBER(depth_scale_up),
        NUMBER(reflection),
        NUMBER(reflection_depth_m),
        NUMBER(scene_reflection),
        NUMBER(refraction),
        NUMBER(wetness),
        COLOR(foam_color),
    };
    if (sea->spectrum)
        describe_detail(frame, &water);
    return water;
}
