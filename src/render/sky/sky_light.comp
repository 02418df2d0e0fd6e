#version 460
#include "gpu/dispatch.glsl"

#include "render/sky/sky.glsl"
#include "render/surface/surface.glsl"

uniform sampler2D albedo_table, color;
uniform writeonly image2D sum;

vec3 reflected_sky(surface_point point, surface_material material) {
    const float side = float(BRUME_ALBEDO_TABLE_SIDE);
    vec2 place = vec2(saturate(dot(point.normal, point.to_eye)), material.roughness);
    vec2 shares = textureLod(albedo_table, (place * (side - 1.0) + 0.5) / side, 0.0).xy;
    vec3 dielectric =
        material.facing_reflectance * shares.x + material.grazing_reflectance * shares.y;
    vec3 specular = mix(dielectric, material.base_color * shares.x + shares.y, material.metallic);
    vec3 diffuse = material.base_color * (1.0 - material.metallic) * (1.0 - largest(dielectric));

    /* A rough lobe leans from the mirror direction towards the normal. */
    float alpha = material.roughness * material.roughness;
    vec3 lobe = mix(reflect(-point.to_eye, point.normal), point.normal, alpha);
    return material.occlusion * (diffuse * sky_on_matte(point.normal) +
                                 specular * sky_on_gloss(lobe, material.roughness));
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    surface_point point;
    vec3 nits = vec3(0);
    if (!load_surface_point(pixel, point)) {
        nits = sky_towards(-point.to_eye);
    } else if (sky.lights_scene != 0u) {
        surface_material material = load_surface_material(pixel);
        nits = material.unlit ? vec3(0) : reflected_sky(point, material);
    }
    vec4 before = texelFetch(color, pixel, 0);
    imageStore(sum, pixel, vec4(storable(before.rgb + nits * pre_exposure()), before.a));
}
