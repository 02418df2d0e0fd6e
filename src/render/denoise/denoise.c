#include "render/denoise/denoise.h"

#include "render/denoise/denoise_layout.h"

BRUME_SHADER(denoise_change);
BRUME_SHADER(denoise_history);
BRUME_SHADER(denoise_estimate);
BRUME_SHADER(denoise_spread);

brume_history_frame brume_advance_light_history(const brume_frame *frame, brume_history *history) {
    const size_t bytes =
        sizeof(brume_light_history) * frame->settings->width * frame->settings->height;
    return history ? brume_graph_optional_history(frame->graph, history,
                                                  &(brume_storage_desc){.bytes = bytes})
                   : (brume_history_frame){0};
}

static brume_resource find_changes(const brume_frame *frame, brume_resource samples,
                                   brume_resource past) {
    const uint32_t columns = brume_divide_up(frame->settings->width, BRUME_CHANGE_TILE_PX);
    const uint32_t rows = brume_divide_up(frame->settings->height, BRUME_CHANGE_TILE_PX);
    const brume_resource sums =
        brume_graph_buffer(frame->graph, sizeof(brume_vec4) * columns * rows);
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "denoise.history",
                                          .shader = &brume_shader_denoise_change,
                                          .shared = {&frame->common, &frame->surface},
                                          .reads = {{"samples", samples}, {"past_light", past}},
                                          .writes = {{"tile_sums", sums}},
                                          .pixels = {8 * columns, 8 * rows, 0},
                                      });
    return sums;
}

static brume_resource blend_with_history(const brume_frame *frame, brume_resource samples,
                                         brume_history_frame history, float sampled_share) {
    /* While anything moves, changes that are too faint to be detected must not linger either. */
    const float full_rate =
        frame->constants.previous_revision == frame->snapshot->revision ? 40 : 12;
    /* Fewer samples a frame cost as much in lag as in noise. */
    const brume_vec2 most_samples = {{full_rate * sqrtf(sampled_share), full_rate}};
    const brume_resource sums = find_changes(frame, samples, history.previous);
    const brume_resource blended = brume_frame_image(frame, BRUME_FORMAT_RGBA32_UINT);
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = "denoise.history",
            .shader = &brume_shader_denoise_history,
            .shared = {&frame->common, &frame->surface},
            .reads = {{"samples", samples}, {"past_light", history.previous}, {"tile_sums", sums}},
            .writes = {{"new_history", history.current}, {"blended", blended}},
            .constants = {{"most_samples", BRUME_BYTES(most_samples)}},
            BRUME_EVERY_PIXEL(frame),
        });
    return blended;
}

static brume_resource filter(const brume_frame *frame, const brume_shader *shader,
                             brume_resource source, brume_blur_settings blur) {
    const brume_resource blurred = brume_frame_image(frame, BRUME_FORMAT_RGBA32_UINT);
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "denoise.filter",
                                          .shader = shader,
                                          .shared = {&frame->common, &frame->surface},
                                          .reads = {{"source", source}},
                                          .writes = {{"blurred", blurred}},
                                          .constants = {{"blur", BRUME_BYTES(blur)}},
                                          BRUME_EVERY_PIXEL(frame),
                                      });
    return blurred;
}

brume_resource brume_denoise(const brume_frame *frame, brume_resource samples,
                             brume_history_frame history, uint32_t frame_count,
                             float sampled_share) {
    if (history.current.id)
        samples = blend_with_history(frame, samples, history, sampled_share);
    /* More pixels and more frames both leave less noise, so the filter need not cover as much of
     * the picture. */
    const double reach_px = (history.current.id ? 12 : 24) *
                            pow(frame->settings->height / 1080.0, 0.6) * pow(frame_count, -0.5);
    brume_blur_settings blur = {
        .step_px = 1, .reach_px = (float)reach_px, .frame_count = (float)frame_count};
    samples = filter(frame, &brume_shader_denoise_estimate, samples, blur);
    for (blur.step_px = 3; blur.step_px <= 1.4 * reach_px; blur.step_px *= 2)
        samples = filter(frame, &brume_shader_denoise_spread, samples, blur);
    return samples;
}
