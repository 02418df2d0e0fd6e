#include "export/gltf/materials.h"

#include <math.h>

typedef struct material_writer {
    brume_glb_textures *textures;
    const brume_model_data *model;
    const brume_material_data *material;
    uint32_t most_side;
    json_t *json;
} material_writer;

static json_t *extension(const material_writer *writer, const char *name) {
    return brume_glb_extension(writer->textures->glb, writer->json, name);
}

static void set_number(json_t *owner, const char *key, float value, float implied) {
    if (value != implied)
        json_object_set_new(owner, key, json_real(value));
}

/* White is implied. */
static void set_color(json_t *owner, const char *key, const float *color, size_t count) {
    if (memcmp((const uint8_t *)color, (const uint8_t *)GLM_VEC4_ONE, count * sizeof *color) != 0)
        json_object_set_new(owner, key, brume_glb_floats(color, count));
}

static bool has_texture(const material_writer *writer, uint32_t slot) {
    return writer->material->textures[slot].index != BRUME_NONE;
}

/* Gives the textureInfo, or null if the slot is empty. */
static json_t *set_texture(const material_writer *writer, json_t *owner, const char *key,
                           uint32_t slot) {
    if (!has_texture(writer, slot))
        return NULL;
    const brume_texture_use *use = &writer->material->textures[slot];
    const brume_texture_data texture =
        brume_texture_reduce(&writer->model->textures[use->index], writer->most_side);
    json_object_set_new(owner, key, brume_glb_use_texture(writer->textures, &texture, use));
    return json_object_get(owner, key);
}

/* For the other workflows this is what a reader shows that lacks their extension. */
static void write_core(const material_writer *writer) {
    const brume_material_data *material = writer->material;
    json_t *core = json_object();
    set_color(core, "baseColorFactor", material->base_color.raw, 4);
    set_texture(writer, core, "baseColorTexture", BRUME_SLOT_BASE_COLOR);
    set_number(core, "metallicFactor",
               material->flags & BRUME_MATERIAL_UNLIT ? 0 : material->metallic, 1);
    set_number(core, "roughnessFactor", material->roughness, 1);
    set_texture(writer, core, "metallicRoughnessTexture", BRUME_SLOT_METALLIC_ROUGHNESS);
    json_object_set_new(writer->json, "pbrMetallicRoughness", core);
}

static void write_coverage(const material_writer *writer) {
    const uint32_t flags = writer->material->flags;
    if (flags & BRUME_MATERIAL_DOUBLE_SIDED)
        json_object_set_new(writer->json, "doubleSided", json_true());
    if (flags & BRUME_MATERIAL_BLENDED) {
        json_object_set_new(writer->json, "alphaMode", json_string("BLEND"));
    } else if (flags & BRUME_MATERIAL_MASKED) {
        json_object_set_new(writer->json, "alphaMode", json_string("MASK"));
        set_number(writer->json, "alphaCutoff", writer->material->alpha_cutoff, 0.5f);
    }
}

static void write_specular_glossiness(const material_writer *writer) {
    const brume_material_data *material = writer->material;
    json_t *json = extension(writer, "KHR_materials_pbrSpecularGlossiness");
    set_color(json, "diffuseFactor", material->base_color.raw, 4);
    set_texture(writer, json, "diffuseTexture", BRUME_SLOT_BASE_COLOR);
    set_color(json, "specularFactor", material->specular_color.raw, 3);
    set_number(json, "glossinessFactor", 1 - material->roughness, 1);
    set_texture(writer, json, "specularGlossinessTexture", BRUME_SLOT_SPECULAR_COLOR);
}

static void write_dielectric(const material_writer *writer) {
    const brume_material_data *material = writer->material;
    if (material->specular != 1 || !glms_vec3_eq(material->specular_color, 1) ||
        has_texture(writer, BRUME_SLOT_SPECULAR) ||
        has_texture(writer, BRUME_SLOT_SPECULAR_COLOR)) {
        json_t *json = extension(writer, "KHR_materials_specular");
        set_number(json, "specularFactor", material->specular, 1);
        set_texture(writer, json, "specularTexture", BRUME_SLOT_SPECULAR);
        set_color(json, "specularColorFactor", material->specular_color.raw, 3);
        set_texture(writer, json, "specularColorTexture", BRUME_SLOT_SPECULAR_COLOR);
    }
    /* Between 0 and 1 an index is not allowed, and its reciprocal reflects as much. */
    const float ior =
        material->ior > 1e-6f && material->ior < 1 ? 1 / material->ior : material->ior;
    if (ior != 1.5f)
        set_number(extension(writer, "KHR_materials_ior"), "ior", ior < 1 ? 0 : ior, 1.5f);
    if (material->transmission > 0) {
        json_t *json = extension(writer, "KHR_materials_transmission");
        set_number(json, "transmissionFactor", material->transmission, 0);
        set_texture(writer, json, "transmissionTexture", BRUME_SLOT_TRANSMISSION);
    }
}

static void write_emission(const material_writer *writer) {
    const float brightest = glms_vec3_max(writer->material->emission_nits);
    if (brightest <= 0)
        return;
    const brume_vec3 color = glms_vec3_divs(writer->material->emission_nits, fmaxf(brightest, 1));
    json_object_set_new(writer->json, "emissiveFactor", brume_glb_floats(color.raw, 3));
    set_texture(writer, writer->json, "emissiveTexture", BRUME_SLOT_EMISSION);
    if (brightest > 1)
        set_number(extension(writer, "KHR_materials_emissive_strength"), "emissiveStrength",
                   brightest, 1);
}

static void write_relief(const material_writer *writer) {
    json_t *normal = set_texture(writer, writer->json, "normalTexture", BRUME_SLOT_NORMAL);
    if (normal)
        set_number(normal, "scale", writer->material->normal_scale, 1);
    json_t *occlusion = set_texture(writer, writer->json, "occlusionTexture", BRUME_SLOT_OCCLUSION);
    if (occlusion)
        set_number(occlusion, "strength", writer->material->occlusion_strength, 1);
}

json_t *brume_glb_material(brume_glb_textures *textures, const brume_model_data *model,
                           const brume_material_data *material, uint32_t most_side) {
    const material_writer writer = {textures, model, material, most_side, json_object()};
    write_core(&writer);
    write_coverage(&writer);
    if (material->flags & BRUME_MATERIAL_UNLIT) {
        extension(&writer, "KHR_materials_unlit");
        return writer.json;
    }
    if (material->flags & BRUME_MATERIAL_SPECULAR_GLOSSINESS)
        write_specular_glossiness(&writer);
    else
        write_dielectric(&writer);
    write_emission(&writer);
    write_relief(&writer);
    return writer.json;
}
