/* What a surface with holes lets through. */
#ifndef BRUME_COVERAGE_GLSL
#define BRUME_COVERAGE_GLSL

#include "render/scene/textures.glsl"
#include "render/shared/frame.glsl"

struct surface_coverage {
    float alpha;
    float transmission; /* as the material has it */
    float glass;        /* the same, less its metal */
    vec3 tint;
    vec2 reflectance; /* of that glass, head on and at grazing angles */
};

bool has_holes(uint material) {
    return (materials.at[material].flags & BRUME_MATERIAL_HAS_HOLES) != 0u;
}

surface_coverage coverage_at(scene_triangle triangle, triangle_point point) {
    brume_material_data material = materials.at[triangle.material];
    vec4 color = material.base_color * triangle_color(triangle, point.weights);
    float transmission = material.transmission, metallic = material.metallic;
    const uint glass_slots = 1u << BRUME_SLOT_TRANSMISSION | 1u << BRUME_SLOT_METALLIC_ROUGHNESS;
    uint slots = 1u << BRUME_SLOT_BASE_COLOR | (transmission > 0.0 ? glass_slots : 0u);
    for (slots &= material.used_slots; slots != 0u; slots &= slots - 1u) {
        uint slot = uint(findLSB(slots));
        brume_texture_use use = materials.at[triangle.material].textures[slot];
        vec4 texel = sample_texture_once(use, footprint_of(use, triangle, point));
        color *= slot == BRUME_SLOT_BASE_COLOR ? texel : vec4(1);
        transmission *= slot == BRUME_SLOT_TRANSMISSION ? texel.r : 1.0;
        metallic *= slot == BRUME_SLOT_METALLIC_ROUGHNESS ? texel.b : 1.0;
    }
    float alpha = (material.flags & BRUME_MATERIAL_BLENDED) != 0u ? saturate(color.a) : 1.0;
    if ((material.flags & BRUME_MATERIAL_MASKED) != 0u)
        alpha = step(material.alpha_cutoff, color.a);
    float amplitude = (material.ior - 1.0) / (material.ior + 1.0);
    return surface_coverage(alpha, transmission, transmission * (1.0 - metallic),
                            clamp(color.rgb, 0.0, 1.0),
                            material.specular * vec2(amplitude * amplitude, 1));
}

bool is_opaque(surface_coverage coverage) {
    return max(1.0 - coverage.alpha, coverage.glass) <= BRUME_OPAQUE_BELOW;
}

/* The share of light that passes, at an angle with that cosine. Glass is thin: it does not bend it.
 */
vec3 passed_light(surface_coverage coverage, float cosine) {
    float reflected = mix(coverage.reflectance.x, coverage.reflectance.y, schlick_weight(cosine));
    return 1.0 - coverage.alpha * (1.0 - coverage.glass * (1.0 - reflected) * coverage.tint);
}

/* Bounded, so that it can be summed and taken away again. */
vec3 absorbance_of(vec3 passed) {
    return -log(clamp(passed, 1e-4, 1.0));
}

#endif
