#version 460
/* Fills in the lobes that a pixel did not sample, and estimates the noise, from 5x5 pixels. */
#include "gpu/dispatch.glsl"

#include "render/denoise/neighbours.glsl"

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    light_texel middle = load_texel(pixel);
    if (is_empty(middle)) {
        imageStore(blurred, pixel, pack_texel(middle));
        return;
    }
    neighbourhood around = neighbourhood_of(pixel, middle);
    /* The more samples a pixel has or will have, the less it needs of its neighbours. */
    vec2 own_noise = min(middle.noise, 1.0),
         falloff = max(0.3, 0.7 / (blur.reach_px * blur.reach_px)) * inversesqrt(own_noise);
    mat2x3 sums = mat2x3(0);
    vec2 totals = vec2(0), squares = vec2(0), squared_weights = vec2(0);
    [[unroll]] for (int i = 0; i < 25; i++) {
        ivec2 offset = ivec2(i % 5, i / 5) - 2;
        light_texel other = load_texel(pixel + offset);
        vec2 weights = weight_from(unlikeness(around, vec2(offset), other) +
                                       falloff * dot(vec2(offset), vec2(offset)),
                                   other) /
                       other.noise;
        vec2 brightness = brightness_of(other.light);
        sums += mat2x3(other.light[0] * weights.x, other.light[1] * weights.y);
        totals += weights;
        squared_weights += weights * weights;
        squares += weights * brightness * brightness;
    }
    vec2 per_total = 1.0 / max(totals, 1e-18), means = brightness_of(sums) * per_total;
    vec2 per_count = squared_weights * per_total * per_total;
    /* A sample that is alone shows no spread, but is no more certain for that. */
    vec2 variances =
        squares * per_total - means * means * (1.0 - per_count * own_noise * own_noise);
    store_mean(pixel, middle, sums, totals, variances * per_count);
}
