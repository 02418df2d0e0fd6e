#include "world/material.h"

#include "world/state.h"

static bool complete(brume_material_desc *desc, brume_error *error) {
    brume_field_default(desc->color, 3, desc->literal & BRUME_FIELD_COLOR, 1);
    brume_field_default(&desc->opacity, 1, desc->literal & BRUME_FIELD_OPACITY, 1);
    brume_field_default(&desc->roughness, 1, desc->literal & BRUME_FIELD_ROUGHNESS, 0.5);
    brume_field_default(&desc->specular, 1, desc->literal & BRUME_FIELD_SPECULAR, 1);
    brume_field_default(&desc->ior, 1, false, 1.5);
    brume_field_default(&desc->alpha_cutoff, 1, false, 0.5);
    const brume_field_range ranges[] = {
        BRUME_RANGE_OF(desc, color, 0, desc->unlit ? BRUME_MAX_MAGNITUDE : 1),
        BRUME_RANGE_OF(desc, opacity, 0, 1),
        BRUME_RANGE_OF(desc, metallic, 0, 1),
        BRUME_RANGE_OF(desc, roughness, 0, 1),
        BRUME_RANGE_OF(desc, specular, 0, 1),
        BRUME_RANGE_OF(desc, transmission, 0, 1),
        BRUME_RANGE_OF(desc, ior, 1, 1000),
        BRUME_RANGE_OF(desc, alpha_cutoff, 0, 1),
        BRUME_UNSIGNED(desc, emission_nits),
    };
    return brume_choice_check("alpha", (int)desc->alpha, BRUME_ALPHA_BLEND, error) &&
           brume_fields_check(ranges, BRUME_COUNT(ranges), error);
}

static brume_material_data data_of(const brume_material_desc *desc) {
    brume_material_data data = brume_material_default();
    data.base_color = glms_vec4(brume_color_from(desc->color, 1), (float)desc->opacity);
    data.emission_nits = brume_color_from(desc->emission_nits, 1);
    data.metallic = (float)desc->metallic;
    data.roughness = (float)desc->roughness;
    data.specular = (float)desc->specular;
    data.transmission = (float)desc->transmission;
    data.ior = (float)desc->ior;
    data.alpha_cutoff = (float)desc->alpha_cutoff;
    data.flags = (desc->double_sided ? BRUME_MATERIAL_DOUBLE_SIDED : 0) |
                 (desc->unlit ? BRUME_MATERIAL_UNLIT : 0) |
                 (desc->alpha == BRUME_ALPHA_MASK ? BRUME_MATERIAL_MASKED : 0) |
                 (desc->alpha == BRUME_ALPHA_BLEND ? BRUME_MATERIAL_BLENDED : 0);
    return data;
}

static bool find_textures(const brume_world *world, const brume_material_desc *desc,
                          void *textures[], brume_error *error) {
    const struct {
        brume_texture texture;
        brume_texture_kind kind;
        const char *name, *kind_name;
    } slots[] = {
        [BRUME_SLOT_BASE_COLOR] = {desc->color_texture, BRUME_TEXTURE_COLOR, "color", "COLOR"},
        [BRUME_SLOT_METALLIC_ROUGHNESS] = {desc->metallic_roughness_texture, BRUME_TEXTURE_DATA,
                                           "metallic_roughness", "DATA"},
        [BRUME_SLOT_NORMAL] = {desc->normal_texture, BRUME_TEXTURE_NORMAL, "normal", "NORMAL"},
        [BRUME_SLOT_EMISSION] = {desc->emission_texture, BRUME_TEXTURE_COLOR, "emission", "COLOR"},
    };
    for (size_t slot = 0; slot < BRUME_COUNT(slots); slot++) {
        if (!brume_object_find_optional(world, slots[slot].texture.id, BRUME_KIND_TEXTURE,
                                        &textures[slot], error))
            return brume_fail_within(error, "%s_texture", slots[slot].name);
        const brume_texture_resource *texture = textures[slot];
        if (texture && texture->kind != slots[slot].kind)
            return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s_texture must hold BRUME_TEXELS_%s",
                              slots[slot].name, slots[slot].kind_name);
    }
    return true;
}

static bool configure(brume_world *world, brume_object *object, const void *given,
                      brume_error *error) {
    brume_material_object *material = (brume_material_object *)object;
    brume_material_desc desc = *(const brume_material_desc *)given;
    void *textures[BRUME_SLOT_COUNT] = {0};
    if (!complete(&desc, error) || !find_textures(world, &desc, textures, error))
        return false;
    material->data = data_of(&desc);
    for (size_t slot = 0; slot < BRUME_COUNT(textures); slot++)
        material->textures[slot] =
            brume_object_replace(world, material->textures[slot], textures[slot]);
    if (material->staged_revision)
        world->changes |= BRUME_CHANGE_MATERIALS;
    return true;
}

static void clear(brume_world *world, brume_object *object) {
    brume_material_object *material = (brume_material_object *)object;
    for (size_t slot = 0; slot < BRUME_COUNT(material->textures); slot++)
        brume_object_release(world, material->textures[slot]);
}

static const brume_object_class material_class = {
    .kind = BRUME_KIND_MATERIAL,
    .bytes = sizeof(brume_material_object),
    .configure = configure,
    .clear = clear,
};

brume_material_object *brume_material_create_default(brume_world *world) {
    brume_object *object = brume_object_create(world, &material_class, NULL);
    configure(world, object, &(brume_material_desc){0}, &(brume_error){0});
    return (brume_material_object *)object;
}

brume_bound_material brume_material_bind(const brume_material_object *material) {
    brume_bound_material bound = {.data = material->data};
    for (size_t slot = 0; slot < BRUME_COUNT(material->textures); slot++) {
        const brume_texture_resource *texture = material->textures[slot];
        if (!texture || !texture->resource.ready)
            continue;
        bound.textures[slot] = &texture->data;
        bound.data.used_slots |= 1u << slot;
    }
    return bound;
}

bool brume_world_add_material(brume_world *world, const brume_material_desc *desc,
                              brume_material *material, brume_error *error) {
    return brume_object_add(world, &material_class, desc->label, desc, &material->id, error);
}

bool brume_world_update_material(brume_world *world, brume_material material,
                                 const brume_material_desc *desc, brume_error *error) {
    return brume_object_update(world, &material_class, material.id, desc->label, desc, error);
}
