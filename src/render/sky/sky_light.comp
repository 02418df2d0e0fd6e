#version 460
#include "gpu/dispatch.glsl"

#include "render/occlusion/occluded.glsl"
#include "render/sky/atmosphere.glsl"
#include "render/surface/surface.glsl"

uniform sky_light_block {
    uint is_reflected;
};
uniform sampler2D color;
uniform writeonly image2D sum;

/* A disc is no smaller than a pixel, and darker towards its limb. */
float disc_per_lux(vec3 direction, int sun, float pixel_radians) {
    float radius = max(sky.atmosphere.sun_radii[sun], pixel_radians);
    float off_center = distance(direction, sky.atmosphere.to_suns[sun]) / radius;
    return off_center < 1.0
               ? (0.5 + 0.75 * sqrt(1.0 - off_center * off_center)) / (PI * radius * radius)
               : 0.0;
}

/* One star in each cell of a grid around the camera, and few of them bright. */
float starlight(vec3 direction, float pixel_radians) {
    const float cells_per_radian = 40.0;
    ivec3 cell = ivec3(floor(direction * cells_per_radian));
    vec4 random = unpackUnorm4x8(hash(uint(cell.x) + hash(uint(cell.y) + hash(uint(cell.z)))));
    vec3 star = normalize(vec3(cell) + 0.2 + 0.6 * random.xyz);
    float radius = max(0.6 * pixel_radians, 1e-4), off_center = distance(direction, star) / radius;
    return 4e-5 * pow(random.w + 1e-3, 12.0) * exp(-off_center * off_center) / (radius * radius);
}

vec3 bodies_in_sky(vec3 direction) {
    float pixel_radians = frame.camera.orthographic != 0u ? 1e-3 : pixel_width_m(frame.camera, 1.0);
    vec3 light = vec3(sky.atmosphere.night_glow * starlight(direction, pixel_radians));
    [[unroll]] for (int sun = 0; sun < 2; sun++) light +=
        sky.atmosphere.sun_lux[sun] * disc_per_lux(direction, sun, pixel_radians);
    return light * sky.nits_per_unit *
           transmittance_to_space(sky.atmosphere.altitude_km, direction.y);
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    vec4 before = texelFetch(color, pixel, 0);
    surface_point point;
    vec3 nits = vec3(0);
    if (load_surface_point(pixel, point) && !is_shadow_catcher(pixel)) {
        surface_material material = load_surface_material(pixel);
        if (!material.unlit && is_reflected != 0u)
            nits = WITH(OCCLUSION) ? reflected_open_sky(pixel, point, material)
                                   : reflected_sky(point, material);
    } else if (frame.hides_sky == 0u) {
        nits = sky_towards(-point.to_eye);
        if (sky.is_atmosphere != 0u)
            nits += bodies_in_sky(-point.to_eye);
        /* It shows through a shadow catcher, as footage would. */
        nits *= 1.0 - before.a;
    }
    imageStore(sum, pixel, vec4(storable(before.rgb + nits * pre_exposure()), before.a));
}
