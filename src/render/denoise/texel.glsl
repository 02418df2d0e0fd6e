/* All that the filters need of a pixel, in one texel. Its light is over the lobes' albedos, and of
 * pairs, the diffuse lobe comes first. */
#ifndef BRUME_TEXEL_GLSL
#define BRUME_TEXEL_GLSL

#include "render/shared/frame.glsl"
#include "render/shared/rgbe.glsl"

struct light_texel {
    float depth_m, roughness;
    vec2 normal; /* octahedral, around the camera's axis */
    mat2x3 light;
    vec2 noise; /* the relative deviation of each; NO_LIGHT_YET where that lobe has no sample */
};

/* Noise keeps 4 bits of its exponent and 4 of its mantissa, from here up. */
const uint LEAST_NOISE_BITS = 114u << 23;
const float NO_LIGHT_YET = 7.75, MOST_NOISE = 7.0;

vec2 normal_for_filter(vec3 normal) {
    return octahedron_from(normal *
                           mat3(frame.camera.right, frame.camera.down, -frame.camera.forward));
}

uvec4 pack_texel(light_texel texel) {
    uvec2 noise = (max(floatBitsToUint(min(texel.noise, NO_LIGHT_YET)), LEAST_NOISE_BITS) -
                   LEAST_NOISE_BITS + (1u << 18)) >>
                  19;
    return uvec4((floatBitsToUint(texel.depth_m) & ~0xffu) |
                     uint(255.0 * saturate(texel.roughness) + 0.5),
                 packSnorm4x8(vec4(texel.normal, 0, 0)) | noise.x << 16 | noise.y << 24,
                 pack_rgbe(texel.light[0]), pack_rgbe(texel.light[1]));
}

light_texel unpack_texel(uvec4 bits) {
    uvec2 noise = uvec2(bits.y >> 16 & 0xffu, bits.y >> 24);
    return light_texel(uintBitsToFloat(bits.x), unpackUnorm4x8(bits.x).x, unpackSnorm4x8(bits.y).xy,
                       mat2x3(unpack_rgbe(bits.z), unpack_rgbe(bits.w)),
                       uintBitsToFloat((noise << 19) + LEAST_NOISE_BITS));
}

light_texel empty_texel() {
    return light_texel(2.0 * FAR_AWAY, 0.0, vec2(0), mat2x3(0), vec2(NO_LIGHT_YET));
}

bool is_empty(light_texel texel) {
    return texel.depth_m >= FAR_AWAY;
}

/* 1 for each lobe that has a sample. */
vec2 presence_of(light_texel texel) {
    return vec2(lessThan(texel.noise, vec2(NO_LIGHT_YET)));
}

vec2 brightness_of(mat2x3 light) {
    return vec3(1.0 / 3.0) * light;
}

#endif
