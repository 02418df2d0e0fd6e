#version 460
/* A pixel takes what nearer things smear over it along the longest streak nearby, and fills the
 * rest with the mean along its own streak of all that is not nearer. After McGuire and others
 * (2012). */
#include "gpu/dispatch.glsl"

#include "render/blur/streak.glsl"

uniform gather_block {
    brume_uint_buffer tiles;
};
uniform sampler2D streaks, color;
uniform writeonly image2D blurred;

const float SHARP_PX = 0.5;
const float SAME_DEPTH_STOPS = 0.08;

/* Its steps advance by one row or column, so they meet each pixel once. */
struct line {
    vec2 step_px;
    float half_steps;
};

line line_along(vec2 half_px) {
    float half_steps = max(max(abs(half_px.x), abs(half_px.y)), SHARP_PX);
    return line(half_px / half_steps, half_steps);
}

int last_step(line path) {
    return int(ceil(path.half_steps - SHARP_PX));
}

ivec2 pixel_along(ivec2 pixel, line path, int step) {
    return inside_picture(pixel + ivec2(roundEven(float(step) * path.step_px)));
}

/* The share of a streak's light that lands so many steps from its middle. */
float streak_weight(float half_steps, int step) {
    return saturate(half_steps + 0.5 - abs(float(step))) / (2.0 * half_steps);
}

/* At one depth, the faster thing counts as the nearer, as a wheel is before its road. */
float nearer_share(vec3 found, vec3 other) {
    float gap = (other.z - found.z) / SAME_DEPTH_STOPS;
    float lead = length(found.xy) - 1.25 * length(other.xy) - SHARP_PX;
    return saturate(gap - 1.0 + 2.0 * saturate(lead));
}

vec2 longest_nearby(ivec2 pixel) {
    uint longest = 0u;
    [[unroll]] for (int i = 0; i < 9; i++) {
        ivec2 tile = pixel / int(streak.tile_px) + ivec2(i % 3, i / 3) - 1;
        longest = max(longest, tiles.at[index_of_tile(tile, streak.tile_counts)]);
    }
    return unpack_streak(longest);
}

layer gather_nearer(ivec2 pixel, vec3 own) {
    line path = line_along(longest_nearby(pixel));
    vec2 steps_per_px = path.step_px / max(dot(path.step_px, path.step_px), 1.0);
    layer nearer = EMPTY_LAYER;
    for (int step = -last_step(path); step <= last_step(path); step++) {
        ivec2 other = pixel_along(pixel, path, step);
        vec3 found = texelFetch(streaks, other, 0).xyz;
        float weight = nearer_share(found, own) *
                       streak_weight(max(abs(dot(found.xy, steps_per_px)), SHARP_PX), step);
        if (weight > 0.0)
            add_to(nearer, texelFetch(color, other, 0), weight);
    }
    return nearer;
}

vec4 own_mean(ivec2 pixel, vec3 own) {
    line path = line_along(own.xy);
    layer total = EMPTY_LAYER;
    for (int step = -last_step(path); step <= last_step(path); step++) {
        ivec2 other = pixel_along(pixel, path, step);
        vec4 found = texelFetch(streaks, other, 0);
        /* Stopping at a slower thing that is out of focus would draw its outline anew. */
        float lag = saturate(1.0 - length(found.xy) / max(length(own.xy), SHARP_PX));
        float before = nearer_share(found.xyz, own) * (1.0 - found.w * lag);
        add_to(total, texelFetch(color, other, 0),
               (1.0 - before) * streak_weight(path.half_steps, step));
    }
    return mean_color(total);
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    vec3 own = texelFetch(streaks, pixel, 0).xyz;
    imageStore(blurred, pixel, lay_over(gather_nearer(pixel, own), own_mean(pixel, own)));
}
