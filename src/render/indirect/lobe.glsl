/* The lobe that a pixel samples in this frame, and how much it needs a path of its own. */
#ifndef BRUME_LOBE_GLSL
#define BRUME_LOBE_GLSL

#include "render/denoise/history.glsl"
#include "render/indirect/first_ray.glsl"
#include "render/path/scatterer.glsl"

struct first_lobe {
    scatterer at; /* with that lobe alone */
    vec3 albedo;
    float chance;
    uint flags; /* BRUME_PATH_* */
    uint rank;
};

/* Below this roughness, a reflection shows the texture of what it meets. */
const float SHARP_ROUGHNESS = 0.25;

/* The cache's voxels fit inside a wide lobe, but not a narrow one. */
uint rank_of(ivec2 pixel, bool is_specular, float roughness) {
    uint rank = indirect.uses_scores != 0u && is_specular
                    ? uint(clamp(8.0 * (0.55 - roughness), 0.0, 3.0))
                    : 0u;
    if (indirect.uses_variance != 0u)
        rank += uint(clamp(log2(4.0 * recall_nearest(pixel).deviation + 1e-3), 0.0, 2.0));
    return rank;
}

bool choose_lobe(ivec2 pixel, out first_lobe lobe) {
    surface_point point;
    surface_material material = load_surface_material(pixel);
    if (!load_surface_point(pixel, point) || material.unlit)
        return false;
    lobe_albedos albedos = albedos_of(material, dot(point.normal, point.to_eye));
    /* The denoiser cannot fill in a sharp reflection from afar, so that needs more of the pixels.
     */
    float specular_chance =
        chance_of_specular(albedos, mix(0.5, 0.125, saturate(2.0 * material.roughness)));
    bool is_specular = blue_noise(pixel, NOISE_LOBE) < specular_chance;
    lobe.at = scatterer(point, material, float(is_specular), vec3(0), BRUME_USE_SURFACES);
    lobe.albedo = max(is_specular ? albedos.specular : albedos.diffuse, 1e-6);
    lobe.chance = is_specular ? specular_chance : 1.0 - specular_chance;
    lobe.flags = !is_specular
                     ? 0u
                     : BRUME_PATH_IS_SPECULAR |
                           (material.roughness < SHARP_ROUGHNESS ? BRUME_PATH_IS_SHARP : 0u);
    lobe.rank = rank_of(pixel, is_specular, material.roughness);
    return true;
}

#endif
