#version 460
#include "gpu/dispatch.glsl"

#include "render/shared/frame.glsl"

uniform light_layer_block {
    brume_vec3_output mean;
    float weight;
};
uniform sampler2D color;

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    uint index = index_of_pixel(pixel);
    vec3 nits = texelFetch(color, pixel, 0).rgb;
    mean.at[index] = weight < 1.0 ? mix(mean.at[index], nits, weight) : nits;
}
