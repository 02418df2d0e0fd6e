/* The water's settings, and its surface in each pixel. */
#ifndef BRUME_WATER_GLSL
#define BRUME_WATER_GLSL

#include "render/shared/frame.glsl"
#include "render/water/water_layout.h"

uniform water_block {
    brume_uvec4_buffer water_pixels;
    brume_gpu_water water;
    brume_waves waves;
};

const vec3 UP = vec3(0, 1, 0);
const uint WATER_ID = 0xffffffffu;

struct water_pixel {
    float depth_m;              /* planar; FAR_AWAY if the pixel does not show the surface */
    bool is_submerged;          /* it looks out from under the water */
    vec3 normal, smooth_normal; /* with and without the ripples; both point up */
    float roughness;
    float foam;      /* the share of the surface that it covers */
    float bubbles;   /* from 0 to 1, beneath it */
    float shoreline; /* from 0 in deep or open water to 1 */
};

uvec4 pack_water(water_pixel found) {
    return uvec4(floatBitsToUint(found.is_submerged ? -found.depth_m : found.depth_m),
                 pack_direction(found.normal.xzy), pack_direction(found.smooth_normal.xzy),
                 packUnorm4x8(vec4(found.roughness, found.foam, found.bubbles, found.shoreline)));
}

water_pixel load_water(ivec2 pixel) {
    uvec4 bits = water_pixels.at[index_of_pixel(pixel)];
    vec4 bytes = unpackUnorm4x8(bits.w);
    return water_pixel(abs(uintBitsToFloat(bits.x)), int(bits.x) < 0, unpack_direction(bits.y).xzy,
                       unpack_direction(bits.z).xzy, bytes.x, bytes.y, bytes.z, bytes.w);
}

/* Whether it shows the surface from above. */
bool is_over_water(ivec2 pixel) {
    return is_in_picture(pixel) &&
           water_pixels.at[index_of_pixel(pixel)].x < floatBitsToUint(FAR_AWAY);
}

vec3 point_at_depth(ivec2 pixel, float depth_m) {
    camera_ray ray = ray_through(frame.camera, pixel);
    return ray.origin + depth_m * ray.direction;
}

/* Beyond this, the surface is as good as the horizon. */
const float HORIZON_M = 1e7;

#endif
