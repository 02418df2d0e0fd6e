#include "render/transparency/transparency.h"

#include "render/shared/frustum.h"
#include "render/transparency/transparency_layout.h"

BRUME_SHADER(transparency_gather);
BRUME_SHADER(transparency_shade);

/* Moments tell depths apart best when the layers just fill their range, from -1 to 1. */
static brume_vec2 fit_warp(const brume_frame *frame, const brume_gpu_scene *scene) {
    const brume_gpu_camera *camera = &frame->constants.camera;
    float near_m = INFINITY, far_m = 1e-9F;
    for (size_t i = 0; i < scene->see_through.count; i++) {
        const brume_box bounds = scene->placements[scene->see_through.items[i]].bounds;
        const brume_vec3 center = brume_frame_relative(frame, brume_box_center(bounds));
        const brume_vec3 half_size_m = glms_vec3_divs(brume_vec3_from(brume_box_size(bounds)), 2);
        if (!brume_camera_sees(camera, center, half_size_m, 0))
            continue;
        const float middle_m = glms_vec3_dot(camera->forward, center);
        const float reach_m = glms_vec3_dot(glms_vec3_abs(camera->forward), half_size_m);
        near_m = fminf(near_m, middle_m - reach_m);
        far_m = fmaxf(far_m, middle_m + reach_m);
    }
    /* The margins leave room to tell what is before or behind them all. */
    const float low = log2f(glm_clamp(near_m, far_m / 512, far_m)), high = log2f(far_m);
    const float scale = 2 / (1.1F * (high - low) + 0.01F);
    return (brume_vec2){{scale, -scale * (low + high) / 2}};
}

void brume_bin_layers(brume_frame *frame, const brume_gpu_scene *scene,
                      const brume_raster_room *room, brume_frame_layers *layers) {
    *layers = (brume_frame_layers){0};
    if (!frame->has_layers)
        return;
    const brume_gpu_camera *camera = &frame->constants.camera;
    layers->warp = fit_warp(frame, scene);
    layers->binned =
        brume_rasterize(frame, &(brume_raster_desc){.name = "transparency.bin",
                                                    .mode = BRUME_RASTER_LAYERS,
                                                    .scene = scene,
                                                    .room = room,
                                                    .views = camera,
                                                    .view_count = 1,
                                                    .target_size_px = camera->size_px});
}

void brume_gather_layers(brume_frame *frame, const brume_frame_layers *layers,
                         brume_resource visibility) {
    frame->layers = (brume_inputs){.reads = {{"layer_totals", {0}}, {"layer_moments", {0}}},
                                   .constants = {{"layer_warp", BRUME_BYTES(layers->warp)}}};
    if (!frame->has_layers)
        return;
    const brume_resource totals = brume_frame_buffer(frame, sizeof(brume_vec4));
    const brume_resource moments = brume_frame_buffer(frame, sizeof(brume_layer_moments));
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = "transparency.gather",
            .shader = &brume_shader_transparency_gather,
            .shared = {&frame->common, &frame->scene, &frame->layers, &layers->binned},
            .reads = {{"visibility", visibility}},
            .writes = {{"new_totals", totals}, {"new_moments", moments}},
            BRUME_EVERY_PIXEL(frame)});
    frame->layers.reads[0].resource = totals;
    frame->layers.reads[1].resource = moments;
}

brume_shaded_layers brume_shade_layers(const brume_frame *frame, const brume_frame_layers *layers,
                                       brume_resource visibility) {
    if (!frame->has_layers)
        return (brume_shaded_layers){0};
    const uint32_t most_layers =
        frame->constants.pre_exposed ? frame->settings->full_rate_layers : UINT32_MAX;
    const brume_shaded_layers shaded = {brume_frame_color(frame), brume_frame_color(frame)};
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){.name = "transparency.shade",
                           .shader = &brume_shader_transparency_shade,
                           .shared = {BRUME_LIGHTING_INPUTS(frame), BRUME_AMBIENT_INPUTS(frame),
                                      &frame->layers, &frame->media, &layers->binned},
                           .reads = {{"visibility", visibility}},
                           .writes = {{"new_light", shaded.light}, {"new_weight", shaded.weight}},
                           .constants = {{"most_full_rate_layers", BRUME_BYTES(most_layers)}},
                           BRUME_EVERY_PIXEL(frame)});
    return shaded;
}
