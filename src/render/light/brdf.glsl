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

/* Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps", 2023. */
vec3 sample_visible_facet(vec3 to_eye, float alpha, vec2 random) {
    vec3 stretched = normalize(vec3(alpha * to_eye.xy, to_eye.z));
    float z = mix(1.0, -stretched.z, random.x), turn = 2.0 * PI * random.y;
    vec3 facet = stretched + vec3(sqrt(saturate(1.0 - z * z)) * vec2(cos(turn), sin(turn)), z);
    return normalize(vec3(alpha * facet.xy, facet.z));
}

vec3 dielectric_fresnel(surface_material material, float grazing) {
    return mix(material.facing_reflectance, vec3(material.grazing_reflectance), grazing);
}

vec3 diffuse_color(surface_material material) {
    return material.base_color * ((1.0 - material.metallic) * (1.0 - material.transmission));
}

/* Without the cosine. */
vec3 diffuse_brdf(surface_material material, vec3 to_eye, vec3 to_light) {
    float grazing = schlick_weight(sqrt(saturate(0.5 + 0.5 * dot(to_eye, to_light))));
    return diffuse_color(material) * ((1.0 - largest(dielectric_fresnel(material, grazing))) / PI);
}

/* With the cosine. */
vec3 specular_reflectance(surface_material material, float alpha, vec3 normal, vec3 to_eye,
                          vec3 to_light) {
    vec3 halfway = normalize_or(to_eye + to_light, normal);
    float cos_light = saturate(dot(normal, to_light)),
          grazing = schlick_weight(dot(to_eye, halfway));
    vec3 fresnel = mix(dielectric_fresnel(material, grazing),
                       mix(material.base_color, vec3(1), grazing), material.metallic);
    return fresnel * (facet_density(normal, halfway, alpha) *
                      facet_visibility(abs(dot(normal, to_eye)), cos_light, alpha) * cos_light);
}

#endif
