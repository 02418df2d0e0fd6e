#include "render/post/post.h"

#include "base/debug_views.h"
#include "render/post/post_layout.h"

BRUME_SHADER(post_antialias);
BRUME_SHADER(post_accumulate);
BRUME_SHADER(meter_cells);
BRUME_SHADER(meter_adapt);
BRUME_SHADER(debug_view);
BRUME_SHADER(export_picture);
BRUME_SHADER(export_layers);

static brume_history_frame advance(const brume_frame *frame, brume_history *history,
                                   brume_pixel_format format) {
    return brume_graph_history(frame->graph, history,
                               &(brume_storage_desc){.format = format,
                                                     .width = frame->settings->width,
                                                     .height = frame->settings->height});
}

brume_resource brume_antialias(const brume_frame *frame, brume_history *history,
                               brume_resource color, brume_resource media) {
    const brume_history_frame images = advance(frame, history, BRUME_FORMAT_RGBA16_FLOAT);
    const uint32_t has_previous = images.has_previous;
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = "post.antialias",
            .shader = &brume_shader_post_antialias,
            .shared = {&frame->common, &frame->surface},
            .reads = {{"color", color}, {"media", media}, {"previous", images.previous}},
            .writes = {{"blended", images.current}},
            .constants = {{"has_previous", BRUME_BYTES(has_previous)}},
            BRUME_EVERY_PIXEL(frame),
        });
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

void brume_meter(const brume_frame *frame, brume_resource picture, brume_resource media,
                 brume_metering metering) {
    const brume_meter_settings meter = meter_settings(frame->settings, metering);
    const brume_resource cells = brume_graph_buffer(
        frame->graph, sizeof(brume_vec2) * BRUME_METER_COLUMNS * BRUME_METER_ROWS);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "post.meter",
                            .shader = &brume_shader_meter_cells,
                            .shared = {&frame->common, &frame->surface},
                            .reads = {{"picture", picture}, {"media", media}},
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

brume_resource brume_draw_debug_view(const brume_frame *frame, brume_resource visibility,
                                     brume_resource media) {
    const brume_resource picture = brume_frame_color(frame);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "post.debug_view",
                            .shader = &brume_shader_debug_view,
                            .shared = {&frame->common, &frame->surface},
                            .reads = {{"visibility", visibility}, {"media", media}},
                            .writes = {{"picture", picture}},
                            .constants = {{"view", BRUME_BYTES(frame->settings->view)}},
                            BRUME_EVERY_PIXEL(frame),
                        });
    return picture;
}

void brume_export_picture(const brume_frame *frame, brume_resource picture, brume_resource display,
                          brume_resource linear) {
    const uint32_t is_light = frame->settings->view == BRUME_VIEW_PICTURE;
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "post.display",
                            .shader = &brume_shader_export_picture,
                            .shared = {&frame->common},
                            .reads = {{"picture", picture}},
                            .writes = {{"display", display}, {"linear", linear}},
                            .constants = {{"tone_map", BRUME_BYTES(frame->settings->tone_map)},
                                          {"is_light", BRUME_BYTES(is_light)}},
                            BRUME_EVERY_PIXEL(frame),
                        });
}

void brume_export_layers(const brume_frame *frame, brume_resource media,
                         const brume_layer_buffers *layers, float weight) {
    if (!(layers->depth.id || layers->motion.id || layers->id.id || layers->normal.id ||
          layers->albedo.id || layers->transmittance.id))
        return;
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "post.layers",
                                          .shader = &brume_shader_export_layers,
                                          .shared = {&frame->common, &frame->surface},
                                          .reads = {{"media", media}},
                                          .writes = {{"depths", layers->depth},
                                                     {"motions", layers->motion},
                                                     {"ids", layers->id},
                                                     {"normals", layers->normal},
                                                     {"albedos", layers->albedo},
                                                     {"transmittances", layers->transmittance}},
                                          .constants = {{"weight", BRUME_BYTES(weight)}},
                                          BRUME_EVERY_PIXEL(frame),
                                      });
}
