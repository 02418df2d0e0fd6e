/* Evaluates a glTF material at a point of a triangle. */
#include "render/scene/textures.glsl"
#include "render/surface/packing.glsl"

/* What the textures say; 1 for a slot that has none. */
struct material_texels {
    vec3 base_color, emission;
    vec4 specular_color;
    vec2 roughness_metallic, normal;
    float occlusion, specular;
};

/* A loop over the slots keeps the sampling code to one copy. */
material_texels sample_slots(scene_triangle triangle, triangle_point point, uint most_taps) {
    material_texels texels = material_texels(vec3(1), vec3(1), vec4(1), vec2(1), vec2(1), 1.0, 1.0);
    uint slots = materials.at[triangle.material].used_slots & ~(1u << BRUME_SLOT_TRANSMISSION);
    for (; slots != 0u; slots &= slots - 1u) {
        uint slot = uint(findLSB(slots));
        brume_texture_use use = materials.at[triangle.material].textures[slot];
        vec4 texel = sample_texture(use, footprint_of(use, triangle, point), most_taps);
        texels.base_color = slot == BRUME_SLOT_BASE_COLOR ? texel.rgb : texels.base_color;
        texels.emission = slot == BRUME_SLOT_EMISSION ? texel.rgb : texels.emission;
        texels.specular_color = slot == BRUME_SLOT_SPECULAR_COLOR ? texel : texels.specular_color;
        texels.roughness_metallic =
            slot == BRUME_SLOT_METALLIC_ROUGHNESS ? texel.gb : texels.roughness_metallic;
        texels.normal = slot == BRUME_SLOT_NORMAL ? texel.rg : texels.normal;
        texels.occlusion = slot == BRUME_SLOT_OCCLUSION ? texel.r : texels.occlusion;
        texels.specular = slot == BRUME_SLOT_SPECULAR ? texel.a : texels.specular;
    }
    return texels;
}

surface_material evaluate_material(uint index, material_texels texels, vec3 vertex_color) {
    brume_material_data source = materials.at[index];
    surface_material material;
    material.base_color = source.base_color.rgb * texels.base_color * vertex_color;
    material.occlusion = mix(1.0, texels.occlusion, source.occlusion_strength);
    material.transmission = 0.0;
    material.unlit = (source.flags & BRUME_MATERIAL_UNLIT) != 0u;
    vec3 specular_color = source.specular_color * texels.specular_color.rgb;
    if ((source.flags & BRUME_MATERIAL_SPECULAR_GLOSSINESS) != 0u) {
        material.metallic = 0.0;
        material.roughness = 1.0 - (1.0 - source.roughness) * texels.specular_color.a;
        material.facing_reflectance = specular_color;
        material.grazing_reflectance = 1.0;
        return material;
    }
    float amplitude = (source.ior - 1.0) / (source.ior + 1.0);
    material.metallic = source.metallic * texels.roughness_metallic.y;
    material.roughness = source.roughness * texels.roughness_metallic.x;
    material.grazing_reflectance = source.specular * texels.specular;
    material.facing_reflectance =
        min(amplitude * amplitude * specular_color, 1.0) * material.grazing_reflectance;
    return material;
}
