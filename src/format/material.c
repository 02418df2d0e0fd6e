#include "format/material.h"

brume_material_data brume_material_default(void) {
    brume_material_data material = {
        .base_color = {{1, 1, 1, 1}},
        .specular_color = {{1, 1, 1}},
        .specular = 1,
        .metallic = 1,
        .roughness = 1,
        .ior = 1.5f,
        .alpha_cutoff = 0.5f,
        .normal_scale = 1,
        .occlusion_strength = 1,
    };
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++)
        material.textures[slot] = (brume_texture_use){
            .index = BRUME_NONE, .u_from_uv = {{1, 0, 0}}, .v_from_uv = {{0, 1, 0}}};
    return material;
}
