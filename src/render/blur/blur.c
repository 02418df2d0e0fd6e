#include "render/blur/blur.h"

#include "render/blur/blur_layout.h"

BRUME_SHADER(blur_measure);
BRUME_SHADER(blur_gather);

enum {
    TILES_HIGH = 45
};

static brume_resource spread(const brume_frame *frame, const char *name, uint32_t variant,
                             const brume_blur_settings *blur, brume_resource color) {
    const brume_resource tiles = brume_graph_buffer(
        frame->graph, sizeof(uint32_t) * blur->tile_counts.x * blur->tile_counts.y);
    const brume_resource spreads = brume_frame_image(frame, BRUME_FORMAT_RGBA16_FLOAT);
    const brume_resource blurred = brume_frame_color(frame);
    brume_graph_fill(frame->graph, name, tiles, 0);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = name,
                            .shader = &brume_shader_blur_measure,
                            .variant = variant,
                            .shared = {&frame->common, &frame->surface, &frame->media},
                            .writes = {{"tiles", tiles}, {"spreads", spreads}},
                            .constants = {{"blur", BRUME_BYTES(*blur)}},
                            BRUME_EVERY_PIXEL(frame),
                        });
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = name,
                            .shader = &brume_shader_blur_gather,
                            .variant = variant,
                            .shared = {&frame->common},
                            .reads = {{"tiles", tiles}, {"spreads", spreads}, {"color", color}},
                            .writes = {{"blurred", blurred}},
                            .constants = {{"blur", BRUME_BYTES(*blur)}},
                            BRUME_EVERY_PIXEL(frame),
                        });
    return blurred;
}

brume_resource brume_blur_picture(const brume_frame *frame, brume_resource color) {
    const brume_frame_settings *settings = frame->settings;
    const brume_camera_data *camera = frame->camera;
    const float elapsed_seconds = fabsf(frame->constants.elapsed_seconds);
    const uint32_t tile_px = brume_round_up(brume_divide_up(settings->height, TILES_HIGH), 8);
    brume_blur_settings blur = {
        .tile_counts = {{brume_divide_up(settings->width, tile_px),
                         brume_divide_up(settings->height, tile_px)}},
        .tile_px = tile_px,
        .focus_m = (float)camera->focus_m,
    };
    if (camera->aperture_m > 0) {
        blur.far_radius_px =
            (float)fmin(camera->fy * camera->aperture_m / 2 / camera->focus_m, 1e6);
        color = spread(frame, "post.depth_of_field", BRUME_BLUR_OF_LENS, &blur, color);
    }
    if (settings->shutter_seconds > 0 && elapsed_seconds > 0) {
        blur.shutter_frames = fminf(settings->shutter_seconds / elapsed_seconds, 1e6F);
        color = spread(frame, "post.motion_blur", BRUME_BLUR_OF_MOTION, &blur, color);
    }
    return color;
}
