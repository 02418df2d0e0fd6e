#include "export/gltf/palette.h"

#include "export/gltf/materials.h"
#include "export/numbering.h"

#include <math.h>

/* Solid colours are seen from so far that such steps of gloss and metal do not show. */
#define SOLID_STEPS 8.0f

brume_glb_palette brume_glb_palette_create(brume_glb *glb, brume_glb_pictures *pictures,
                                           const brume_model_data *model) {
    const size_t count = (size_t)model->material_count * BRUME_LOOK_COUNT;
    brume_glb_palette palette = {.model = model,
                                 .textures = {.glb = glb, .pictures = pictures},
                                 .paints = brume_allocate(count, sizeof(brume_glb_paint))};
    for (size_t index = 0; index < count; index++)
        palette.paints[index].finish = BRUME_NONE;
    return palette;
}

void brume_glb_palette_free(brume_glb_palette *palette) {
    brume_glb_textures_free(&palette->textures);
    brume_serials_clear(&palette->seen);
    free(palette->finishes.items);
    free(palette->paints);
}

static void drop_texture(brume_material_data *material, uint32_t slot) {
    material->textures[slot] = brume_material_default().textures[slot];
    material->used_slots &= ~(1u << slot);
}

/* Linear, from the last mip. An empty slot is white. */
static brume_vec4 mean_of(const brume_model_data *model, const brume_texture_use *use) {
    brume_vec4 mean = glms_vec4_one();
    if (use->index == BRUME_NONE)
        return mean;
    const brume_texture_data *texture = &model->textures[use->index];
    uint8_t *texel = brume_texture_expand(texture, texture->level_count - 1);
    for (int channel = 0; channel < 4; channel++) {
        float value = (float)texel[channel] / UINT8_MAX;
        if (texture->kind == BRUME_TEXTURE_COLOR && channel < 3)
            value = value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
        mean.raw[channel] = fminf(value, 1);
    }
    free(texel);
    return mean;
}

static float round_to_step(float value) {
    return roundf(value * SOLID_STEPS) / SOLID_STEPS;
}

/* The base colour's texture is in the vertices already. Solid slots neither emit nor transmit. */
static void make_solid(const brume_model_data *model, brume_material_data *material) {
    const brume_texture_use *uses = material->textures;
    const brume_vec4 surface = mean_of(model, &uses[BRUME_SLOT_METALLIC_ROUGHNESS]);
    const brume_vec4 specular_color = mean_of(model, &uses[BRUME_SLOT_SPECULAR_COLOR]);
    if (material->flags & BRUME_MATERIAL_SPECULAR_GLOSSINESS)
        material->roughness = 1 - (1 - material->roughness) * specular_color.w;
    material->roughness = round_to_step(material->roughness * surface.y);
    material->metallic = round_to_step(material->metallic * surface.z);
    material->specular =
        round_to_step(material->specular * mean_of(model, &uses[BRUME_SLOT_SPECULAR]).w);
    material->specular_color = glms_vec3_mul(material->specular_color, glms_vec3(specular_color));
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++)
        drop_texture(material, slot);
}

/* Moves the colour out of the material, and resets what no longer shows. Gives the colour. */
static brume_vec4 make_plain(brume_material_data *material) {
    const brume_material_data plain = brume_material_default();
    brume_vec4 tint = material->base_color;
    if (!(material->flags & (BRUME_MATERIAL_MASKED | BRUME_MATERIAL_BLENDED)))
        tint.w = 1;
    if (!(material->flags & BRUME_MATERIAL_MASKED))
        material->alpha_cutoff = plain.alpha_cutoff;
    material->base_color = plain.base_color;
    material->normal_scale = plain.normal_scale;
    material->occlusion_strength = plain.occlusion_strength;
    drop_texture(material, BRUME_SLOT_NORMAL);
    drop_texture(material, BRUME_SLOT_OCCLUSION);
    return tint;
}

static brume_glb_paint mix_paint(brume_glb_palette *palette, uint32_t material, brume_look look) {
    const brume_model_data *model = palette->model;
    brume_glb_finish finish = {model->materials[material], BRUME_TEXTURE_MAX_SIZE,
                               model->text + model->material_names[material], BRUME_NONE};
    brume_glb_paint paint = {.tint = glms_vec4_one()};
    if (look != BRUME_LOOK_FULL) {
        paint.tint = make_plain(&finish.data);
        finish.most_side = BRUME_SMALL_TEXTURE_SIDE;
        finish.name = ""; /* it stands for many */
    }
    if (look == BRUME_LOOK_SOLID)
        make_solid(model, &finish.data);
    paint.finish = brume_export_number(&palette->seen, BRUME_BYTES(finish.data), finish.most_side);
    if (paint.finish == palette->finishes.count)
        brume_array_push(&palette->finishes, finish);
    return paint;
}

brume_glb_paint brume_glb_palette_paint(brume_glb_palette *palette, uint32_t material,
                                        brume_look look) {
    brume_glb_paint *paint = &palette->paints[(size_t)material * BRUME_LOOK_COUNT + look];
    if (paint->finish == BRUME_NONE)
        *paint = mix_paint(palette, material, look);
    return *paint;
}

uint32_t brume_glb_palette_material(brume_glb_palette *palette, uint32_t finish) {
    brume_glb_finish *entry = &palette->finishes.items[finish];
    if (entry->material == BRUME_NONE) {
        json_t *json =
            brume_glb_material(&palette->textures, palette->model, &entry->data, entry->most_side);
        brume_glb_set_name(json, entry->name);
        entry->material = brume_glb_append(palette->textures.glb->root, "materials", json);
    }
    return entry->material;
}
