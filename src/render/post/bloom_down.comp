#version 460
/* Halves an image. With a VARIANT of 1 it is the picture, which is exposed on the way. */
#include "gpu/dispatch.glsl"

#include "render/post/bloom.glsl"
#include "render/shared/frame.glsl"

uniform sampler2D finer;
uniform writeonly image2D blurred;

/* Times white. One glint of the sun would otherwise flood the picture, and flicker. */
const float BRIGHTEST = 2000.0;

void main() {
    ivec2 texel = thread_pixel(), size = imageSize(blurred);
    if (any(greaterThanEqual(texel, size)))
        return;
    /* The picture may be in full floats, which need not be filtered; these taps hit its centres. */
    vec3 color = read_blurred(finer, (vec2(texel) + 0.5) / vec2(size), VARIANT != 0u ? 0.5 : 0.9);
    if (VARIANT != 0u) {
        color *= exposure.at[0].display_per_nit / exposure.at[0].picture_scale;
        color *= BRIGHTEST / max(largest(color), BRIGHTEST);
    }
    imageStore(blurred, texel, vec4(color, 0));
}
