/* Both blurs gather: a pixel looks around for what spreads over it. */
#include "render/shared/frame.glsl"

/* Each tile of the picture knows its widest blur, which bounds the search around it. */
uint index_of_tile(ivec2 tile, uvec2 counts) {
    uvec2 inside = uvec2(clamp(tile, ivec2(0), ivec2(counts) - 1));
    return inside.y * counts.x + inside.x;
}

/* A weighted sum of colours. */
struct layer {
    vec4 sum;
    float weight;
};

const layer EMPTY_LAYER = layer(vec4(0), 0.0);

void add_to(inout layer total, vec4 color, float weight) {
    total.sum += weight * color;
    total.weight += weight;
}

vec4 mean_color(layer total) {
    return total.sum / max(total.weight, 1e-20);
}

vec4 lay_over(layer front, vec4 back) {
    return front.sum / max(front.weight, 1.0) + saturate(1.0 - front.weight) * back;
}
