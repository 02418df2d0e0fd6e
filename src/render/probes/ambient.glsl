/* The light on media and see-through surfaces that does not come straight from a lamp or a sun:
 * from the probes, or where there are none, from the sky that is open to them. */
#ifndef BRUME_AMBIENT_GLSL
#define BRUME_AMBIENT_GLSL

#include "render/occlusion/openness.glsl"
#include "render/probes/probes.glsl"
#include "render/sky/reflected.glsl"

vec3 open_sky_in_medium() {
    return sky.lights_scene != 0u ? mean_sky() : vec3(0);
}

/* The cosine lobe keeps two thirds of the light's first moment, and the phase function
 * `anisotropy`. */
float lean_of_phase(float anisotropy) {
    return clamp(1.5 * anisotropy, -1.0, 1.0);
}

/* What a white medium scatters back along `direction`. */
vec3 ambient_in_medium(vec3 position, vec3 direction, float anisotropy, vec2 random) {
    if (!WITH(PROBES))
        return open_sky_in_medium() *
               (WITH(OCCLUSION) ? openness_of_medium(position, random) : 1.0);
    float lean = lean_of_phase(anisotropy);
    probe_light light =
        read_probes(position, lean < 0.0 ? -direction : direction, direction, random, WISH_TO_SEE);
    return light.is_in_range ? mix(light.mean, light.matte, abs(lean)) : open_sky_in_medium();
}

vec3 reflected_ambient(surface_point point, surface_material material, vec2 random) {
    if (WITH(OCCLUSION))
        material.occlusion *= openness_of_surface(point.position, point.geometric_normal, random);
    if (!WITH(PROBES))
        return reflected_sky(point, material);
    vec3 lobe = middle_of_lobe(point, material.roughness);
    probe_light light =
        read_probes(lift_towards_probes(point), point.normal, lobe, random, WISH_TO_SEE);
    if (!light.is_in_range)
        return reflected_sky(point, material);
    lobe_albedos albedos = albedos_of(material, dot(point.normal, point.to_eye));
    vec3 mirrored = light.radiance + light.sky_share * sky_on_gloss(lobe, material.roughness);
    return material.occlusion *
           (albedos.diffuse * light.matte +
            albedos.specular * mix(mirrored, light.matte, material.roughness * material.roughness));
}

#endif
