#include "world/slim/assembly.h"

#include "world/slim/partition.h"
#include "world/state.h"
#include "world/transform.h"

brume_bound_material brume_member_material(brume_member member, uint32_t part) {
    const brume_model_resource *model = member.instance->model;
    const uint32_t index = brume_member_mesh(member)->first_part + part;
    const brume_material_object *object = brume_instance_material(member.instance, index);
    return object ? brume_material_bind(object)
                  : brume_model_material(&model->data, model->data.part_materials[index]);
}

static brume_draw_set set_of(const brume_assembly_root *root) {
    return (brume_draw_set){.root = root->node, .root_from_group = root->root_from_group};
}

static brume_affine rest_group_from_model(const brume_assembly_root *root,
                                          const brume_instance_object *instance) {
    const brume_draw_set set = set_of(root);
    const brume_affine parent_from_group =
        brume_set_model_from_group(&instance->model->layout, &set);
    brume_affine group_from_parent = brume_affine_identity();
    brume_affine_invert(&parent_from_group, &group_from_parent);
    if (root->instance)
        return group_from_parent;
    const brume_affine parent_from_model = brume_instance_rest_transform(instance);
    return brume_affine_multiply(&group_from_parent, &parent_from_model);
}

static brume_crowd add_members(const brume_assembly_root *root, const brume_members *members,
                               brume_describer *describer) {
    const brume_draw_set set = set_of(root);
    brume_crowd crowd = brume_crowd_empty();
    brume_affine group_from_model;
    for (size_t index = 0; index < members->count; index++) {
        const brume_member member = members->items[index];
        const brume_layout *layout = &member.instance->model->layout;
        const brume_draw *draw = brume_member_draw(member);
        if (index == 0 || member.instance != members->items[index - 1].instance)
            group_from_model = rest_group_from_model(root, member.instance);
        const bool moves = brume_set_moves(layout, &set, draw) ||
                           (!root->instance && brume_instance_is_movable(member.instance));
        brume_describer_add_draw(describer, layout, draw, &group_from_model, moves,
                                 (uint32_t)member.instance->object.id);
        for (uint32_t part = 0; part < brume_member_mesh(member)->data.part_count; part++) {
            const brume_bound_material material = brume_member_material(member, part);
            brume_describer_add_material(describer, &material);
        }
        const brume_crowd own = brume_crowd_of_draw(layout, draw, &group_from_model);
        brume_crowd_add(&crowd, &own);
    }
    return crowd;
}

static uint64_t find_binding(const brume_assembly *assembly) {
    BRUME_ARRAY(const void *) materials = {0};
    for (size_t index = 0; index < assembly->members.count; index++) {
        const brume_member member = assembly->members.items[index];
        const brume_model_data *model = &member.instance->model->data;
        const brume_model_mesh *mesh = brume_member_mesh(member);
        for (uint32_t part = mesh->first_part; part < mesh->first_part + mesh->data.part_count;
             part++) {
            const void *object = brume_instance_material(member.instance, part);
            brume_array_push(&materials,
                             object ? object : &model->materials[model->part_materials[part]]);
        }
    }
    const brume_hash hash = brume_hash_bytes(BRUME_ARRAY_BYTES(materials));
    free(materials.items);
    return brume_serial_of_hash(hash);
}

static void take_members(brume_assembly *assembly, const brume_members *members,
                         const uint32_t *order) {
    brume_array_reserve(&assembly->members, members->count);
    for (size_t index = 0; index < members->count; index++) {
        const brume_member member = members->items[order ? order[index] : index];
        brume_array_push(&assembly->members, member);
        member.instance->draws[member.draw].assembly = assembly;
        if (!assembly->root.instance)
            member.instance->host = assembly;
    }
    if (assembly->root.group)
        assembly->root.group->assembly = assembly;
}

brume_assembly *brume_assembly_create(brume_world *world, const brume_assembly_root *root,
                                      brume_members members) {
    brume_describer describer = {0};
    const brume_crowd crowd = add_members(root, &members, &describer);
    brume_description description = brume_describer_finish(&describer);
    /* Rounding its poses a second time might give another address than the server's. */
    const brume_descriptor *given = members.items->instance->model->descriptor;
    const brume_descriptor *descriptor = given ? given : &description.descriptor;
    brume_assembly *assembly = NULL;
    if (!brume_crowd_is_sparse(&crowd) && crowd.triangle_count <= UINT32_MAX) {
        const brume_object *owner =
            root->group ? &root->group->object : &members.items->instance->model->resource.object;
        const brume_aggregate_source source = {descriptor, {0}, owner->label};
        assembly = brume_allocate(1, sizeof *assembly);
        assembly->aggregate = brume_aggregates_use(&world->detail.aggregates, &source);
        assembly->source_triangle_count = (uint32_t)crowd.triangle_count;
        assembly->ideal = assembly->target = assembly->shown = assembly->staged =
            BRUME_SHOWS_SOURCE;
        assembly->is_stale = true;
        assembly->root = *root;
        assembly->rest_bounds = crowd.bounds;
        if (descriptor->bone_count > 1)
            assembly->bones = brume_allocate(descriptor->bone_count, 3 * sizeof(brume_matrix));
        take_members(assembly, &members, given ? NULL : description.order);
        assembly->binding = find_binding(assembly);
    }
    brume_description_free(&description);
    free(members.items);
    return assembly;
}

void brume_assembly_end(brume_assembly *assembly) {
    for (size_t index = 0; index < assembly->members.count; index++) {
        const brume_member member = assembly->members.items[index];
        member.instance->draws[member.draw].assembly = NULL;
        member.instance->host = NULL;
    }
    if (assembly->root.group)
        assembly->root.group->assembly = NULL;
    assembly->aggregate->user_count--;
    assembly->aggregate->asker = NULL;
    free(assembly->members.items);
    free(assembly->bones);
    *assembly = (brume_assembly){0};
}

bool brume_assembly_fits_materials(const brume_assembly *assembly) {
    const brume_descriptor_slot *slot = assembly->aggregate->descriptor.slots;
    for (size_t index = 0; index < assembly->members.count; index++) {
        const brume_member member = assembly->members.items[index];
        for (uint32_t part = 0; part < brume_member_mesh(member)->data.part_count; part++, slot++) {
            const brume_bound_material material = brume_member_material(member, part);
            brume_descriptor_slot now =
                brume_descriptor_slot_of(&material.data, material.textures[BRUME_SLOT_BASE_COLOR]);
            now.state |= slot->state & BRUME_STATE_EMITS; /* a lamp that is off still fits */
            if (!brume_bytes_equal(BRUME_BYTES(now), BRUME_BYTES(*slot)))
                return false;
        }
    }
    return true;
}

brume_group_assets brume_assembly_assets(const brume_assembly *assembly) {
    const brume_descriptor *descriptor = &assembly->aggregate->descriptor;
    const brume_group_assets assets = {brume_allocate(descriptor->part_count, sizeof(void *)),
                                       brume_allocate(descriptor->slot_count, sizeof(void *))};
    for (uint32_t index = 0; index < descriptor->part_count; index++) {
        const brume_member member = assembly->members.items[index];
        assets.meshes[index] = &brume_member_mesh(member)->data;
        for (uint32_t part = 0; part < assets.meshes[index]->part_count; part++)
            assets.color_textures[descriptor->parts[index].first_slot + part] =
                brume_member_material(member, part).textures[BRUME_SLOT_BASE_COLOR];
    }
    return assets;
}

bool brume_assembly_has_color_textures(const brume_assembly *assembly) {
    const brume_descriptor *descriptor = &assembly->aggregate->descriptor;
    const brume_group_assets assets = brume_assembly_assets(assembly);
    bool has_all = true;
    for (uint32_t slot = 0; slot < descriptor->slot_count; slot++)
        has_all &= assets.color_textures[slot] ||
                   brume_hash_equal(descriptor->slots[slot].color_texture, (brume_hash){0});
    free(assets.meshes);
    free(assets.color_textures);
    return has_all;
}
