/* What a surface reflects of the unoccluded sky. */
#include "render/light/brdf.glsl"
#include "render/sky/sky.glsl"

uniform sampler2D albedo_table;

vec3 reflected_sky(surface_point point, surface_material material) {
    if (sky.lights_scene == 0u)
        return vec3(0);
    const float side = float(BRUME_ALBEDO_TABLE_SIDE);
    vec2 place = vec2(saturate(dot(point.normal, point.to_eye)), material.roughness);
    vec2 shares = textureLod(albedo_table, (place * (side - 1.0) + 0.5) / side, 0.0).xy;
    vec3 dielectric =
        material.facing_reflectance * shares.x + material.grazing_reflectance * shares.y;
    vec3 specular = mix(dielectric, material.base_color * shares.x + shares.y, material.metallic);
    vec3 diffuse = diffuse_color(material) * (1.0 - largest(dielectric));

    /* A rough lobe leans from the mirror direction towards the normal. */
    float alpha = material.roughness * material.roughness;
    vec3 lobe = mix(reflect(-point.to_eye, point.normal), point.normal, alpha);
    return material.occlusion * (diffuse * sky_on_matte(point.normal) +
                                 specular * sky_on_gloss(lobe, material.roughness));
}
