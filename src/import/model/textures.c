#include "import/model/textures.h"

#include "base/jobs.h"
#include "import/model/progress.h"
#include "import/model/texels.h"

#include <math.h>
#include <string.h>

enum {
    /* Pictures decoded together. Decoders use one core each, and all the pixels are held at once.
     */
    BATCH_SIZE = 8,
    /* From this size a texture is encoded alone, with the cores sharing its blocks. */
    LARGE_PIXELS = 512 * 512
};

typedef struct texture_batch {
    brume_import *import;
    brume_shared_progress *progress;
    const brume_import_texture *textures;
    brume_texels texels[BATCH_SIZE];
    brume_writer forms[BATCH_SIZE]; /* empty where there is no texture */
} texture_batch;

brume_texture_recipe brume_texture_recipe_of(uint32_t image) {
    return (brume_texture_recipe){.image = image,
                                  .channel_maps = {BRUME_NONE, BRUME_NONE, BRUME_NONE, BRUME_NONE}};
}

void brume_import_warn_of_texture(brume_import *import, const char *label, const char *cause) {
    brume_log_print(import->job->log, BRUME_LOG_WARNING, "texture \"%s\" is left out: %s", label,
                    cause);
}

uint32_t brume_import_add_image(brume_import *import, const char *label, brume_bytes bytes) {
    const brume_hash hash = brume_hash_bytes(bytes);
    for (size_t i = 0; i < import->images.count; i++)
        if (brume_hash_equal(import->images.items[i].hash, hash))
            return i;
    brume_array_push(&import->images,
                     (brume_import_image){.label = label, .bytes = bytes, .hash = hash});
    return import->images.count - 1;
}

static bool are_recipes_equal(const brume_texture_recipe *a, const brume_texture_recipe *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static brume_import_texture describe_texture(const brume_material_data *material, uint32_t slot) {
    brume_import_texture texture = {.kind = BRUME_TEXTURE_DATA};
    if (slot == BRUME_SLOT_NORMAL)
        texture.kind = BRUME_TEXTURE_NORMAL;
    if (slot == BRUME_SLOT_BASE_COLOR || slot == BRUME_SLOT_EMISSION ||
        slot == BRUME_SLOT_SPECULAR_COLOR)
        texture.kind = BRUME_TEXTURE_COLOR;
    if (slot == BRUME_SLOT_SPECULAR || (slot == BRUME_SLOT_SPECULAR_COLOR &&
                                        (material->flags & BRUME_MATERIAL_SPECULAR_GLOSSINESS)))
        texture.alpha_use = BRUME_ALPHA_DATA;
    if (slot != BRUME_SLOT_BASE_COLOR)
        return texture;
    if (material->flags & (BRUME_MATERIAL_MASKED | BRUME_MATERIAL_BLENDED))
        texture.alpha_use = BRUME_ALPHA_COVERAGE;
    /* The mask tests the product of the texture and the factor. */
    if (material->flags & BRUME_MATERIAL_MASKED)
        texture.alpha_cutoff = fminf(material->alpha_cutoff / material->base_color.w, 1);
    return texture;
}

static uint32_t add_texture(brume_import *import, const brume_import_texture *texture) {
    for (size_t i = 0; i < import->textures.count; i++) {
        const brume_import_texture *other = &import->textures.items[i];
        if (are_recipes_equal(&other->recipe, &texture->recipe) && other->kind == texture->kind &&
            other->alpha_use == texture->alpha_use && other->alpha_cutoff == texture->alpha_cutoff)
            return i;
    }
    brume_array_push(&import->textures, *texture);
    return import->textures.count - 1;
}

uint32_t brume_import_add_material(brume_import *import, const char *name,
                                   brume_material_data material,
                                   const brume_texture_recipe recipes[BRUME_SLOT_COUNT]) {
    brume_texture_recipe empty = brume_texture_recipe_of(BRUME_NONE);
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++) {
        empty.may_be_heights = recipes[slot].may_be_heights;
        if (are_recipes_equal(&recipes[slot], &empty))
            continue;
        brume_import_texture texture = describe_texture(&material, slot);
        texture.recipe = recipes[slot];
        material.textures[slot].index = add_texture(import, &texture);
    }
    brume_model_source *model = &import->model;
    brume_array_push(&model->materials, material);
    brume_array_push(&model->material_names, brume_model_source_name(model, name));
    return model->materials.count - 1;
}

static void decode_texture(void *user, size_t index) {
    texture_batch *batch = user;
    brume_texels_make(batch->import, &batch->textures[index], &batch->texels[index]);
}

static bool is_large(const brume_image *picture) {
    return (size_t)picture->width * picture->height >= LARGE_PIXELS;
}

static void encode_texture(texture_batch *batch, size_t index) {
    const brume_import_texture *texture = &batch->textures[index];
    const brume_image *picture = &batch->texels[index].picture;
    const brume_texture_source source = brume_texels_source(texture, picture);
    /* It refuses only sizes that no decoded picture has. */
    brume_error error;
    if (picture->rgba && !brume_texture_encode(&source, &batch->forms[index], &error))
        batch->forms[index].count = 0;
    free(picture->rgba);
    brume_shared_progress_add(batch->progress, 1);
}

static void encode_small_texture(void *user, size_t index) {
    texture_batch *batch = user;
    if (!is_large(&batch->texels[index].picture))
        encode_texture(batch, index);
}

/* Gives each texture's index in the model, or BRUME_NONE. */
static void encode_batch(texture_batch *batch, size_t count, uint32_t *indices) {
    brume_parallel_for(count, decode_texture, batch);
    brume_parallel_for(count, encode_small_texture, batch);
    brume_model_source *model = &batch->import->model;
    for (size_t i = 0; i < count; i++) {
        if (is_large(&batch->texels[i].picture))
            encode_texture(batch, i);
        brume_texels_warn(batch->import, &batch->texels[i]);
        indices[i] = batch->forms[i].count ? model->textures.count : BRUME_NONE;
        if (batch->forms[i].count)
            brume_array_push(&model->textures, batch->forms[i]);
    }
}

static void resolve_textures(brume_material_data *material, const uint32_t *indices) {
    const brume_material_data blank = brume_material_default();
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++) {
        brume_texture_use *use = &material->textures[slot];
        if (use->index != BRUME_NONE)
            use->index = indices[use->index];
        if (use->index != BRUME_NONE)
            material->used_slots |= 1U << slot;
        else
            *use = blank.textures[slot];
    }
}

void brume_import_encode_textures(brume_import *import) {
    const size_t count = import->textures.count;
    uint32_t *indices = brume_import_allocate(import, count, sizeof *indices);
    brume_shared_progress progress = BRUME_SHARED_PROGRESS(import->job->log, "textures", count);
    for (size_t first = 0; first < count; first += BATCH_SIZE) {
        texture_batch batch = {
            .import = import, .progress = &progress, .textures = import->textures.items + first};
        encode_batch(&batch, BRUME_MIN(count - first, BATCH_SIZE), indices + first);
    }
    for (size_t i = 0; i < import->model.materials.count; i++)
        resolve_textures(&import->model.materials.items[i], indices);
}
