#version 460
/* Blends each reflected ray with those of the frames before, as far as the rays around it are
 * noisy. Where they agree, the reflection follows the waves at once. */
#include "gpu/dispatch.glsl"

#include "render/water/reflections.glsl"

uniform blend_block {
    uint has_past;
};

uniform usampler2D fresh, past;
uniform sampler2D water_motion;
uniform writeonly uimage2D blended;

const float FRESH_WEIGHT = 0.15, TOLERATED_DEVIATIONS = 1.0;

ivec2 last_texel() {
    return ivec2(frame.camera.size_px - 1u) >> reflection_shift;
}

vec4 keep_plausible(ivec2 texel, vec4 light) {
    vec4 sum = vec4(0), squares = vec4(0), scale = vec4(vec3(pre_exposure()), 1);
    float count = 0.0;
    [[unroll]] for (int i = 0; i < 25; i++) {
        uvec4 bits =
            texelFetch(fresh, clamp(texel + ivec2(i % 5, i / 5) - 2, ivec2(0), last_texel()), 0);
        vec4 other = unpack_reflection(bits).light * scale;
        sum += other;
        squares += other * other;
        count += float(bits.w != 0u);
    }
    vec4 mean = sum / count,
         slack = TOLERATED_DEVIATIONS * sqrt(max(squares / count - mean * mean, 0.0));
    return clamp(light * scale, mean - slack, mean + slack) / scale;
}

void main() {
    ivec2 texel = thread_pixel();
    if (any(greaterThan(texel, last_texel())))
        return;
    uvec4 bits = texelFetch(fresh, texel, 0);
    reflected_ray ray = unpack_reflection(bits);
    if (bits.w != 0u && has_past != 0u) {
        vec2 motion = texelFetch(water_motion, ray.pixel, 0).xy / float(1u << reflection_shift);
        ivec2 before = texel + ivec2(floor(motion + blue_noise_pair(texel, NOISE_RATE)));
        uvec4 past_bits = texelFetch(past, clamp(before, ivec2(0), last_texel()), 0);
        float kept = (1.0 - FRESH_WEIGHT) * smoothstep(0.05, 0.2, load_water(ray.pixel).roughness);
        if (past_bits.w != 0u && kept > 0.0) {
            ray.light =
                mix(ray.light, keep_plausible(texel, unpack_reflection(past_bits).light), kept);
            bits = pack_reflection(ray);
        }
    }
    imageStore(blended, texel, bits);
}
