#include "render/sky/atmosphere.h"

BRUME_SHADER(atmosphere_depths);
BRUME_SHADER(atmosphere_scattering);
BRUME_SHADER(atmosphere_radiance);
BRUME_SHADER(atmosphere_blur);
BRUME_SHADER(atmosphere_air);

/* Airglow and starlight on a night with no moon. */
static const double night_nits = 4e-4;
/* From a little way up, the ground fades into the horizon instead of ending at a line. */
static const double least_altitude_km = 0.15;

/* In steps of a tenth, so that a moving camera seldom redraws the sky. */
static double altitude_km(const brume_frame *frame) {
    const brume_snapshot *snapshot = frame->snapshot;
    const double height_m =
        brume_box_is_empty(snapshot->bounds) ? 0 : frame->eye.y - snapshot->bounds.min.y;
    const double ratio =
        fmax(height_m * snapshot->sky.aerial_perspective / 1000, 0) / least_altitude_km;
    return fmin(least_altitude_km * pow(1.1, round(log1p(ratio) / log(1.1))),
                BRUME_AIR_HEIGHT_KM / 2);
}

brume_vec3 brume_atmosphere_transmittance(const brume_frame *frame, double sine) {
    const int steps = 96;
    const double start = BRUME_PLANET_RADIUS_KM + altitude_km(frame),
                 top = BRUME_PLANET_RADIUS_KM + BRUME_AIR_HEIGHT_KM;
    const double length_km = sqrt(top * top - start * start * (1 - sine * sine)) - start * sine;
    double gas = 0, aerosol = 0, ozone = 0;
    for (int i = 0; i < steps; i++) {
        const double share = (i + 0.5) / steps, along = length_km * share * share;
        const double step_km = 2 * length_km * share / steps;
        const double height = fmax(
            sqrt(start * start + along * (along + 2 * start * sine)) - BRUME_PLANET_RADIUS_KM, 0);
        gas += step_km * exp(-height / BRUME_GAS_HEIGHT_KM);
        aerosol += step_km * exp(-height / BRUME_AEROSOL_HEIGHT_KM);
        ozone += step_km * fmax(1 - fabs(height - BRUME_OZONE_PEAK_KM) / BRUME_OZONE_REACH_KM, 0);
    }
    const double horizon = -sqrt(1 - pow(BRUME_PLANET_RADIUS_KM / start, 2)), disc_radians = 0.0093;
    const double risen = fmin(fmax(0.5 + (sine - horizon) / disc_radians, 0), 1);
    const float gas_per_km[] = {BRUME_GAS_PER_KM}, ozone_per_km[] = {BRUME_OZONE_PER_KM};
    brume_vec3 share;
    for (int channel = 0; channel < 3; channel++)
        share.raw[channel] =
            (float)(risen * exp(-gas * gas_per_km[channel] - ozone * ozone_per_km[channel] -
                                aerosol * BRUME_AEROSOL_PER_KM * frame->snapshot->sky.haze));
    return share;
}

static uint32_t find_suns(const brume_snapshot *snapshot, const brume_snapshot_light *suns[2]) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < snapshot->light_count && count < 2; i++)
        if (snapshot->lights[i].kind == BRUME_SNAPSHOT_SUN)
            suns[count++] = &snapshot->lights[i];
    return count;
}

/* Twilight fades by about a factor of ten for every two and a half degrees. */
double brume_atmosphere_brightness(const brume_snapshot *snapshot) {
    const brume_snapshot_light *suns[2];
    double nits = night_nits;
    for (uint32_t i = find_suns(snapshot, suns); i-- > 0;) {
        const double degrees =
            asin(fmin(fmax(-suns[i]->direction.y, -1), 1)) / BRUME_RADIANS_PER_DEGREE;
        nits += 0.01 * glms_vec3_max(suns[i]->intensity) * pow(10, fmin(degrees, 0) / 2.5);
    }
    return nits;
}

static void describe(const brume_frame *frame, brume_gpu_sky *sky) {
    const brume_snapshot_sky *source = &frame->snapshot->sky;
    const double unit_nits = brume_atmosphere_brightness(frame->snapshot);
    sky->nits_per_unit = glms_vec3_scale(sky->nits_per_unit, (float)unit_nits);
    sky->is_atmosphere = true;
    sky->air_km_per_m = source->aerial_perspective / 1000;
    sky->atmosphere = (brume_gpu_atmosphere){.ground_albedo = source->ground_albedo,
                                             .haze = source->haze,
                                             .altitude_km = (float)altitude_km(frame),
                                             .night_glow = (float)(night_nits / unit_nits)};
    const brume_snapshot_light *suns[2];
    for (uint32_t i = find_suns(frame->snapshot, suns); i-- > 0;) {
        sky->atmosphere.to_suns[i] = glms_vec3_negate(brume_vec3_from(suns[i]->direction));
        sky->atmosphere.sun_lux[i] = glms_vec3_divs(suns[i]->intensity, (float)unit_nits);
        sky->atmosphere.sun_radii[i] = (float)suns[i]->sun_diameter_radians / 2;
    }
}

static void create_maps(brume_atmosphere *atmosphere, brume_gpu *gpu) {
    brume_storage_desc desc = {.format = BRUME_FORMAT_RGBA16_FLOAT, .width = 128, .height = 32};
    atmosphere->depths = brume_storage_create(gpu, &desc);
    desc.height = 16;
    atmosphere->scattering = brume_storage_create(gpu, &desc);
    desc.wrapping = BRUME_WRAPS_HORIZONTALLY;
    desc.width = 192;
    desc.height = 384;
    atmosphere->radiance = brume_storage_create(gpu, &desc);
    desc.width = desc.height = 48;
    desc.layers = BRUME_BLURRED_SKY_LAYERS;
    atmosphere->blurred = brume_storage_create(gpu, &desc);
}

static void draw_map(const brume_frame *frame, const brume_shader *shader,
                     const brume_inputs *inputs, brume_storage *target) {
    const brume_storage_desc *desc = brume_storage_describe(target);
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){.name = "sky.atmosphere",
                           .shader = shader,
                           .shared = {inputs},
                           .writes = {{"map", brume_graph_import(frame->graph, target)}},
                           .pixels = {desc->width, desc->height, desc->layers}});
}

static void draw_air(const brume_frame *frame, const brume_inputs *inputs,
                     brume_atmosphere_maps *maps) {
    const brume_storage_desc desc = {.format = BRUME_FORMAT_RGBA16_FLOAT,
                                     .width = BRUME_AIR_SIDE,
                                     .height = BRUME_AIR_SIDE,
                                     .layers = BRUME_AIR_SIDE / 2};
    maps->air_light = brume_graph_transient(frame->graph, &desc);
    maps->air_transmittance = brume_graph_transient(frame->graph, &desc);
    brume_graph_compute(
        frame->graph, &(brume_pass_desc){.name = "sky.air",
                                         .shader = &brume_shader_atmosphere_air,
                                         .shared = {&frame->common, inputs},
                                         .writes = {{"new_light", maps->air_light},
                                                    {"new_transmittance", maps->air_transmittance}},
                                         .pixels = {desc.width, desc.height, desc.layers}});
}

brume_atmosphere_maps brume_atmosphere_update(brume_atmosphere *atmosphere,
                                              const brume_frame *frame, brume_gpu_sky *sky) {
    describe(frame, sky);
    const brume_gpu_atmosphere *now = &sky->atmosphere, *before = &atmosphere->drawn;
    const bool has_tables = atmosphere->depths && before->haze == now->haze &&
                            glms_vec3_eqv(before->ground_albedo, now->ground_albedo);
    if (!atmosphere->depths)
        create_maps(atmosphere, frame->gpu);
    brume_atmosphere_maps maps = {.radiance =
                                      brume_graph_import(frame->graph, atmosphere->radiance),
                                  .blurred = brume_graph_import(frame->graph, atmosphere->blurred),
                                  .depths = brume_graph_import(frame->graph, atmosphere->depths)};
    const brume_inputs inputs = {
        .reads = {{"atmosphere_depths", maps.depths},
                  {"atmosphere_scattering",
                   brume_graph_import(frame->graph, atmosphere->scattering)},
                  {"sky_radiance", maps.radiance}},
        .constants = {{"sky", BRUME_BYTES(*sky)}},
    };
    if (!has_tables) {
        draw_map(frame, &brume_shader_atmosphere_depths, &inputs, atmosphere->depths);
        draw_map(frame, &brume_shader_atmosphere_scattering, &inputs, atmosphere->scattering);
    }
    if (!has_tables || !brume_bytes_equal(BRUME_BYTES(*before), BRUME_BYTES(*now))) {
        draw_map(frame, &brume_shader_atmosphere_radiance, &inputs, atmosphere->radiance);
        draw_map(frame, &brume_shader_atmosphere_blur, &inputs, atmosphere->blurred);
    }
    atmosphere->drawn = *now;
    if (sky->air_km_per_m > 0)
        draw_air(frame, &inputs, &maps);
    return maps;
}

void brume_atmosphere_free(brume_atmosphere *atmosphere) {
    brume_storage_destroy(atmosphere->depths);
    brume_storage_destroy(atmosphere->scattering);
    brume_storage_destroy(atmosphere->radiance);
    brume_storage_destroy(atmosphere->blurred);
}
