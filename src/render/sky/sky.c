#include "render/sky/sky.h"

BRUME_SHADER(sky_albedo_table);
BRUME_SHADER(sky_light);

static void upload_map(brume_gpu *gpu, brume_storage **image, const brume_sky_map *levels,
                       uint32_t level_count) {
    brume_storage_destroy(*image);
    *image = brume_storage_create(gpu, &(brume_storage_desc){.format = BRUME_FORMAT_RGBA16_FLOAT,
                                                             .width = levels[0].width,
                                                             .height = levels[0].height,
                                                             .levels = level_count,
                                                             .wrapping = BRUME_WRAPS_HORIZONTALLY});
    for (uint32_t level = 0; level < level_count; level++) {
        const brume_sky_map *map = &levels[level];
        brume_image_upload(
            *image,
            (brume_image_region){.level = level, .width = map->width, .height = map->height},
            (brume_bytes){map->texels, 4 * sizeof *map->texels * map->width * map->height});
    }
}

static void upload_maps(brume_sky_state *sky, brume_gpu *gpu, const brume_sky_data *data) {
    static const uint16_t half_ones[4] = {0x3c00, 0x3c00, 0x3c00, 0x3c00};
    static const brume_sky_map white = {1, 1, half_ones};

    upload_map(gpu, &sky->radiance, data ? &data->radiance : &white, 1);
    upload_map(gpu, &sky->diffuse, data ? &data->diffuse : &white, 1);
    upload_map(gpu, &sky->specular, data ? data->specular : &white,
               data ? BRUME_SKY_SPECULAR_LEVELS : 1);
}

static void create_albedo_table(brume_sky_state *sky, const brume_frame *frame) {
    const uint32_t side = BRUME_ALBEDO_TABLE_SIDE;
    sky->albedo_table = brume_storage_create(
        frame->gpu,
        &(brume_storage_desc){.format = BRUME_FORMAT_RG16_FLOAT, .width = side, .height = side});
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = "sky.albedo_table",
            .shader = &brume_shader_sky_albedo_table,
            .writes = {{"table", brume_graph_import(frame->graph, sky->albedo_table)}},
            .pixels = {side, side, 0},
        });
}

static void add_sea(const brume_frame *frame, brume_gpu_sky *sky) {
    const brume_water_desc *water = &frame->snapshot->sea->settings;
    sky->least_air_m = 40e3F;
    sky->has_sea = !frame->settings->reference;
    sky->sea_level_relative = (float)(water->level_m - frame->eye.y);
    /* About what leaves deep water, with a share for the sunlight in it. */
    for (int channel = 0; channel < 3; channel++)
        sky->sea_albedo.raw[channel] =
            (float)(0.2 * water->scattering[channel] /
                    (water->scattering[channel] + water->absorption[channel] + 1e-9));
}

void brume_sky_update(brume_sky_state *sky, brume_frame *frame) {
    const brume_snapshot_sky *source = &frame->snapshot->sky;
    const uint64_t serial = source->data ? source->serial : 0;
    if (!sky->radiance || sky->serial != serial)
        upload_maps(sky, frame->gpu, source->data);
    if (!sky->albedo_table)
        create_albedo_table(sky, frame);
    sky->serial = serial;
    sky->constants = (brume_gpu_sky){
        .nits_per_unit =
            glms_vec3_scale(source->color, source->data ? source->data->nits_per_unit : 1),
        .rotation_turns =
            source->is_atmosphere ? 0 : (float)fmod(source->rotation_radians / (2 * BRUME_PI), 1),
        .lights_scene = frame->settings->gi != BRUME_GI_NONE,
    };
    if (frame->snapshot->sea)
        add_sea(frame, &sky->constants);
    const brume_resource unread = brume_frame_unread(frame, 1);
    brume_atmosphere_maps maps = {.radiance = brume_graph_import(frame->graph, sky->radiance),
                                  .blurred = unread,
                                  .depths = brume_frame_unread(frame, 0)};
    if (source->is_atmosphere)
        maps = brume_atmosphere_update(&sky->atmosphere, frame, &sky->constants);
    frame->sky = (brume_inputs){
        .reads = {{"sky_radiance", maps.radiance},
                  {"sky_diffuse", brume_graph_import(frame->graph, sky->diffuse)},
                  {"sky_specular", brume_graph_import(frame->graph, sky->specular)},
                  {"sky_blurred", maps.blurred},
                  {"atmosphere_depths", maps.depths},
                  {"air_light", maps.air_light.id ? maps.air_light : unread},
                  {"air_transmittance", maps.air_light.id ? maps.air_transmittance : unread},
                  {"albedo_table", brume_graph_import(frame->graph, sky->albedo_table)}},
        .constants = {{"sky", BRUME_BYTES(sky->constants)}},
    };
}

void brume_sky_free(brume_sky_state *sky) {
    brume_storage_destroy(sky->radiance);
    brume_storage_destroy(sky->diffuse);
    brume_storage_destroy(sky->specular);
    brume_storage_destroy(sky->albedo_table);
    brume_atmosphere_free(&sky->atmosphere);
}

brume_resource brume_add_sky_light(const brume_frame *frame, brume_resource color) {
    if (glms_vec3_max(frame->snapshot->sky.color) <= 0)
        return color;
    const brume_gi gi = frame->settings->gi;
    const uint32_t is_reflected =
        (gi == BRUME_GI_SKY || gi == BRUME_GI_DFAO) && !frame->settings->reference;
    const brume_resource sum = brume_frame_color(frame);
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = "sky.light",
            .shader = &brume_shader_sky_light,
            .shared = {&frame->common, &frame->sky, &frame->surface, &frame->occlusion},
            .reads = {{"color", color}},
            .writes = {{"sum", sum}},
            .constants = {{"is_reflected", BRUME_BYTES(is_reflected)}},
            BRUME_EVERY_PIXEL(frame),
        });
    return sum;
}
