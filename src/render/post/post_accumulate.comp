#version 460
#include "gpu/dispatch.glsl"

#include "render/shared/frame.glsl"

uniform accumulate_block {
    float weight;
};
uniform sampler2D color, previous;
uniform writeonly image2D mean;

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    vec4 value = texelFetch(color, pixel, 0);
    vec4 before = weight < 1.0 ? texelFetch(previous, pixel, 0) : value;
    imageStore(mean, pixel, before + weight * (value - before));
}
