#include "world/catalogue.h"

void brume_catalogue_clear(brume_stage *stage) {
    stage->meshes.count = stage->material_slots.count = stage->material_owners.count = 0;
    stage->material_count = 0;
    stage->has_looks = false;
    free(stage->used_materials);
    free(stage->used_runs);
    stage->used_materials = stage->used_runs = NULL;
    brume_serials_clear(&stage->mesh_serials);
}

/* Gives the index of the first of the owner's materials. */
static uint32_t reserve_materials(brume_stage *stage, brume_object *owner, uint32_t count) {
    brume_array_push(&stage->material_owners, owner);
    stage->material_count += count;
    return stage->material_count - count;
}

static uint32_t add_material(brume_stage *stage, brume_material_object *material) {
    if (material->staged_revision != stage->snapshot.structure_revision) {
        material->staged_revision = stage->snapshot.structure_revision;
        material->index = reserve_materials(stage, &material->object, 1);
        material->slot_count = 0;
    }
    return material->index;
}

uint32_t brume_catalogue_mesh(brume_stage *stage, brume_model_resource *model, uint32_t mesh) {
    uint32_t *index = &model->mesh_indices[mesh];
    if (*index == BRUME_NONE) {
        const brume_snapshot_mesh entry = {model->resource.serial + mesh,
                                           &model->data.meshes[mesh].data};
        *index = brume_serials_index(&stage->mesh_serials, entry.serial);
        if (*index == stage->meshes.count)
            brume_array_push(&stage->meshes, entry);
    }
    return *index;
}

static void add_own_slots(brume_stage *stage, brume_model_resource *model) {
    const brume_model_data *data = &model->data;
    model->first_slot = (uint32_t)stage->material_slots.count;
    const uint32_t first = reserve_materials(stage, &model->resource.object, data->material_count);
    for (uint32_t part = 0; part < data->part_count; part++)
        brume_array_push(&stage->material_slots,
                         model->part_materials ? add_material(stage, model->part_materials[part])
                                               : first + data->part_materials[part]);
}

static void add_replacing_slots(brume_stage *stage, brume_material_object *material,
                                uint32_t count) {
    const uint32_t index = add_material(stage, material);
    if (material->slot_count >= count)
        return;
    material->first_slot = (uint32_t)stage->material_slots.count;
    material->slot_count = count;
    for (uint32_t slot = 0; slot < count; slot++)
        brume_array_push(&stage->material_slots, index);
}

static void add_given_slots(brume_stage *stage, brume_instance_object *instance) {
    instance->first_slot = (uint32_t)stage->material_slots.count;
    for (uint32_t part = 0; part < instance->model->data.part_count; part++)
        brume_array_push(&stage->material_slots,
                         add_material(stage, instance->part_materials[part]));
}

void brume_catalogue_add(brume_stage *stage, brume_instance_object *instance) {
    brume_model_resource *model = instance->model;
    if (model->staged_revision != stage->snapshot.structure_revision) {
        model->staged_revision = stage->snapshot.structure_revision;
        model->first_slot = BRUME_NONE;
        memset(model->mesh_indices, 0xff, model->data.mesh_count * sizeof(uint32_t));
    }
    if (instance->part_materials)
        add_given_slots(stage, instance);
    else if (instance->material)
        add_replacing_slots(stage, instance->material, model->data.part_count);
    else if (model->first_slot == BRUME_NONE)
        add_own_slots(stage, model);
}

uint32_t brume_catalogue_first_slot(const brume_instance_object *instance, uint32_t mesh) {
    const uint32_t first_part = instance->model->data.meshes[mesh].first_part;
    if (instance->part_materials)
        return instance->first_slot + first_part;
    return instance->material ? instance->material->first_slot
                              : instance->model->first_slot + first_part;
}

uint32_t brume_catalogue_add_texture(brume_stage *stage, const brume_texture_data *data) {
    const brume_snapshot_texture entry = {brume_serial_of_hash(data->hash), data};
    const uint32_t index = brume_serials_index(&stage->texture_serials, entry.serial);
    if (index == stage->textures.count)
        brume_array_push(&stage->textures, entry);
    return index;
}

uint32_t brume_catalogue_with_look(brume_stage *stage, uint32_t material, brume_look look) {
    stage->has_looks = true;
    return look * stage->material_count + material;
}

bool brume_catalogue_use_slots(brume_stage *stage, const brume_placement *placement) {
    if (!stage->used_runs) {
        stage->used_runs = brume_allocate(stage->material_slots.count, sizeof(bool));
        stage->used_materials = brume_allocate(stage->material_count, sizeof(bool));
    }
    if (stage->used_runs[placement->first_material_slot])
        return false;
    stage->used_runs[placement->first_material_slot] = true;
    bool is_new = false;
    for (uint32_t part = 0; part < stage->meshes.items[placement->mesh].data->part_count; part++) {
        const uint32_t index = stage->material_slots.items[placement->first_material_slot + part];
        if (index >= stage->material_count)
            continue;
        is_new |= !stage->used_materials[index];
        stage->used_materials[index] = true;
    }
    return is_new;
}

/* The longest side that a look allows the texture of a slot; 0 drops it. */
static uint32_t texture_side(brume_look look, uint32_t slot) {
    if (look == BRUME_LOOK_FULL)
        return BRUME_TEXTURE_MAX_SIZE;
    if (slot == BRUME_SLOT_NORMAL || slot == BRUME_SLOT_OCCLUSION)
        return 0;
    return look == BRUME_LOOK_SOLID ? slot != BRUME_SLOT_BASE_COLOR : BRUME_SMALL_TEXTURE_SIDE;
}

static uint32_t add_reduced_texture(brume_stage *stage, const brume_texture_data *texture,
                                    uint32_t side) {
    const brume_texture_data reduced = brume_texture_reduce(texture, side);
    const size_t count = stage->textures.count;
    const uint32_t index = brume_catalogue_add_texture(stage, &reduced);
    if (index == count) {
        brume_texture_data *kept = brume_duplicate(&reduced, 1, sizeof reduced);
        brume_array_push(&stage->reduced_textures, kept);
        stage->textures.items[index].data = kept;
    }
    return index;
}

static void list_material(brume_stage *stage, brume_bound_material material, brume_look look) {
    if (look == BRUME_LOOK_FULL && stage->has_looks &&
        !stage->used_materials[stage->materials.count])
        look = BRUME_LOOK_SMALL_TEXTURES;
    material.data.used_slots = 0;
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++) {
        const uint32_t side = material.textures[slot] ? texture_side(look, slot) : 0;
        material.data.textures[slot].index =
            side ? add_reduced_texture(stage, material.textures[slot], side) : BRUME_NONE;
        material.data.used_slots |= (uint32_t)(side > 0) << slot;
    }
    brume_array_push(&stage->materials, material.data);
}

static void list_look(brume_stage *stage, brume_look look) {
    for (size_t index = 0; index < stage->material_owners.count; index++) {
        const brume_object *owner = stage->material_owners.items[index];
        if (owner->class->kind == BRUME_KIND_MATERIAL) {
            list_material(stage, brume_material_bind((const brume_material_object *)owner), look);
            continue;
        }
        const brume_model_data *model = &((const brume_model_resource *)owner)->data;
        for (uint32_t material = 0; material < model->material_count; material++)
            list_material(stage, brume_model_material(model, material), look);
    }
}

static void clear_textures(brume_stage *stage) {
    while (stage->reduced_textures.count)
        free(stage->reduced_textures.items[--stage->reduced_textures.count]);
    stage->textures.count = 0;
    brume_serials_clear(&stage->texture_serials);
}

void brume_catalogue_list_materials(brume_stage *stage) {
    clear_textures(stage);
    stage->materials.count = 0;
    for (size_t index = 0; stage->has_looks && index < stage->current.placements.count; index++)
        brume_catalogue_use_slots(stage, &stage->current.placements.items[index]);
    for (brume_look look = 0; look < (stage->has_looks ? BRUME_LOOK_COUNT : 1); look++)
        list_look(stage, look);
}

void brume_catalogue_free(brume_stage *stage) {
    brume_catalogue_clear(stage);
    clear_textures(stage);
    free(stage->meshes.items);
    free(stage->textures.items);
    free(stage->reduced_textures.items);
    free(stage->materials.items);
    free(stage->material_slots.items);
    free(stage->material_owners.items);
}
