#include "import/gltf/materials.h"

#include "import/gltf/buffers.h"

#include <float.h>
#include <math.h>

enum {
    FILTER_NEAREST = 9728,
    WRAP_CLAMP = 33071,
    WRAP_MIRROR = 33648
};

/* For factors with no upper bound: far above real use, and products of two stay finite. */
#define LARGE_FACTOR 1e18F

typedef struct material_reader {
    brume_gltf_item item;
    brume_material_data material;
    brume_texture_recipe recipes[BRUME_SLOT_COUNT];
} material_reader;

static uint32_t add_image(brume_gltf_item image) {
    brume_import *import = image.gltf->import;
    const char *uri = brume_gltf_string(image, "uri");
    const char *label = uri && !brume_gltf_is_data_uri(uri) ? brume_gltf_uri_path(import, uri)
                                                            : brume_gltf_label(image);
    brume_bytes bytes;
    brume_error cause;
    if (uri ? brume_gltf_read_uri(import, uri, &bytes, &cause)
            : brume_gltf_view_bytes(image, &bytes))
        return brume_import_add_image(import, label, bytes);
    if (uri)
        brume_import_warn_of_texture(import, label, cause.message);
    return BRUME_NONE;
}

/* The image that an item's "source" names, or BRUME_NONE. */
static uint32_t use_image(brume_gltf_item user) {
    const brume_gltf_item image = brume_gltf_follow(user, "source", BRUME_GLTF_IMAGES);
    if (!image.json)
        return BRUME_NONE;
    brume_gltf_memo *memo = brume_gltf_memo_of(image);
    if (!memo->is_known)
        *memo = (brume_gltf_memo){.is_known = true, .index = add_image(image)};
    return memo->index;
}

static uint32_t choose_image(brume_gltf_item texture) {
    const uint32_t webp = use_image(brume_gltf_extension(texture, "EXT_texture_webp"));
    if (webp != BRUME_NONE)
        return webp;
    if (brume_gltf_has(texture, "source"))
        return use_image(texture);
    /* The decoder will turn this one down, with a warning that names it and its format. */
    return use_image(brume_gltf_extension(texture, "KHR_texture_basisu"));
}

static uint32_t read_wrap(brume_gltf_item sampler, const char *key) {
    const size_t wrap = brume_gltf_size(sampler, key, 0);
    return wrap == WRAP_CLAMP    ? BRUME_WRAP_CLAMP
           : wrap == WRAP_MIRROR ? BRUME_WRAP_MIRROR
                                 : BRUME_WRAP_REPEAT;
}

/* Scales, rotates counter-clockwise as seen with v pointing down, then moves. */
static void read_transform(brume_gltf_item transform, brume_texture_use *use) {
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    brume_gltf_floats(transform, "offset", 2, -FLT_MAX, FLT_MAX, offset);
    brume_gltf_floats(transform, "scale", 2, -FLT_MAX, FLT_MAX, scale);
    const double angle = brume_gltf_number(transform, "rotation", 0, -DBL_MAX, DBL_MAX);
    const float cosine = (float)cos(angle), sine = (float)sin(angle);
    use->u_from_uv = (brume_vec3){{cosine * scale[0], sine * scale[1], offset[0]}};
    use->v_from_uv = (brume_vec3){{0 - sine * scale[0], cosine * scale[1], offset[1]}};
}

/* Leaves the file's own number in `uv_set`. */
static void read_texture(material_reader *reader, uint32_t slot, brume_gltf_item owner,
                         const char *key) {
    const brume_gltf_item info = brume_gltf_child(owner, key);
    const brume_gltf_item texture = brume_gltf_follow(info, "index", BRUME_GLTF_TEXTURES);
    const brume_gltf_item sampler = brume_gltf_follow(texture, "sampler", BRUME_GLTF_SAMPLERS);
    const brume_gltf_item transform = brume_gltf_extension(info, "KHR_texture_transform");
    brume_texture_use *use = &reader->material.textures[slot];
    reader->recipes[slot].image = choose_image(texture);
    const size_t set = brume_gltf_size(transform, "texCoord", brume_gltf_size(info, "texCoord", 0));
    use->uv_set = BRUME_MIN(set, UINT16_MAX);
    use->wrap = (brume_uvec2){{read_wrap(sampler, "wrapS"), read_wrap(sampler, "wrapT")}};
    use->magnify_nearest = brume_gltf_size(sampler, "magFilter", 0) == FILTER_NEAREST;
    read_transform(transform, use);
}

static float read_share(brume_gltf_item item, const char *key, float fallback) {
    return (float)brume_gltf_number(item, key, fallback, 0, 1);
}

static void read_specular_glossiness(material_reader *reader, brume_gltf_item source) {
    brume_material_data *material = &reader->material;
    material->flags |= BRUME_MATERIAL_SPECULAR_GLOSSINESS;
    material->metallic = 0;
    material->roughness = 1 - read_share(source, "glossinessFactor", 1);
    brume_gltf_floats(source, "diffuseFactor", 4, 0, 1, material->base_color.raw);
    brume_gltf_floats(source, "specularFactor", 3, 0, 1, material->specular_color.raw);
    read_texture(reader, BRUME_SLOT_BASE_COLOR, source, "diffuseTexture");
    read_texture(reader, BRUME_SLOT_SPECULAR_COLOR, source, "specularGlossinessTexture");
}

static void read_base_color(material_reader *reader, brume_gltf_item source) {
    brume_gltf_floats(source, "baseColorFactor", 4, 0, 1, reader->material.base_color.raw);
    read_texture(reader, BRUME_SLOT_BASE_COLOR, source, "baseColorTexture");
}

static void read_metallic_roughness(material_reader *reader, brume_gltf_item source) {
    brume_material_data *material = &reader->material;
    read_base_color(reader, source);
    material->metallic = read_share(source, "metallicFactor", 1);
    material->roughness = read_share(source, "roughnessFactor", 1);
    read_texture(reader, BRUME_SLOT_METALLIC_ROUGHNESS, source, "metallicRoughnessTexture");

    const brume_gltf_item specular = brume_gltf_extension(reader->item, "KHR_materials_specular");
    material->specular = read_share(specular, "specularFactor", 1);
    brume_gltf_floats(specular, "specularColorFactor", 3, 0, LARGE_FACTOR,
                      material->specular_color.raw);
    read_texture(reader, BRUME_SLOT_SPECULAR, specular, "specularTexture");
    read_texture(reader, BRUME_SLOT_SPECULAR_COLOR, specular, "specularColorTexture");

    /* The specification allows 0, for a Fresnel term that is always 1. */
    material->ior = (float)brume_gltf_number(
        brume_gltf_extension(reader->item, "KHR_materials_ior"), "ior", 1.5, 0, LARGE_FACTOR);

    const brume_gltf_item transmission =
        brume_gltf_extension(reader->item, "KHR_materials_transmission");
    material->transmission = read_share(transmission, "transmissionFactor", 0);
    read_texture(reader, BRUME_SLOT_TRANSMISSION, transmission, "transmissionTexture");
}

static void read_emission(material_reader *reader) {
    brume_vec3 color = {{0, 0, 0}};
    brume_gltf_floats(reader->item, "emissiveFactor", 3, 0, LARGE_FACTOR, color.raw);
    const double strength =
        brume_gltf_number(brume_gltf_extension(reader->item, "KHR_materials_emissive_strength"),
                          "emissiveStrength", 1, 0, LARGE_FACTOR);
    reader->material.emission_nits = glms_vec3_scale(color, (float)strength);
    read_texture(reader, BRUME_SLOT_EMISSION, reader->item, "emissiveTexture");
}

static void read_surface(material_reader *reader) {
    brume_material_data *material = &reader->material;
    const brume_gltf_item item = reader->item;
    const brume_gltf_item core = brume_gltf_child(item, "pbrMetallicRoughness");
    const brume_gltf_item glossy =
        brume_gltf_extension(item, "KHR_materials_pbrSpecularGlossiness");
    if (brume_gltf_extension(item, "KHR_materials_unlit").json) {
        material->flags |= BRUME_MATERIAL_UNLIT;
        read_base_color(reader, core);
        return;
    }
    if (glossy.json)
        read_specular_glossiness(reader, glossy);
    else
        read_metallic_roughness(reader, core);
    read_emission(reader);
    read_texture(reader, BRUME_SLOT_NORMAL, item, "normalTexture");
    material->normal_scale = (float)brume_gltf_number(brume_gltf_child(item, "normalTexture"),
                                                      "scale", 1, -LARGE_FACTOR, LARGE_FACTOR);
    read_texture(reader, BRUME_SLOT_OCCLUSION, item, "occlusionTexture");
    material->occlusion_strength =
        read_share(brume_gltf_child(item, "occlusionTexture"), "strength", 1);
}

/* Vertices hold two sets of UVs. They get the first two that the material's slots ask for. */
static void assign_uv_sets(material_reader *reader, uint32_t sets[2]) {
    sets[0] = sets[1] = BRUME_NONE;
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++) {
        if (reader->recipes[slot].image == BRUME_NONE)
            continue;
        brume_texture_use *use = &reader->material.textures[slot];
        uint32_t place = 0;
        while (place < 2 && sets[place] != BRUME_NONE && sets[place] != use->uv_set)
            place++;
        if (place < 2) {
            sets[place] = use->uv_set;
            use->uv_set = place;
            continue;
        }
        brume_import *import = reader->item.gltf->import;
        brume_import_warn_of_texture(import,
                                     import->images.items[reader->recipes[slot].image].label,
                                     "its material would need a third set of UVs");
        reader->recipes[slot].image = BRUME_NONE;
    }
    if (sets[0] == BRUME_NONE)
        sets[0] = 0;
}

static void add_material(brume_gltf_item item, brume_gltf_memo *memo) {
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    static const uint32_t alpha_flags[] = {0, BRUME_MATERIAL_MASKED, BRUME_MATERIAL_BLENDED};
    material_reader reader = {.item = item, .material = brume_material_default()};
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++)
        reader.recipes[slot] = brume_texture_recipe_of(BRUME_NONE);
    reader.material.flags = alpha_flags[brume_gltf_choice(item, "alphaMode", alpha_modes)];
    if (brume_gltf_flag(item, "doubleSided"))
        reader.material.flags |= BRUME_MATERIAL_DOUBLE_SIDED;
    reader.material.alpha_cutoff =
        (float)brume_gltf_number(item, "alphaCutoff", 0.5, 0, LARGE_FACTOR);
    read_surface(&reader);
    assign_uv_sets(&reader, memo->uv_sets);
    memo->index = brume_import_add_material(item.gltf->import, brume_gltf_string(item, "name"),
                                            reader.material, reader.recipes);
    memo->is_known = true;
}

const brume_gltf_memo *brume_gltf_use_material(brume_gltf_item primitive) {
    const brume_gltf_item material = brume_gltf_follow(primitive, "material", BRUME_GLTF_MATERIALS);
    brume_gltf_memo *memo =
        material.json ? brume_gltf_memo_of(material) : &primitive.gltf->default_material;
    if (!memo->is_known)
        add_material(material, memo);
    return memo;
}
