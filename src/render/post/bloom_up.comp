#version 460
/* Joins one level to the mean of the coarser ones. */
#include "gpu/dispatch.glsl"

#include "render/post/bloom.glsl"

uniform up_block {
    float own_share;
};
uniform sampler2D own, coarser;
uniform writeonly image2D blurred;

void main() {
    ivec2 texel = thread_pixel(), size = imageSize(blurred);
    if (any(greaterThanEqual(texel, size)))
        return;
    vec3 wide = read_blurred(coarser, (vec2(texel) + 0.5) / vec2(size), 0.6);
    imageStore(blurred, texel, vec4(mix(wide, texelFetch(own, texel, 0).rgb, own_share), 0));
}
