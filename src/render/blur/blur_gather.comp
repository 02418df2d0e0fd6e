#version 460
/* A pixel takes what nearer things spread over it, and fills the rest with the mean over its own
 * spread of all that is not nearer. After McGuire and others (2012). */
#include "gpu/dispatch.glsl"

#include "render/blur/spread.glsl"

uniform gather_block {
    brume_uint_buffer tiles;
};
uniform sampler2D spreads, color;
uniform writeonly image2D blurred;

const int TAPS = IS_DISC ? 24 : 12;
/* Depths that differ by less than this many stops are one surface. */
const float SAME_DEPTH = 0.08;
/* A pixel's own radius. */
const float SHARP_PX = 0.5;

vec2 longest_nearby(ivec2 pixel) {
    uint longest = 0u;
    [[unroll]] for (int i = 0; i < 9; i++) longest =
        max(longest, tiles.at[index_of_tile(pixel / int(blur.tile_px) + ivec2(i % 3, i / 3) - 1)]);
    return unpack_spread(longest);
}

/* Taps lie evenly over the disc, on Vogel's spiral, or along the line. */
vec2 offset_of(int tap, vec2 spread_px, vec2 random) {
    float share = (float(tap) + random.x) / float(TAPS);
    float angle = 2.39996 * float(tap) + 2.0 * PI * random.y;
    return IS_DISC ? spread_px.x * sqrt(share) * vec2(cos(angle), sin(angle))
                   : spread_px * (2.0 * share - 1.0);
}

ivec2 pixel_at(ivec2 pixel, vec2 offset_px) {
    return clamp(pixel + ivec2(round(offset_px)), ivec2(0), ivec2(frame.camera.size_px) - 1);
}

/* The sum of the colours that nearer things lay over the pixel. */
vec4 gather_nearer(ivec2 pixel, float depth, vec2 longest_px, vec2 random, out float coverage) {
    vec4 sum = vec4(0);
    coverage = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        vec2 offset_px = offset_of(tap, longest_px, random);
        ivec2 other = pixel_at(pixel, offset_px);
        vec3 spread = texelFetch(spreads, other, 0).xyz;
        float reach_px = length(spread.xy);
        if (spread.z > depth - SAME_DEPTH || reach_px < max(length(offset_px), SHARP_PX))
            continue;
        float thinning = length(longest_px) / reach_px;
        float weight = thinning * (IS_DISC ? thinning : 1.0) / float(TAPS);
        sum += weight * texelFetch(color, other, 0);
        coverage += weight;
    }
    return sum;
}

vec4 own_mean(ivec2 pixel, vec3 own, vec2 random) {
    float total = 1e-3;
    vec4 sum = total * texelFetch(color, pixel, 0);
    for (int tap = 0; tap < TAPS && length(own.xy) > SHARP_PX; tap++) {
        ivec2 other = pixel_at(pixel, offset_of(tap, own.xy, random));
        float weight = float(texelFetch(spreads, other, 0).z > own.z - SAME_DEPTH);
        sum += weight * texelFetch(color, other, 0);
        total += weight;
    }
    return sum / total;
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    vec4 result = texelFetch(color, pixel, 0);
    vec2 longest_px = longest_nearby(pixel);
    if (length(longest_px) > SHARP_PX) {
        vec3 own = texelFetch(spreads, pixel, 0).xyz;
        vec2 random = blue_noise_pair(pixel, NOISE_BLUR);
        float coverage;
        vec4 nearer = gather_nearer(pixel, own.z, longest_px, random, coverage);
        result =
            nearer / max(coverage, 1.0) + saturate(1.0 - coverage) * own_mean(pixel, own, random);
    }
    imageStore(blurred, pixel, result);
}
