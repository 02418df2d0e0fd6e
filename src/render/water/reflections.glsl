/* What the water's rays have found. In a large real-time picture a texel stands for 2x2 or 4x4
 * pixels, of which one, by turns, has had its ray. */
#ifndef BRUME_REFLECTIONS_GLSL
#define BRUME_REFLECTIONS_GLSL

#include "render/shared/rgbe.glsl"
#include "render/water/water.glsl"

uniform reflections_block {
    uint reflection_shift; /* from a pixel to its texel; BRUME_NONE if nothing is reflected */
};

struct reflected_ray {
    vec4 light; /* nits, and the share of the sky that the scene hides */
    vec3 normal;
    ivec2 pixel;
};

/* A texel with no water is 0. */
uvec4 pack_reflection(reflected_ray ray) {
    return uvec4(pack_rgbe(ray.light.rgb), floatBitsToUint(ray.light.a),
                 pack_direction(ray.normal.xzy), uint(ray.pixel.x | ray.pixel.y << 16) + 1u);
}

reflected_ray unpack_reflection(uvec4 bits) {
    return reflected_ray(vec4(unpack_rgbe(bits.x), uintBitsToFloat(bits.y)),
                         unpack_direction(bits.z).xzy,
                         ivec2((bits.w - 1u) & 0xffffu, (bits.w - 1u) >> 16));
}

#endif
