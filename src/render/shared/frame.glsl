/* The inputs that all passes share: the camera, blue noise and the pre-exposure. */
#ifndef BRUME_FRAME_GLSL
#define BRUME_FRAME_GLSL

#include "render/shared/camera.glsl"

uniform frame_block {
    brume_gpu_frame frame;
    brume_uint_buffer noise_ranks;
    brume_gpu_exposure_buffer exposure;
    brume_gpu_counters_output counters;
};

const uint NOISE_SHADOW = 0u, NOISE_BOUNCE = 2u, NOISE_MARCH = 4u, NOISE_DITHER = 5u;
const uint NOISE_VOLUME_SHADOW = 6u, NOISE_CASCADE = 7u, NOISE_FOG = 8u;
const uint NOISE_RATE = 10u, NOISE_SHUTTER = 12u, NOISE_LOBE = 13u, NOISE_PATH = 14u;
const uint NOISE_SHADOW_RAY = 15u, NOISE_PROBE = 20u, NOISE_SHADOW_TAP = 22u, NOISE_SIBLING = 19u;
const uint NOISE_LOTTERY = 24u;

#define WITH(feature) ((VARIANT & BRUME_WITH_##feature) != 0u)

bool is_in_picture(ivec2 pixel) {
    return all(lessThan(uvec2(pixel), frame.camera.size_px));
}

ivec2 inside_picture(ivec2 pixel) {
    return clamp(pixel, ivec2(0), ivec2(frame.camera.size_px) - 1);
}

uint index_of_pixel(ivec2 pixel) {
    return uint(pixel.y) * frame.camera.size_px.x + uint(pixel.x);
}

/* Blue across pixels. From frame to frame it advances by `stride`, a fraction of 2^32. */
float strided_noise(ivec2 pixel, uint dimension, uint stride) {
    uint shift = hash(dimension + hash(frame.seed));
    uvec2 texel = (uvec2(pixel) + uvec2(shift, shift >> 16)) % BRUME_NOISE_SIDE;
    return unit_from_bits(noise_ranks.at[texel.y * BRUME_NOISE_SIDE + texel.x] +
                          frame.sample_index * stride);
}

/* The strides are the golden ratio and Roberts's R2 pair, which fill their space evenly. */
float blue_noise(ivec2 pixel, uint dimension) {
    return strided_noise(pixel, dimension, 0x9e3779b9u);
}

vec2 blue_noise_pair(ivec2 pixel, uint dimension) {
    return vec2(strided_noise(pixel, dimension, 0xc13fa9a9u),
                strided_noise(pixel, dimension + 1u, 0x91e10da5u));
}

float pre_exposure() {
    return frame.pre_exposed != 0u ? exposure.at[0].next_scale : 1.0;
}

/* What white shows as on an unlit surface. One nit would be black beside daylight, so pictures that
 * are only for display give it the brightness of their own white. */
float unlit_white_nits() {
    return frame.unlit_follows_exposure != 0u ? 1.0 / exposure.at[0].display_per_nit : 1.0;
}

/* Keeps infinities and NaNs out of history and metering. */
vec3 storable(vec3 color) {
    float limit = frame.pre_exposed != 0u ? 65504.0 : FAR_AWAY;
    return mix(vec3(0), min(color, limit), greaterThan(color, vec3(0)));
}

/* Pixels from `pixel` to where the previous camera saw something that was at `relative` to it. */
vec2 motion_towards(ivec2 pixel, vec4 relative) {
    vec4 clip = clip_from_relative(frame.previous_camera, relative);
    return clip.w > 0.0 ? clip.xy / clip.w - (vec2(pixel) + 0.5) : vec2(0);
}

/* Of whatever stands still at a planar depth. */
vec2 camera_motion(ivec2 pixel, float depth_m) {
    camera_ray ray = ray_through(frame.camera, pixel);
    vec3 travel = offset_between(frame.previous_camera.position, frame.camera.position);
    return motion_towards(pixel, vec4(travel + ray.origin + depth_m * ray.direction, 1));
}

#endif
