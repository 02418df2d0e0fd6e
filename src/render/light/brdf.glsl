/* glTF's metallic-roughness BRDF (appendix B of its specification), with KHR_materials_specular. */
#ifndef BRUME_BRDF_GLSL
#define BRUME_BRDF_GLSL

#include "render/surface/packing.glsl"

/* A perfect mirror would show a point light in no pixel at all. */
const float LEAST_ALPHA = 0.002;

/* GGX. The cross product keeps its precision near the peak. */
float facet_density(vec3 normal, vec3 halfway, float alpha) {
    vec3 across = cross(normal, halfway);
    float height = alpha * dot(normal, halfway);
    float ratio = alpha / (dot(across, across) + height * height);
    return ratio * ratio / PI;
}

/* Smith's height-correlated masking, over 4 cos cos. */
float facet_visibility(float cos_eye, float cos_light, float alpha) {
    float squared = alpha * alpha;
    return 0.5 / max(cos_light * sqrt(mix(cos_eye * cos_eye, 1.0, squared)) +
                         cos_eye * sqrt(mix(cos_light * cos_light, 1.0, squared)),
                     1e-9);
}

float schlick_weight(float cosine) {
    float rest = saturate(1.0 - cosine), squared = rest * rest;
    return squared * squared * rest;
}

/* The BRDF times the cosine. A light of some `spread` widens its highlight. */
vec3 reflectance_towards(surface_material material, vec3 normal, vec3 to_eye, vec3 to_light,
                         float spread) {
    vec3 halfway = normalize_or(to_eye + to_light, normal);
    float cos_light = saturate(dot(normal, to_light));
    float alpha = clamp(length(vec2(material.roughness * material.roughness, 0.35 * spread)),
                        LEAST_ALPHA, 1.0);
    float specular = facet_density(normal, halfway, alpha) *
                     facet_visibility(abs(dot(normal, to_eye)), cos_light, alpha);
    float grazing = schlick_weight(dot(to_eye, halfway));
    vec3 fresnel = mix(material.facing_reflectance, vec3(material.grazing_reflectance), grazing);
    vec3 dielectric = (1.0 - largest(fresnel)) / PI * material.base_color + fresnel * specular;
    vec3 metal = mix(material.base_color, vec3(1), grazing) * specular;
    return mix(dielectric, metal, material.metallic) * cos_light;
}

#endif
