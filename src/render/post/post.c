#include "render/post/post.h"

#include "base/debug_views.h"
#include "render/post/bloom.h"
#include "render/post/post_layout.h"

BRUME_SHADER(composite);
BRUME_SHADER(post_antialias);
BRUME_SHADER(post_upscale);
BRUME_SHADER(post_accumulate);
BRUME_SHADER(meter_cells);
BRUME_SHADER(meter_adapt);
BRUME_SHADER(debug_view);
BRUME_SHADER(export_picture);
BRUME_SHADER(export_layers);
BRUME_SHADER(export_light_layer);

brume_resource brume_composite(const brume_frame *frame, brume_resource opaque,
                               const brume_overlays *overlays) {
    const brume_snapshot_sky *sky = &frame->snapshot->sky;
    if (!overlays->smoke.id && !frame->has_layers && !frame->snapshot->fog_count &&
        !(sky->is_atmosphere && sky->aerial_perspective > 0))
        return opaque;
    const brume_resource picture = brume_frame_color(frame);
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = frame->snapshot->fog_count ? "fog.composite" : "post.composite",
            .shader = &brume_shader_composite,
            .shared = {&frame->common, &frame->surface, &frame->sky, &frame->fog, overlays->fog,
                       &frame->layers, &frame->media},
            .reads = {{"opaque", opaque},
                      {"smoke_light", brume_frame_or_unread(frame, overlays->smoke)},
                      {"layers_light", brume_frame_or_unread(frame, overlays->layers_light)},
                      {"layers_weight", brume_frame_or_unread(frame, overlays->layers_weight)}},
            .writes = {{"picture", picture}},
            BRUME_EVERY_PIXEL(frame),
        });
    return picture;
}

static brume_history_frame advance(const brume_frame *frame, brume_history *history,
                                   brume_pixel_format format) {
    return brume_graph_history(frame->graph, history,
                               &(brume_storage_desc){.format = format,
                                                     .width = frame->settings->width,
                                                     .height = frame->settings->height});
}

brume_resource brume_antialias(const brume_frame *frame, brume_history *history,
                               brume_resource color) {
    const brume_history_frame images = advance(frame, history, BRUME_FORMAT_RGBA16_FLOAT);
    const uint32_t has_previous = images.has_previous;
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "post.antialias",
                            .shader = &brume_shader_post_antialias,
                            .shared = {&frame->common, &frame->surface, &frame->media},
                            .reads = {{"color", color}, {"previous", images.previous}},
                            .writes = {{"blended", images.current}},
                            .constants = {{"has_previous", BRUME_BYTES(has_previous)}},
                            BRUME_EVERY_PIXEL(frame),
                        });
    return images.current;
}

brume_resource brume_upscale(const brume_frame *frame, brume_frame *large, brume_history *history,
                             brume_resource color) {
    const brume_history_frame images = advance(large, history, BRUME_FORMAT_RGBA16_FLOAT);
    const uint32_t has_previous = images.has_previous;
    const brume_vec2 jitter_px =
        glms_vec2_sub(frame->constants.camera.center_px,
                      (brume_vec2){{(float)frame->camera->cx, (float)frame->camera->cy}});
    const brume_resource depth = brume_frame_image(large, BRUME_FORMAT_R32_FLOAT);
    const brume_resource motion = brume_frame_image(large, BRUME_FORMAT_RG32_FLOAT);
    const brume_resource media = frame->media.reads[0].resource.id
                                     ? brume_frame_buffer(large, sizeof(brume_uvec2))
                                     : (brume_resource){0};
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "post.upscale",
                            .shader = &brume_shader_post_upscale,
                            .shared = {&frame->common, &frame->surface, &frame->media},
                            .reads = {{"color", color}, {"previous", images.previous}},
                            .writes = {{"blended", images.current},
                                       {"large_depth", depth},
                                       {"large_motion", motion},
                                       {"large_media", media}},
                            .constants = {{"has_previous", BRUME_BYTES(has_previous)},
                                          {"jitter_px", BRUME_BYTES(jitter_px)}},
                            BRUME_EVERY_PIXEL(large),
                        });
    large->surface =
        (brume_inputs){.reads = {{"surface_depth", depth}, {"surface_motion", motion}}};
    large->media = (brume_inputs){.reads = {{"packed_media", media}}};
    return images.current;
}

brume_resource brume_accumulate(const brume_frame *frame, brume_history *history,
                                brume_resource color, float weight) {
    const brume_history_frame images = advance(frame, history, BRUME_FORMAT_RGBA32_FLOAT);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "post.accumulate",
                            .shader = &brume_shader_post_accumulate,
                            .shared = {&frame->common},
                            .reads = {{"color", color}, {"previous", images.previous}},
                            .writes = {{"mean", images.current}},
                            .constants = {{"weight", BRUME_BYTES(weight)}},
                            BRUME_EVERY_PIXEL(frame),
                        });
    return images.current;
}

static brume_meter_settings meter_settings(const brume_frame_settings *settings,
                                           brume_metering metering) {
    const bool gradual = !metering.is_first && settings->adaptation_seconds > 0;
    return (brume_meter_settings){
        .kept_share =
            gradual ? (float)exp(-metering.elapsed_seconds / settings->adaptation_seconds) : 0,
        .gain = exp2f(settings->exposure_stops),
        .fixed_per_nit = settings->auto_exposure ? 0 : exp2f(-settings->exposure_ev100) / 1.2F,
        .is_rehearsal = metering.is_rehearsal,
    };
}

void brume_meter(const brume_frame *frame, brume_resource picture, brume_metering metering) {
    const brume_meter_settings meter = meter_settings(frame->settings, metering);
    const brume_resource cells = brume_graph_buffer(
        frame->graph, sizeof(brume_vec2) * BRUME_METER_COLUMNS * BRUME_METER_ROWS);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "post.meter",
                            .shader = &brume_shader_meter_cells,
                            .shared = {&frame->common, &frame->sky, &frame->surface, &frame->media},
                            .reads = {{"picture", picture}},
                            .writes = {{"cells", cells}},
                            .pixels = {8 * BRUME_METER_COLUMNS, 8 * BRUME_METER_ROWS, 0},
                        });
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "post.meter",
                                          .shader = &brume_shader_meter_adapt,
                                          .shared = {&frame->common},
                                          .reads = {{"cells", cells}},
                                          .writes = {{"new_exposure", frame->exposure}},
                                          .constants = {{"meter", BRUME_BYTES(meter)}},
                                          .threads = 1,
                                      });
}

brume_resource brume_draw_debug_view(const brume_frame *frame, brume_resource visibility) {
    const brume_resource picture = brume_frame_color(frame);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "post.debug_view",
                            .shader = &brume_shader_debug_view,
                            .shared = {BRUME_LIGHTING_INPUTS(frame), &frame->surface, &frame->media,
                                       &frame->layers},
                            .reads = {{"visibility", visibility}},
                            .writes = {{"picture", picture}},
                            .constants = {{"view", BRUME_BYTES(frame->settings->view)}},
                            BRUME_EVERY_PIXEL(frame),
                        });
    return picture;
}

void brume_export_picture(const brume_frame *frame, brume_resource picture, brume_resource display,
                          brume_resource linear, brume_resource image) {
    const uint32_t has_image = image.id != 0;
    const uint32_t is_light = frame->settings->view == BRUME_VIEW_PICTURE;
    /* Bloom belongs after compositing: on a cut-out it would only leave a haze in the alpha. */
    const brume_resource glow = (display.id || image.id) && !frame->settings->transparent
                                    ? brume_blur_for_bloom(frame, picture)
                                    : (brume_resource){0};
    const float glow_share = glow.id ? frame->settings->bloom : 0;
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = "post.display",
            .shader = &brume_shader_export_picture,
            .shared = {&frame->common},
            .reads = {{"picture", picture}, {"glow", brume_frame_or_unread(frame, glow)}},
            .writes = {{"display", display},
                       {"linear", linear},
                       {"image", brume_frame_or_unread(frame, image)}},
            .constants = {{"tone_map", BRUME_BYTES(frame->settings->tone_map)},
                          {"is_light", BRUME_BYTES(is_light)},
                          {"has_image", BRUME_BYTES(has_image)},
                          {"glow_share", BRUME_BYTES(glow_share)}},
            BRUME_EVERY_PIXEL(frame),
        });
}

void brume_export_light_layer(const brume_frame *frame, brume_resource color, brume_resource mean,
                              float weight) {
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "post.layers",
                                          .shader = &brume_shader_export_light_layer,
                                          .shared = {&frame->common},
                                          .reads = {{"color", color}},
                                          .writes = {{"mean", mean}},
                                          .constants = {{"weight", BRUME_BYTES(weight)}},
                                          BRUME_EVERY_PIXEL(frame),
                                      });
}

void brume_export_layers(const brume_frame *frame, const brume_layer_buffers *layers,
                         float weight) {
    if (!(layers->depth.id || layers->motion.id || layers->id.id || layers->normal.id ||
          layers->albedo.id || layers->transmittance.id || layers->reactive.id))
        return;
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "post.layers",
                            .shader = &brume_shader_export_layers,
                            .shared = {&frame->common, &frame->surface, &frame->media},
                            .writes = {{"depths", layers->depth},
                                       {"motions", layers->motion},
                                       {"ids", layers->id},
                                       {"normals", layers->normal},
                                       {"albedos", layers->albedo},
                                       {"transmittances", layers->transmittance},
                                       {"reactivities", layers->reactive}},
                            .constants = {{"weight", BRUME_BYTES(weight)}},
                            BRUME_EVERY_PIXEL(frame),
                        });
}
