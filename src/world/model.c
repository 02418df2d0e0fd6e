#include "world/model.h"

#include "world/sources.h"
#include "world/state.h"

bool brume_model_lay_out(brume_model_resource *model, brume_error *error) {
    model->mesh_indices = brume_allocate(model->data.mesh_count, sizeof(uint32_t));
    model->default_clips = brume_clips_default(&model->data);
    return brume_layout_build(&model->data, &model->layout, error);
}

static void drop_contents(brume_model_resource *model) {
    while (model->rigs.count)
        brume_rig_destroy(model->rigs.items[--model->rigs.count]);
    free(model->mesh_indices);
    brume_layout_free(&model->layout);
    brume_model_free(&model->data);
    model->mesh_indices = NULL;
    model->layout = (brume_layout){0};
}

void brume_model_clear(brume_world *world, brume_object *object) {
    brume_model_resource *model = (brume_model_resource *)object;
    for (uint32_t part = 0; model->part_materials && part < model->data.part_count; part++)
        brume_object_release(world, model->part_materials[part]);
    drop_contents(model);
    free(model->rigs.items);
    free(model->part_materials);
    brume_resource_clear(world, object);
}

brume_rig *brume_model_rig(brume_model_resource *model, brume_clips clips) {
    for (size_t index = 0; index < model->rigs.count; index++) {
        brume_rig *rig = model->rigs.items[index];
        if (rig->clips.first == clips.first && rig->clips.count == clips.count)
            return rig;
    }
    brume_rig *rig = brume_rig_create(&model->layout, clips);
    brume_array_push(&model->rigs, rig);
    return rig;
}

static bool decode(brume_world *world, brume_resource *resource, brume_bytes bytes,
                   brume_error *error) {
    brume_model_resource *model = (brume_model_resource *)resource;
    if (resource->ready) {
        resource->ready = false;
        brume_instances_bind(world, model);
        drop_contents(model);
    }
    if (!brume_model_decode(&(brume_reader){.bytes = bytes}, &model->data, error))
        return false;
    resource->serial = brume_serial_of_hash(model->data.address);
    return brume_model_lay_out(model, error);
}

brume_model brume_model_add_pending(brume_world *world, const char *label, const char *path,
                                    const char *variant, brume_fetch *fetch) {
    static const brume_object_class class = {.kind = BRUME_KIND_MODEL,
                                             .bytes = sizeof(brume_model_resource),
                                             .clear = brume_model_clear};
    const brume_resource_load load = {&class, label, path, variant, fetch, decode};
    return (brume_model){brume_resource_add_pending(world, &load)->object.id};
}

bool brume_world_add_model(brume_world *world, const brume_model_desc *desc, brume_model *model,
                           brume_error *error) {
    model->id = 0;
    const brume_origin origin = {desc->path, desc->asset};
    const char *name = brume_origin_name(origin);
    if (!name)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: give a path",
                          desc->label ? desc->label : "model");
    model->id = brume_resource_share(world, BRUME_KIND_MODEL, name, "");
    if (model->id)
        return true;
    brume_fetch *fetch = brume_fetch_model(brume_world_store(world), origin);
    *model = brume_model_add_pending(world, desc->label, name, "", fetch);
    brume_resource *added = brume_handles_peek(&world->handles, model->id);
    if (desc->asset)
        added->preview = brume_fetch_model_preview(brume_world_store(world), desc->asset);
    return true;
}

typedef struct mesh_resource {
    brume_model_resource model;
    brume_model_node node;
} mesh_resource;

static bool read_part(brume_world *world, const brume_part_desc *part, brume_part_source *source,
                      brume_material_object **material, brume_error *error) {
    const uint32_t corner_count = part->indices ? part->index_count : part->vertex_count;
    if (!part->positions)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "it has no positions");
    if (corner_count % 3)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "its %u corners are not whole triangles",
                          corner_count);
    void *found;
    if (!brume_object_find_optional(world, part->material.id, BRUME_KIND_MATERIAL, &found, error))
        return false;
    *material = found ? brume_object_retain(found) : brume_material_create_default(world);
    *source = (brume_part_source){
        .vertex_count = part->vertex_count,
        .triangle_count = corner_count / 3,
        .indices = part->indices,
        .positions = part->positions,
        .normals = part->normals,
        .tangents = part->tangents,
        .uvs = {part->uvs},
        .colors = part->colors,
    };
    return true;
}

static bool encode_parts(brume_world *world, const brume_mesh_desc *desc,
                         brume_model_resource *model, brume_error *error) {
    const uint32_t count = (uint32_t)desc->part_count;
    model->data.part_count = count;
    model->part_materials = brume_allocate(count, sizeof *model->part_materials);
    brume_part_source *parts = brume_allocate(count, sizeof *parts);
    bool valid = true;
    for (uint32_t index = 0; index < count && valid; index++)
        valid = read_part(world, &desc->parts[index], &parts[index], &model->part_materials[index],
                          error) ||
                brume_fail_within(error, "part %u", index);
    const brume_mesh_source source = {.parts = parts, .part_count = count};
    valid = valid && brume_mesh_encode(&source, &model->resource.built, error);
    free(parts);
    return valid;
}

static bool build_mesh(brume_world *world, brume_object *object, const void *any_desc,
                       brume_error *error) {
    const brume_mesh_desc *desc = any_desc;
    mesh_resource *mesh = (mesh_resource *)object;
    brume_model_resource *model = &mesh->model;
    if (!desc->parts || desc->part_count == 0 || desc->part_count > BRUME_MAX_MESH_PARTS)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "it needs from 1 to %d parts",
                          BRUME_MAX_MESH_PARTS);
    if (!encode_parts(world, desc, model, error))
        return false;

    mesh->node = brume_model_node_default();
    mesh->node.mesh = 0;
    model->data.nodes = &mesh->node;
    model->data.meshes = brume_allocate(1, sizeof *model->data.meshes);
    model->data.node_count = model->data.mesh_count = 1;
    model->resource.serial = brume_world_take_serials(world, 1);
    brume_reader reader = {.bytes = brume_writer_bytes(&model->resource.built)};
    model->resource.ready = brume_mesh_decode(&reader, &model->data.meshes->data, error) &&
                            brume_model_lay_out(model, error);
    return model->resource.ready;
}

bool brume_world_add_mesh(brume_world *world, const brume_mesh_desc *desc, brume_mesh *mesh,
                          brume_error *error) {
    static const brume_object_class class = {
        .kind = BRUME_KIND_MESH,
        .bytes = sizeof(mesh_resource),
        .configure = build_mesh,
        .clear = brume_model_clear,
    };
    return brume_object_add(world, &class, desc->label, desc, &mesh->id, error);
}
