#include "render/post/bloom.h"

#include "base/debug_views.h"

BRUME_SHADER(bloom_down);
BRUME_SHADER(bloom_up);

enum {
    MOST_LEVELS = 6,
    LEAST_SIDE = 8
};

static brume_uvec2 size_of(const brume_frame *frame, uint32_t level) {
    return (brume_uvec2){{((frame->settings->width - 1) >> (level + 1)) + 1,
                          ((frame->settings->height - 1) >> (level + 1)) + 1}};
}

static brume_resource draw_level(const brume_frame *frame, uint32_t level, brume_pass_desc pass) {
    const brume_uvec2 size = size_of(frame, level);
    const brume_resource image =
        brume_graph_image(frame->graph, BRUME_FORMAT_RGBA16_FLOAT, size.x, size.y);
    pass.name = "post.bloom";
    pass.shared[0] = &frame->common;
    pass.writes[0] = (brume_binding){"blurred", image};
    pass.pixels.width = size.x;
    pass.pixels.height = size.y;
    brume_graph_compute(frame->graph, &pass);
    return image;
}

brume_resource brume_blur_for_bloom(const brume_frame *frame, brume_resource picture) {
    if (frame->settings->bloom <= 0 || frame->settings->view != BRUME_VIEW_PICTURE)
        return (brume_resource){0};
    brume_resource levels[MOST_LEVELS];
    uint32_t count = 0;
    for (; count < MOST_LEVELS &&
           BRUME_MIN(size_of(frame, count).x, size_of(frame, count).y) >= LEAST_SIDE;
         count++)
        levels[count] = draw_level(
            frame, count,
            (brume_pass_desc){.shader = &brume_shader_bloom_down,
                              .variant = count == 0,
                              .reads = {{"finer", count ? levels[count - 1] : picture}}});
    if (count == 0)
        return (brume_resource){0};
    brume_resource sum = levels[count - 1];
    for (uint32_t level = count - 1; level-- > 0;) {
        const float own_share = 1 / (float)(count - level);
        sum = draw_level(frame, level,
                         (brume_pass_desc){.shader = &brume_shader_bloom_up,
                                           .reads = {{"own", levels[level]}, {"coarser", sum}},
                                           .constants = {{"own_share", BRUME_BYTES(own_share)}}});
    }
    return sum;
}
