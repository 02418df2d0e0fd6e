#include "world/catalogue.h"

void brume_catalogue_clear(brume_stage *stage) {
    stage->meshes.count = stage->material_slots.count = stage->material_owners.count = 0;
    stage->material_count = 0;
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

static void add_meshes(brume_stage *stage, brume_model_resource *model) {
    for (uint32_t mesh = 0; mesh < model->data.mesh_count; mesh++) {
        const brume_snapshot_mesh entry = {model->resource.serial + mesh,
                                           &model->data.meshes[mesh].data};
        if (entry.data->triangle_count == 0)
            continue;
        model->mesh_indices[mesh] = brume_serials_index(&stage->mesh_serials, entry.serial);
        if (model->mesh_indices[mesh] == stage->meshes.count)
            brume_array_push(&stage->meshes, entry);
    }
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

void brume_catalogue_add(brume_stage *stage, const brume_instance_object *instance) {
    brume_model_resource *model = instance->model;
    if (model->staged_revision != stage->snapshot.structure_revision) {
        model->staged_revision = stage->snapshot.structure_revision;
        model->first_slot = BRUME_NONE;
        add_meshes(stage, model);
    }
    if (instance->material)
        add_replacing_slots(stage, instance->material, model->data.part_count);
    else if (model->first_slot == BRUME_NONE)
        add_own_slots(stage, model);
}

uint32_t brume_catalogue_first_slot(const brume_instance_object *instance, uint32_t mesh) {
    if (instance->material)
        return instance->material->first_slot;
    return instance->model->first_slot + instance->model->data.meshes[mesh].first_part;
}

uint32_t brume_catalogue_add_texture(brume_stage *stage, const brume_texture_data *data) {
    const brume_snapshot_texture entry = {brume_serial_of_hash(data->hash), data};
    const uint32_t index = brume_serials_index(&stage->texture_serials, entry.serial);
    if (index == stage->textures.count)
        brume_array_push(&stage->textures, entry);
    return index;
}

static void list_model_materials(brume_stage *stage, const brume_model_data *model) {
    for (uint32_t index = 0; index < model->material_count; index++) {
        brume_material_data data = model->materials[index];
        for (brume_texture_use *use = data.textures; use < data.textures + BRUME_SLOT_COUNT; use++)
            if (use->index != BRUME_NONE)
                use->index = brume_catalogue_add_texture(stage, &model->textures[use->index]);
        brume_array_push(&stage->materials, data);
    }
}

static void list_material(brume_stage *stage, const brume_material_object *material) {
    brume_material_data data = material->data;
    for (size_t slot = 0; slot < BRUME_COUNT(material->textures); slot++) {
        const brume_texture_resource *texture = material->textures[slot];
        if (!texture || !texture->resource.ready)
            continue;
        data.textures[slot].index = brume_catalogue_add_texture(stage, &texture->data);
        data.used_slots |= 1u << slot;
    }
    brume_array_push(&stage->materials, data);
}

void brume_catalogue_list_materials(brume_stage *stage) {
    stage->materials.count = stage->textures.count = 0;
    brume_serials_clear(&stage->texture_serials);
    for (size_t index = 0; index < stage->material_owners.count; index++) {
        const brume_object *owner = stage->material_owners.items[index];
        if (owner->class->kind == BRUME_KIND_MATERIAL)
            list_material(stage, (const brume_material_object *)owner);
        else
            list_model_materials(stage, &((const brume_model_resource *)owner)->data);
    }
}
