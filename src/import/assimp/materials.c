/* Phong materials, and the physically based additions to OBJ and FBX, as glTF's. */
#include "base/file.h"
#include "base/json.h"
#include "import/assimp/scene.h"

#include <math.h>
#include <string.h>

#define LARGE_EMISSION 1e18F

typedef struct material_reader {
    brume_assimp *assimp;
    const struct aiMaterial *source;
    brume_material_data material;
    brume_texture_recipe recipes[BRUME_SLOT_COUNT];
} material_reader;

static bool find_embedded(brume_assimp *reader, const char *path, brume_bytes *bytes) {
    for (uint32_t i = 0; i < reader->scene->mNumTextures; i++) {
        const struct aiTexture *texture = reader->scene->mTextures[i];
        const char *name = brume_import_path(reader->import, texture->mFilename.data);
        /* A height of 0 marks a picture's file, whose size is then the width. */
        if (texture->mHeight == 0 &&
            (*path == '*' ? strtoul(path + 1, NULL, 10) == i : strcmp(name, path) == 0)) {
            void *copy = brume_duplicate(texture->pcData, texture->mWidth, 1);
            *bytes = (brume_bytes){brume_import_keep(reader->import, copy), texture->mWidth};
            return true;
        }
    }
    return false;
}

/* These formats often hold a path on the author's machine, with the picture beside the model. */
static uint32_t add_image(brume_assimp *reader, const char *path) {
    brume_import *import = reader->import;
    const char *in_folder =
        brume_import_keep(import, brume_format("textures/%s", brume_path_name(path)));
    brume_bytes bytes;
    brume_error cause, ignored;
    if (find_embedded(reader, path, &bytes) || brume_import_read(import, path, &bytes, &cause) ||
        brume_import_read(import, brume_path_name(path), &bytes, &ignored) ||
        brume_import_read(import, in_folder, &bytes, &ignored))
        return brume_import_add_image(import, path, bytes);
    brume_import_warn_of_texture(import, path, cause.message);
    return BRUME_NONE;
}

static uint32_t use_image(brume_assimp *reader, const char *path) {
    if (!json_object_get(reader->images_by_path, path)) {
        const uint32_t image = add_image(reader, brume_import_path(reader->import, path));
        json_object_set_new_nocheck(reader->images_by_path, path, json_integer(image));
    }
    return brume_json_integer(reader->images_by_path, path);
}

static uint32_t wrap_of(enum aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap     ? BRUME_WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? BRUME_WRAP_MIRROR
                                             : BRUME_WRAP_CLAMP;
}

/* The file's scale and offset apply to a v that runs upwards, and the vertices' runs down. */
static void read_transform(const material_reader *reader, enum aiTextureType type,
                           brume_texture_use *use) {
    struct aiUVTransform given;
    if (aiGetMaterialUVTransform(reader->source, AI_MATKEY_UVTRANSFORM(type, 0), &given) != 0 ||
        !isfinite(given.mScaling.x + given.mScaling.y + given.mTranslation.x +
                  given.mTranslation.y))
        return;
    use->u_from_uv = (brume_vec3){{given.mScaling.x, 0, given.mTranslation.x}};
    use->v_from_uv =
        (brume_vec3){{0, given.mScaling.y, 1 - given.mScaling.y - given.mTranslation.y}};
}

/* Fills `image` unless it is filled already. True if it did. */
static bool read_texture(material_reader *reader, uint32_t slot, enum aiTextureType type,
                         uint32_t *image) {
    struct aiString path;
    unsigned uv_set = 0;
    enum aiTextureMapMode modes[3] = {0};
    if (*image != BRUME_NONE ||
        aiGetMaterialTexture(reader->source, type, 0, &path, NULL, &uv_set, NULL, NULL, modes,
                             NULL) != aiReturn_SUCCESS ||
        path.length == 0)
        return false;
    *image = use_image(reader->assimp, path.data);
    brume_texture_use *use = &reader->material.textures[slot];
    use->uv_set = uv_set == 1;
    use->wrap = (brume_uvec2){{wrap_of(modes[0]), wrap_of(modes[1])}};
    read_transform(reader, type, use);
    return *image != BRUME_NONE;
}

static bool read_image(material_reader *reader, uint32_t slot, enum aiTextureType type) {
    return read_texture(reader, slot, type, &reader->recipes[slot].image);
}

static bool read_channel_map(material_reader *reader, uint32_t slot, enum aiTextureType type,
                             int channel) {
    return read_texture(reader, slot, type, &reader->recipes[slot].channel_maps[channel]);
}

/* The three arguments before the last come from an AI_MATKEY. NaN becomes 0. */
static float read_number(const material_reader *reader, const char *key, unsigned type,
                         unsigned index, float fallback) {
    aiGetMaterialFloatArray(reader->source, key, type, index, &fallback, NULL);
    return fmaxf(fallback, 0);
}

static void read_color(const material_reader *reader, const char *key, unsigned type,
                       unsigned index, float limit, float color[3]) {
    struct aiColor4D given;
    if (aiGetMaterialColor(reader->source, key, type, index, &given) != aiReturn_SUCCESS)
        return;
    glm_vec3_copy((vec3){given.r, given.g, given.b}, color);
    for (int i = 0; i < 3; i++)
        color[i] = fminf(fmaxf(color[i], 0), limit);
}

/* Here a texture replaces its colour, which exporters leave at anything, even black. */
static void read_base_color(material_reader *reader, bool has_vertex_colors) {
    brume_material_data *material = &reader->material;
    /* An opacity of 0 is an exporter's way of leaving it unset. */
    const float opacity = read_number(reader, AI_MATKEY_OPACITY, 1);
    const bool is_cut_out =
        read_channel_map(reader, BRUME_SLOT_BASE_COLOR, aiTextureType_OPACITY, 3);
    if (opacity > 0 && opacity < 1) {
        material->base_color.w = opacity;
        material->flags |= BRUME_MATERIAL_BLENDED;
    } else if (is_cut_out) {
        material->flags |= BRUME_MATERIAL_MASKED;
    }
    if (read_image(reader, BRUME_SLOT_BASE_COLOR, aiTextureType_BASE_COLOR) ||
        read_image(reader, BRUME_SLOT_BASE_COLOR, aiTextureType_DIFFUSE) ||
        (has_vertex_colors && !reader->assimp->is_fbx))
        return;
    read_color(reader, AI_MATKEY_COLOR_DIFFUSE, 1, material->base_color.raw);
    read_color(reader, AI_MATKEY_BASE_COLOR, 1, material->base_color.raw);
}

static void read_metallic_roughness(material_reader *reader) {
    const uint32_t slot = BRUME_SLOT_METALLIC_ROUGHNESS;
    /* Walter et al. 2007 match a Phong exponent to a microfacet alpha, which is roughness squared.
     */
    const float alpha = sqrtf(2 / (read_number(reader, AI_MATKEY_SHININESS, 0) + 2));
    const float roughness = read_number(reader, AI_MATKEY_ROUGHNESS_FACTOR, sqrtf(alpha));
    const float metallic = read_number(reader, AI_MATKEY_METALLIC_FACTOR, 0);
    reader->material.roughness = read_channel_map(reader, slot, aiTextureType_DIFFUSE_ROUGHNESS, 1)
                                     ? 1
                                     : fminf(roughness, 1);
    reader->material.metallic =
        read_channel_map(reader, slot, aiTextureType_METALNESS, 2) ? 1 : fminf(metallic, 1);
}

static uint32_t add_material(brume_assimp *assimp, const struct aiMaterial *source,
                             bool has_vertex_colors) {
    material_reader reader = {assimp, source, brume_material_default(), {{0}}};
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++)
        reader.recipes[slot] = brume_texture_recipe_of(BRUME_NONE);
    /* None of these formats promises a winding. */
    reader.material.flags = BRUME_MATERIAL_DOUBLE_SIDED;
    read_base_color(&reader, has_vertex_colors);
    read_metallic_roughness(&reader);

    brume_vec3 *emission = &reader.material.emission_nits;
    read_color(&reader, AI_MATKEY_COLOR_EMISSIVE, LARGE_EMISSION, emission->raw);
    if ((read_image(&reader, BRUME_SLOT_EMISSION, aiTextureType_EMISSION_COLOR) ||
         read_image(&reader, BRUME_SLOT_EMISSION, aiTextureType_EMISSIVE)) &&
        glms_vec3_max(*emission) == 0)
        *emission = glms_vec3_one();

    read_image(&reader, BRUME_SLOT_NORMAL, aiTextureType_NORMALS);
    read_image(&reader, BRUME_SLOT_NORMAL, aiTextureType_NORMAL_CAMERA);
    read_image(&reader, BRUME_SLOT_NORMAL, aiTextureType_HEIGHT);
    reader.recipes[BRUME_SLOT_NORMAL].may_be_heights = true;

    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    return brume_import_add_material(assimp->import, brume_assimp_name(assimp, &name),
                                     reader.material, reader.recipes);
}

uint32_t brume_assimp_use_material(brume_assimp *reader, const struct aiMesh *part,
                                   bool *uses_vertex_colors) {
    const struct aiMaterial *source = reader->scene->mMaterials[part->mMaterialIndex];
    *uses_vertex_colors = part->mColors[0] &&
                          aiGetMaterialTextureCount(source, aiTextureType_BASE_COLOR) == 0 &&
                          aiGetMaterialTextureCount(source, aiTextureType_DIFFUSE) == 0;
    uint32_t *material = &reader->materials[2 * part->mMaterialIndex + *uses_vertex_colors];
    if (*material == BRUME_NONE)
        *material = add_material(reader, source, *uses_vertex_colors);
    return *material;
}
