/* What a surface reflects of the unoccluded sky. */
#ifndef BRUME_REFLECTED_GLSL
#define BRUME_REFLECTED_GLSL

#include "render/sky/albedo.glsl"
#include "render/sky/sky.glsl"

/* A rough lobe leans from the mirror direction towards the normal. */
vec3 middle_of_lobe(surface_point point, float roughness) {
    return mix(reflect(-point.to_eye, point.normal), point.normal, roughness * roughness);
}

vec3 reflected_sky(surface_point point, surface_material material) {
    if (sky.lights_scene == 0u)
        return vec3(0);
    lobe_albedos albedos = albedos_of(material, dot(point.normal, point.to_eye));
    vec3 lobe = middle_of_lobe(point, material.roughness);
    return material.occlusion * (albedos.diffuse * sky_on_matte(point.normal) +
                                 albedos.specular * sky_on_gloss(lobe, material.roughness));
}

#endif
