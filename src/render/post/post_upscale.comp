#version 460
/* Temporal anti-aliasing into a larger picture. A sample counts by how near to a pixel it fell, so
 * over the frames each pixel gathers its own. The passes that follow get depth and motion at that
 * size too. */
#include "gpu/dispatch.glsl"

#include "render/post/temporal.glsl"

uniform upscale_block {
    vec2 jitter_px;
    brume_uvec2_output large_media; /* 0 if no volume is in view */
};

uniform writeonly image2D large_depth, large_motion;

/* Of a Gaussian that is about as wide as a pixel, by the squared distance. */
const float FALLOFF = 3.0;

void main() {
    ivec2 pixel = thread_pixel(), size = imageSize(blended);
    if (any(greaterThanEqual(pixel, size)))
        return;
    vec2 growth = vec2(size) / vec2(frame.camera.size_px),
         place = (vec2(pixel) + 0.5) / growth + jitter_px;
    ivec2 nearest = inside_picture(ivec2(place));
    vec4 sharp = vec4(0), rough = vec4(0);
    vec2 totals = vec2(1e-20);
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 texel = ivec2(floor(place - 0.5)) + ivec2(i & 1, i >> 1);
        vec2 gap = vec2(texel) + 0.5 - place, shares = 1.0 - abs(gap);
        vec2 weights = vec2(exp(-FALLOFF * dot(gap * growth, gap * growth)), shares.x * shares.y);
        vec4 value = texelFetch(color, inside_picture(texel), 0);
        sharp += weights.x * value;
        rough += weights.y * value;
        totals += weights;
    }
    /* On average it is 1. */
    float trust = totals.x * FALLOFF / PI * growth.x * growth.y;
    store_blended(pixel,
                  blend_with_past(nearest, vec2(pixel) + 0.5, growth * choose_motion(nearest),
                                  sharp / totals.x, trust, rough));
    imageStore(large_depth, pixel, vec4(load_surface_depth(nearest)));
    imageStore(large_motion, pixel, vec4(growth * texelFetch(surface_motion, nearest, 0).xy, 0, 0));
    if (has_smoke())
        large_media.at[pixel.y * size.x + pixel.x] = packed_media.at[index_of_pixel(nearest)];
}
