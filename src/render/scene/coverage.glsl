/* Whether a surface with holes stops a fragment or a ray. A see-through one does so by chance. */
#ifndef BRUME_COVERAGE_GLSL
#define BRUME_COVERAGE_GLSL

#include "render/scene/textures.glsl"
#include "render/shared/frame.glsl"

/* Clear glass still stops this share, so that it shows its reflections. */
const float GLASS_COVERAGE = 0.12;

bool has_holes(uint material) {
    return (materials.at[material].flags & BRUME_MATERIAL_HAS_HOLES) != 0u;
}

/* 1 if the slot has no texture. */
vec4 sample_slot_once(scene_triangle triangle, uint slot, triangle_point point) {
    if ((materials.at[triangle.material].used_slots & (1u << slot)) == 0u)
        return vec4(1);
    brume_texture_use use = materials.at[triangle.material].textures[slot];
    return sample_texture_once(use, footprint_of(use, triangle, point));
}

float coverage_at(scene_triangle triangle, triangle_point point) {
    uint material = triangle.material, flags = materials.at[material].flags;
    float alpha = 1.0;
    if ((flags & (BRUME_MATERIAL_MASKED | BRUME_MATERIAL_BLENDED)) != 0u)
        alpha = materials.at[material].base_color.a * triangle_color(triangle, point.weights).a *
                sample_slot_once(triangle, BRUME_SLOT_BASE_COLOR, point).a;
    if ((flags & BRUME_MATERIAL_MASKED) != 0u)
        alpha = step(materials.at[material].alpha_cutoff, alpha);
    float transmission = materials.at[material].transmission;
    if (transmission > 0.0)
        transmission *= sample_slot_once(triangle, BRUME_SLOT_TRANSMISSION, point).r;
    return alpha * mix(1.0, GLASS_COVERAGE, transmission);
}

/* Every triangle has its own noise and stride through time, so layers decide independently. */
bool stops(scene_triangle triangle, triangle_point point, ivec2 pixel) {
    float coverage = coverage_at(triangle, point);
    if (coverage <= 0.0 || coverage >= 1.0)
        return coverage > 0.0;
    uint key = hash(triangle.instance + hash(triangle.vertices.x + hash(triangle.vertices.z)));
    return strided_noise(pixel, key, 0x9e3779b9u + (key >> 8) - (1u << 23)) < coverage;
}

#endif
