#version 460
/* One step of an edge-avoiding wavelet filter: light is shared wherever it differs by no more than
 * its noise. After Schied et al., "Spatiotemporal Variance-Guided Filtering", 2017. */
#include "gpu/dispatch.glsl"

#include "render/denoise/neighbours.glsl"

const float TOLERATED_DEVIATIONS = 3.0;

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
    vec2 totals = presence_of(middle), own_brightness = brightness_of(middle.light);
    vec2 own_deviations = middle.noise * own_brightness,
         variances = totals * own_deviations * own_deviations;
    vec2 strictness = totals / TOLERATED_DEVIATIONS;
    mat2x3 sums = middle.light;
    [[unroll]] for (int i = 0; i < 8; i++) {
        ivec2 place = ivec2((i + i / 4) % 3, (i + i / 4) / 3) - 1,
              offset = place * int(blur.step_px);
        light_texel other = load_texel(pixel + offset);
        vec2 brightness = brightness_of(other.light), deviations = other.noise * brightness;
        /* Both pixels judge the pair alike, or rare bright samples would be lost. */
        vec2 gaps =
            strictness * (brightness - own_brightness) / (deviations + own_deviations + 1e-30);
        vec2 unlike = unlikeness(around, offset_inside(pixel, offset), other) + 2.0 * abs(gaps);
        vec2 weights = weight_from(unlike + 0.85 * dot(vec2(place), vec2(place)), other);
        sums += mat2x3(other.light[0] * weights.x, other.light[1] * weights.y);
        totals += weights;
        variances += (weights * deviations) * (weights * deviations);
    }
    store_mean(pixel, middle, sums, totals, variances / max(totals * totals, 1e-30));
}
