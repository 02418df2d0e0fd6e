#version 460
/* Adds each sample to its surface's running mean, which is forgotten where the light has changed.
 */
#include "gpu/dispatch.glsl"

#include "render/denoise/history.glsl"

uniform blend_block {
    brume_vec4_buffer tile_sums;
    brume_light_history_output new_history;
    vec2 most_samples;
};
uniform usampler2D samples;
uniform writeonly uimage2D blended;

/* How far the new samples around a pixel can be told from what it remembers: from 0 to 1. */
float change_around(ivec2 pixel) {
    ivec2 tile_counts = ivec2((frame.camera.size_px - 1u) / BRUME_CHANGE_TILE_PX + 1u);
    ivec2 middle = pixel / int(BRUME_CHANGE_TILE_PX);
    vec2 t = (vec2(pixel) + 0.5) / float(BRUME_CHANGE_TILE_PX) - vec2(middle);
    vec2 weights[3] = {1.0 - t, vec2(1), t};
    vec4 sums = vec4(0);
    [[unroll]] for (int i = 0; i < 9; i++) {
        ivec2 tile = clamp(middle + ivec2(i % 3, i / 3) - 1, ivec2(0), tile_counts - 1);
        sums += weights[i % 3].x * weights[i / 3].y * tile_sums.at[tile.y * tile_counts.x + tile.x];
    }
    /* Samples that read the same voxels err together, which their own spread does not show. */
    float deviation = sqrt(max(sums.y - sums.x * sums.x / max(sums.w, 1.0), 0.0));
    float chance_gap = 3.0 * deviation + 0.25 * max(sums.x, sums.z);
    return smoothstep(0.8, 1.6, abs(sums.x - sums.z) / max(chance_gap, 1e-30));
}

bool is_same_surface(brume_light_history past, surface_point point, float depth_m) {
    float slope = 3.0 * pixel_width_m(frame.camera, depth_m) /
                  max(dot(point.geometric_normal, point.to_eye), 0.05);
    return past.surface >> 24 == (hash(point.id) & 0xffu) &&
           abs(past.depth_m - depth_m) < 0.03 * abs(depth_m) + slope &&
           dot(unpackSnorm4x8(past.surface).xyz, point.normal) > 0.8;
}

remembered_light recall(ivec2 pixel, surface_point point, vec3 from_past_camera) {
    remembered_light sum = remembered_light(mat2x3(0), vec2(0), 0.0);
    vec2 place = place_before(pixel);
    float depth_m = dot(from_past_camera, frame.previous_camera.forward), total = 0.0;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1), before = ivec2(floor(place)) + corner;
        if (!is_in_picture(before) ||
            !is_same_surface(past_light.at[index_of_pixel(before)], point, depth_m))
            continue;
        remembered_light past = unpack_history(past_light.at[index_of_pixel(before)]);
        vec2 shares = mix(1.0 - fract(place), fract(place), vec2(corner));
        float weight = shares.x * shares.y + 1e-3;
        sum.counts += weight * past.counts;
        sum.light += mat2x3(past.light[0] * (weight * past.counts.x),
                            past.light[1] * (weight * past.counts.y));
        sum.deviation += weight * past.deviation;
        total += weight;
    }
    vec2 per_count = 1.0 / max(sum.counts, 1e-9);
    return remembered_light(mat2x3(sum.light[0] * per_count.x, sum.light[1] * per_count.y),
                            sum.counts / max(total, 1e-9), sum.deviation / max(total, 1e-9));
}

/* A reflection slides over its surface, so it is kept only while it has moved less than its blur.
 */
float most_specular_samples(ivec2 pixel, surface_point point, float roughness,
                            vec3 from_past_camera) {
    float alpha = roughness * roughness;
    float turn = frame.camera.orthographic != 0u
                     ? distance(frame.camera.forward, frame.previous_camera.forward)
                     : length(point.to_eye + normalize(from_past_camera));
    return min(most_samples.y * saturate(0.1 + 8.0 * alpha), 0.5 * alpha / max(turn, 1e-6));
}

void add_sample(inout remembered_light memory, light_texel fresh) {
    vec2 taken = presence_of(fresh);
    memory.counts += taken;
    vec2 shares = taken / max(memory.counts, 1.0), before = brightness_of(memory.light);
    memory.light = mat2x3(mix(memory.light[0], fresh.light[0], shares.x),
                          mix(memory.light[1], fresh.light[1], shares.y));
    float gap = dot(taken, abs(brightness_of(fresh.light) - before) /
                               max(brightness_of(memory.light), 1e-30));
    memory.deviation = mix(memory.deviation, min(gap, 8.0), shares.x + shares.y);
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    light_texel texel = unpack_texel(texelFetch(samples, pixel, 0));
    remembered_light memory = remembered_light(mat2x3(0), vec2(0), 0.0);
    surface_point point;
    load_surface_point(pixel, point);
    if (!is_empty(texel) && uint64_t(past_light) != 0ul) {
        vec3 from_past_camera =
            point.position + offset_between(frame.previous_camera.position, frame.camera.position);
        memory = recall(pixel, point, from_past_camera);
        float kept = 1.0 - change_around(pixel);
        memory.counts =
            kept * kept *
            min(memory.counts,
                vec2(most_samples.x,
                     most_specular_samples(pixel, point, texel.roughness, from_past_camera)));
        /* A lobe with no new sample would otherwise keep a trace of history as its whole value. */
        memory.counts *= step(0.5, memory.counts);
    }
    add_sample(memory, texel);
    new_history.at[index_of_pixel(pixel)] = pack_history(memory, point);
    texel.light = memory.light;
    texel.noise = mix(vec2(NO_LIGHT_YET), inversesqrt(max(memory.counts, 0.5)),
                      greaterThan(memory.counts, vec2(0)));
    imageStore(blended, pixel, pack_texel(texel));
}
