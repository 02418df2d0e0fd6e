#version 460
/* Gives indirect light the lobes' albedos back, and adds it to the picture. */
#include "gpu/dispatch.glsl"

#include "render/denoise/texel.glsl"
#include "render/sky/albedo.glsl"
#include "render/sky/sky.glsl"
#include "render/surface/surface.glsl"

uniform apply_block {
    ivec2 taken_px; /* with QUADS: the pixel of each that the light was found for */
};
uniform usampler2D light;
uniform sampler2D color;
uniform writeonly image2D sum;

/* Minus log2 of how much a point should have of the light that was found for another pixel. */
float unlikeness_to(surface_point point, float roughness, ivec2 pixel, light_texel other) {
    camera_ray ray = ray_through(frame.camera, pixel);
    float height_m =
        dot(ray.origin + other.depth_m * ray.direction - point.position, point.geometric_normal);
    vec3 change = vec3(other.normal - normal_for_filter(point.normal), other.roughness - roughness);
    return min(abs(height_m) / pixel_width_m(frame.camera, abs(point.depth_m)) +
                   40.0 * dot(change, change),
               40.0);
}

mat2x3 enlarge_light(ivec2 pixel, surface_point point, float roughness) {
    vec2 place = 0.5 * vec2(pixel - taken_px);
    /* This is for a thing too thin to have been taken, with nothing but the sky around it. */
    bool is_open = sky.lights_scene != 0u &&
                   load_surface_depth(inside_picture((pixel & ~1) + taken_px)) >= FAR_AWAY;
    float total = 1e-20;
    vec3 open = total * float(is_open) * sky_on_matte(point.normal);
    mat2x3 sums = mat2x3(open, open);
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 texel =
            clamp(ivec2(floor(place)) + ivec2(i & 1, i >> 1), ivec2(0), textureSize(light, 0) - 1);
        light_texel other = unpack_texel(texelFetch(light, texel, 0));
        vec2 shares = max(1.0 - abs(vec2(texel) - place), 0.02);
        float weight =
            is_empty(other)
                ? 0.0
                : shares.x * shares.y *
                      exp2(-unlikeness_to(point, roughness, 2 * texel + taken_px, other));
        sums += weight * other.light;
        total += weight;
    }
    return sums / total;
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    vec4 result = texelFetch(color, pixel, 0);
    surface_material material = load_surface_material(pixel);
    surface_point point;
    if (load_surface_point(pixel, point) && !material.unlit) {
        mat2x3 nits = WITH(QUADS) ? enlarge_light(pixel, point, material.roughness)
                                  : unpack_texel(texelFetch(light, pixel, 0)).light;
        lobe_albedos albedos = albedos_of(material, dot(point.normal, point.to_eye));
        result.rgb = storable(
            result.rgb + (albedos.diffuse * nits[0] + albedos.specular * nits[1]) * pre_exposure());
    }
    imageStore(sum, pixel, result);
}
