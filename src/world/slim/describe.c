#include "world/slim/describe.h"

brume_bound_material brume_model_material(const brume_model_data *model, uint32_t index) {
    brume_bound_material material = {.data = model->materials[index]};
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++)
        if (material.data.textures[slot].index != BRUME_NONE)
            material.textures[slot] = &model->textures[material.data.textures[slot].index];
    return material;
}

void brume_describer_add_draw(brume_describer *describer, const brume_layout *layout,
                              const brume_draw *draw, const brume_affine *group_from_model,
                              bool is_movable, uint32_t owner) {
    const brume_model_data *model = layout->model;
    const uint32_t skin = model->nodes[draw->node].skin;
    const brume_affine model_from_source = brume_layout_model_from_source(layout, draw);
    brume_part_input part = {
        .mesh = &model->meshes[draw->mesh].data,
        .group_from_source = brume_affine_multiply(group_from_model, &model_from_source),
        .motion = is_movable ? BRUME_PART_RIGID : BRUME_PART_STILL,
        .first_slot = (uint32_t)describer->slots.count,
    };
    if (skin != BRUME_NONE) {
        part.motion = BRUME_PART_SKINNED;
        part.skin = (uint64_t)owner << 32 | skin;
        part.joint_count = model->skins[skin].joint_count;
    }
    brume_array_push(&describer->parts, part);
}

void brume_describer_add_material(brume_describer *describer,
                                  const brume_bound_material *material) {
    const brume_texture_data *texture = material->textures[BRUME_SLOT_BASE_COLOR];
    brume_array_push(&describer->slots, brume_descriptor_slot_of(&material->data, texture));
    brume_array_push(&describer->color_textures, texture);
}

brume_description brume_describer_finish(brume_describer *describer) {
    const uint32_t count = (uint32_t)describer->parts.count;
    brume_description result = {
        .assets = {.meshes = brume_allocate(count, sizeof(void *)),
                   .color_textures = brume_allocate(describer->slots.count, sizeof(void *))},
        .order = brume_allocate(count, sizeof(uint32_t)),
    };
    const brume_descriptor_input input = {describer->parts.items, describer->slots.items, count};
    result.descriptor = brume_descriptor_encode(&input, &(brume_writer){0}, result.order);
    for (uint32_t index = 0; index < count; index++) {
        const brume_part_input *part = &describer->parts.items[result.order[index]];
        result.assets.meshes[index] = part->mesh;
        for (uint32_t slot = 0; slot < part->mesh->part_count; slot++)
            result.assets.color_textures[result.descriptor.parts[index].first_slot + slot] =
                describer->color_textures.items[part->first_slot + slot];
    }
    free(describer->parts.items);
    free(describer->slots.items);
    free(describer->color_textures.items);
    *describer = (brume_describer){0};
    return result;
}

void brume_description_free(brume_description *description) {
    free((void *)description->descriptor.bytes.data);
    free(description->assets.meshes);
    free(description->assets.color_textures);
    free(description->order);
    *description = (brume_description){0};
}

brume_affine brume_set_model_from_group(const brume_layout *layout, const brume_draw_set *set) {
    if (set->root == BRUME_NONE)
        return set->root_from_group;
    return brume_affine_multiply(&layout->model_from_node[set->root], &set->root_from_group);
}

bool brume_set_moves(const brume_layout *layout, const brume_draw_set *set,
                     const brume_draw *draw) {
    /* Both are ancestors of the draw, so the later one is the deeper. */
    const uint32_t mover = layout->movers[draw->node];
    return mover != BRUME_NONE && (set->root == BRUME_NONE || mover > set->root);
}

brume_description brume_describe_set(const brume_layout *layout, const brume_draw_set *set) {
    const brume_model_data *model = layout->model;
    const brume_affine model_from_group = brume_set_model_from_group(layout, set);
    brume_affine group_from_model = brume_affine_identity();
    brume_affine_invert(&model_from_group, &group_from_model);
    brume_describer describer = {0};
    for (uint32_t index = 0; index < set->draw_count; index++) {
        const brume_draw *draw = &layout->draws.items[set->draws[index]];
        const brume_model_mesh *mesh = &model->meshes[draw->mesh];
        brume_describer_add_draw(&describer, layout, draw, &group_from_model,
                                 brume_set_moves(layout, set, draw), 0);
        for (uint32_t part = 0; part < mesh->data.part_count; part++) {
            const brume_bound_material material =
                brume_model_material(model, model->part_materials[mesh->first_part + part]);
            brume_describer_add_material(&describer, &material);
        }
    }
    return brume_describer_finish(&describer);
}
