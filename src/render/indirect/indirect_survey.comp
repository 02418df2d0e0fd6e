#version 460
/* Counts the scores of one pixel in each square. */
#include "gpu/dispatch.glsl"

#include "render/indirect/lobe.glsl"
#include "render/path/budget.glsl"

void main() {
    uint random = hash(seed_of_pixel(thread_pixel()) + hash(frame.sample_index));
    ivec2 pixel = thread_pixel() * int(indirect.survey_stride_px) +
                  ivec2(uvec2(random, random >> 16) % indirect.survey_stride_px);
    first_lobe lobe;
    if (is_in_picture(pixel) && choose_lobe(pixel, lobe))
        count_candidate(lobe.rank, pixel_width_m(frame.camera, lobe.at.point.depth_m));
}
