#version 460
/* Copies a texture's texels out, as the device decodes them. */
#include "gpu/dispatch.glsl"

uniform sampler2D blocks;
uniform parameters {
    brume_uint_output texels;
};

void main() {
    ivec2 pixel = thread_pixel();
    if (any(greaterThanEqual(pixel, textureSize(blocks, 0))))
        return;
    texels.at[pixel.y * textureSize(blocks, 0).x + pixel.x] =
        packUnorm4x8(texelFetch(blocks, pixel, 0));
}
