/* Where a path scatters: a point of a surface, or of a medium. */
#ifndef BRUME_SCATTERER_GLSL
#define BRUME_SCATTERER_GLSL

#include "render/light/light_layout.h"
#include "render/path/random.glsl"
#include "render/sky/albedo.glsl"

struct scatterer {
    surface_point point;       /* a medium's has no normals */
    surface_material material; /* a medium's albedo is its base colour */
    /* Of sampling that lobe. A lobe that is never sampled is left out. */
    float specular_chance;
    vec3 phase_lobes; /* two anisotropies, and the share of the second */
    uint use;         /* BRUME_USE_*, for the lights */
};

bool is_medium(scatterer at) {
    return at.use != BRUME_USE_SURFACES;
}

float alpha_of(surface_material material) {
    return max(material.roughness * material.roughness, LEAST_ALPHA);
}

/* A faint lobe is taken at least `least` of the time, since its light may be bright. */
float chance_of_specular(lobe_albedos albedos, float least) {
    float diffuse = largest(albedos.diffuse), specular = largest(albedos.specular);
    if (diffuse <= 0.0 || specular <= 0.0)
        return float(specular > 0.0);
    return clamp(specular / (diffuse + specular), least, 1.0 - least);
}

scatterer surface_scatterer(surface_point point, surface_material material) {
    lobe_albedos albedos = albedos_of(material, dot(point.normal, point.to_eye));
    return scatterer(point, material, chance_of_specular(albedos, 0.1), vec3(0),
                     BRUME_USE_SURFACES);
}

scatterer medium_scatterer(vec3 position, vec3 to_eye, vec3 albedo, vec3 phase_lobes, uint use) {
    return scatterer(surface_point(position, to_eye, 0.0, vec3(0), vec3(0), 0.0, 0.0, 0u),
                     surface_material(albedo, 0.0, 1.0, vec3(0), 0.0, 1.0, 0.0, false), 0.0,
                     phase_lobes, use);
}

/* Of directions that are mirrored in visible facets. */
float specular_density(surface_point point, float alpha, vec3 direction) {
    float cos_eye = abs(dot(point.normal, point.to_eye));
    vec3 halfway = normalize_or(point.to_eye + direction, point.normal);
    return 0.5 * facet_density(point.normal, halfway, alpha) /
           (cos_eye + sqrt(mix(cos_eye * cos_eye, 1.0, alpha * alpha)));
}

/* The share of a lux from `direction` that becomes nits, and the density of sampling it. */
vec4 evaluate_scattering(scatterer at, vec3 direction) {
    surface_point point = at.point;
    if (is_medium(at)) {
        float cosine = -dot(point.to_eye, direction);
        return vec4(at.material.base_color, 1) * mix(henyey_greenstein(cosine, at.phase_lobes.x),
                                                     henyey_greenstein(cosine, at.phase_lobes.y),
                                                     at.phase_lobes.z);
    }
    float cosine = dot(point.normal, direction), alpha = alpha_of(at.material);
    vec4 sum = vec4(0);
    if (cosine > 0.0 && at.specular_chance < 1.0)
        sum += cosine * vec4(diffuse_brdf(at.material, point.to_eye, direction),
                             (1.0 - at.specular_chance) / PI);
    if (cosine > 0.0 && at.specular_chance > 0.0)
        sum += vec4(specular_reflectance(at.material, alpha, point.normal, point.to_eye, direction),
                    at.specular_chance * specular_density(point, alpha, direction));
    return sum;
}

/* Around +Z. This form of the inverse stays exact as the anisotropy goes to 0. */
vec3 sample_henyey_greenstein(float anisotropy, vec2 random) {
    float even = 2.0 * random.x - 1.0, lean = 1.0 + anisotropy * even;
    float cosine = (even + anisotropy) / lean + 0.5 * anisotropy * (1.0 - anisotropy * anisotropy) *
                                                    (1.0 - even * even) / (lean * lean);
    return vec3(sample_disc(vec2(saturate(1.0 - cosine * cosine), random.y)), cosine);
}

/* `spread` is about the angle, in radians, of the lobe that it came from. */
vec3 sample_scattering(scatterer at, vec2 random, out float spread) {
    spread = 1.0;
    if (is_medium(at)) {
        float anisotropy = choose(at.phase_lobes.z, random.x) ? at.phase_lobes.y : at.phase_lobes.x;
        return normalize(basis_around(-at.point.to_eye) *
                         sample_henyey_greenstein(anisotropy, random));
    }
    mat3 basis = basis_around(at.point.normal);
    if (!choose(at.specular_chance, random.x))
        return basis * sample_cosine(random);
    float alpha = alpha_of(at.material);
    spread = min(2.0 * alpha, 1.0);
    return reflect(-at.point.to_eye,
                   basis * sample_visible_facet(at.point.to_eye * basis, alpha, random));
}

/* The power heuristic: the weight of a sample of density `own` that another way could have found.
 */
float share_of_strategy(float own, float other) {
    float ratio = min(other / max(own, 1e-30), 1e15);
    return 1.0 / (1.0 + ratio * ratio);
}

#endif
