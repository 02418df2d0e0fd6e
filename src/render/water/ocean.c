#include "render/water/ocean.h"

BRUME_SHADER(waves_rows);
BRUME_SHADER(waves_columns);
BRUME_SHADER(waves_maps);
BRUME_SHADER(caustics_focus);
BRUME_SHADER(caustics_store);

enum {
    LINE_THREADS = BRUME_WAVE_SIDE / 2,
    SIGNAL_BYTES = 3 * sizeof(brume_vec2)
};

typedef struct job_list {
    brume_wave_job items[BRUME_WAVE_CASCADES + BRUME_FOAM_TICKS];
    uint32_t count;
} job_list;

static brume_storage_desc describe_tile(brume_pixel_format format, uint32_t side, uint32_t layers) {
    return (brume_storage_desc){.format = format,
                                .width = side,
                                .height = side,
                                .layers = layers,
                                .wrapping = BRUME_WRAPS_BOTH_WAYS};
}

static brume_storage *create_tile(brume_gpu *gpu, brume_pixel_format format, uint32_t side,
                                  uint32_t layers) {
    const brume_storage_desc desc = describe_tile(format, side, layers);
    return brume_storage_create(gpu, &desc);
}

static void take_spectrum(brume_ocean *ocean, brume_gpu *gpu, const brume_sea *sea) {
    if (!ocean->maps) {
        const uint32_t side = BRUME_WAVE_SIDE;
        ocean->maps = create_tile(gpu, BRUME_FORMAT_RGBA16_FLOAT, side, BRUME_WAVE_CASCADES);
        ocean->drift = create_tile(gpu, BRUME_FORMAT_RGBA16_FLOAT, side, 0);
        ocean->births = create_tile(gpu, BRUME_FORMAT_R16_FLOAT, side, BRUME_FOAM_TICKS);
        ocean->caustics =
            create_tile(gpu, BRUME_FORMAT_R16_FLOAT, BRUME_CAUSTIC_SIDE, BRUME_CAUSTIC_MAPS);
    }
    brume_buffer_assign(gpu, &ocean->modes, BRUME_BYTES(sea->spectrum->modes));
    ocean->spectrum_serial = sea->spectrum_serial;
    for (size_t index = 0; index < BRUME_FOAM_TICKS; index++)
        ocean->ticks[index] = INT64_MIN;
}

float brume_focal_length_m(const brume_spectrum *spectrum, uint32_t map) {
    const brume_cascade *cascade =
        &spectrum->cascades[BRUME_WAVE_CASCADES - BRUME_CAUSTIC_MAPS + map];
    return 0.75F * cascade->wavelength_m / (BRUME_TURN * sqrtf(cascade->slope_variance));
}

static brume_wave_settings describe(const brume_sea *sea) {
    const brume_spectrum *spectrum = sea->spectrum;
    /* Crests break at so many deviations, which makes whitecaps about as common as at sea. */
    const double deviations = fmax(4.3 - 0.18 * spectrum->wind_m_per_second, 1.9);
    brume_wave_settings settings = {
        .choppiness = (float)sea->settings.choppiness,
        .folding = (float)(0.45 / (deviations * sqrtf(spectrum->cascades[0].slope_variance))),
    };
    for (uint32_t index = 0; index < BRUME_WAVE_CASCADES; index++) {
        settings.sizes_m[index] = (float)spectrum->cascades[index].size_m;
        settings.lifts_m[index] = spectrum->cascades[index].lift_m;
    }
    for (uint32_t map = 0; map < BRUME_CAUSTIC_MAPS; map++)
        settings.focal_lengths_m[map] = brume_focal_length_m(spectrum, map);
    return settings;
}

/* Foam is a function of the ticks before this moment, so only those that are not kept take work. */
static job_list list_jobs(brume_ocean *ocean, double seconds, brume_wave_settings *settings) {
    job_list jobs = {0};
    for (uint32_t cascade = 0; cascade < BRUME_WAVE_CASCADES; cascade++)
        jobs.items[jobs.count++] = (brume_wave_job){cascade, brume_wave_clock(seconds), BRUME_NONE};
    const double ticks = seconds / BRUME_FOAM_TICK_SECONDS;
    const int64_t newest = (int64_t)floor(ticks) + 1, ring = BRUME_FOAM_TICKS;
    settings->newest_tick = (uint32_t)((newest % ring + ring) % ring);
    settings->newest_age_seconds = (float)((ticks - floor(ticks) - 1) * BRUME_FOAM_TICK_SECONDS);
    for (int64_t tick = newest - ring + 1; tick <= newest; tick++) {
        const uint32_t place = (uint32_t)((tick % ring + ring) % ring);
        if (ocean->ticks[place] != tick)
            jobs.items[jobs.count++] = (brume_wave_job){
                0, brume_wave_clock((double)tick * BRUME_FOAM_TICK_SECONDS), place};
        ocean->ticks[place] = tick;
    }
    return jobs;
}

static brume_resource transform(const brume_ocean *ocean, brume_graph *graph, const job_list *jobs,
                                const brume_wave_settings *settings) {
    const uint64_t line_count = (uint64_t)jobs->count * BRUME_WAVE_MODES;
    const brume_resource rows =
        brume_graph_buffer(graph, line_count * BRUME_WAVE_SIDE * SIGNAL_BYTES);
    const brume_storage_desc desc =
        describe_tile(BRUME_FORMAT_RGBA32_FLOAT, BRUME_WAVE_SIDE, BRUME_WAVE_CASCADES);
    const brume_resource fields = brume_graph_transient(graph, &desc);
    const brume_inputs inputs = {
        .reads = {{"jobs", brume_graph_data(graph, BRUME_BYTES(jobs->items))}},
        .constants = {{"settings", BRUME_BYTES(*settings)},
                      {"job_count", BRUME_BYTES(jobs->count)}}};
    brume_graph_compute(graph, &(brume_pass_desc){
                                   .name = "water.waves",
                                   .shader = &brume_shader_waves_rows,
                                   .shared = {&inputs},
                                   .reads = {{"modes", brume_graph_import(graph, ocean->modes)}},
                                   .writes = {{"rows", rows}},
                                   .threads = line_count * LINE_THREADS,
                               });
    brume_graph_compute(graph,
                        &(brume_pass_desc){
                            .name = "water.waves",
                            .shader = &brume_shader_waves_columns,
                            .shared = {&inputs},
                            .reads = {{"rows", rows}},
                            .writes = {{"new_fields", fields},
                                       {"new_births", brume_graph_import(graph, ocean->births)}},
                            .threads = (uint64_t)jobs->count * BRUME_WAVE_SIDE * LINE_THREADS,
                        });
    return fields;
}

static void draw_caustics(const brume_ocean *ocean, brume_graph *graph,
                          const brume_wave_settings *settings) {
    const brume_resource counts = brume_graph_buffer(
        graph, sizeof(uint32_t) * BRUME_CAUSTIC_SIDE * BRUME_CAUSTIC_SIDE * BRUME_CAUSTIC_MAPS);
    brume_graph_fill(graph, "water.caustics", counts, 0);
    brume_graph_compute(graph,
                        &(brume_pass_desc){
                            .name = "water.caustics",
                            .shader = &brume_shader_caustics_focus,
                            .reads = {{"wave_maps", brume_graph_import(graph, ocean->maps)}},
                            .writes = {{"counts", counts}},
                            .constants = {{"settings", BRUME_BYTES(*settings)}},
                            .pixels = {BRUME_PHOTON_SIDE, BRUME_PHOTON_SIDE, BRUME_CAUSTIC_MAPS},
                        });
    brume_graph_compute(
        graph, &(brume_pass_desc){
                   .name = "water.caustics",
                   .shader = &brume_shader_caustics_store,
                   .reads = {{"counts", counts}},
                   .writes = {{"new_caustics", brume_graph_import(graph, ocean->caustics)}},
                   .pixels = {BRUME_CAUSTIC_SIDE, BRUME_CAUSTIC_SIDE, BRUME_CAUSTIC_MAPS},
               });
}

void brume_ocean_update(brume_ocean *ocean, const brume_frame *frame) {
    const brume_sea *sea = frame->snapshot->sea;
    const double seconds = frame->snapshot->time_seconds;
    if (ocean->spectrum_serial != sea->spectrum_serial)
        take_spectrum(ocean, frame->gpu, sea);
    else if (ocean->seconds == seconds && ocean->choppiness == sea->settings.choppiness)
        return;
    ocean->seconds = seconds;
    ocean->choppiness = sea->settings.choppiness;

    brume_graph *graph = frame->graph;
    brume_wave_settings settings = describe(sea);
    const job_list jobs = list_jobs(ocean, seconds, &settings);
    const brume_resource fields = transform(ocean, graph, &jobs, &settings);
    brume_graph_compute(
        graph,
        &(brume_pass_desc){
            .name = "water.waves",
            .shader = &brume_shader_waves_maps,
            .reads = {{"fields", fields}, {"births", brume_graph_import(graph, ocean->births)}},
            .writes = {{"new_maps", brume_graph_import(graph, ocean->maps)},
                       {"new_drift", brume_graph_import(graph, ocean->drift)}},
            .constants = {{"settings", BRUME_BYTES(settings)}},
            .pixels = {BRUME_WAVE_SIDE, BRUME_WAVE_SIDE, BRUME_WAVE_CASCADES},
        });
    draw_caustics(ocean, graph, &settings);
}

void brume_ocean_free(brume_ocean *ocean) {
    brume_storage_destroy(ocean->modes);
    brume_storage_destroy(ocean->maps);
    brume_storage_destroy(ocean->drift);
    brume_storage_destroy(ocean->births);
    brume_storage_destroy(ocean->caustics);
}
