/* The models of a census, which are its world's groups and the draws in none, and their materials.
 */
#include "world/live/register.h"

#include "world/group.h"
#include "world/state.h"

/* Without what snapshots carry. */
static brume_material_data fixed_part_of(const brume_material_data *material) {
    brume_material_data fixed = {.flags = material->flags};
    memcpy(fixed.textures, material->textures, sizeof fixed.textures);
    return fixed;
}

static void sample_material(brume_census *census, brume_census_entry *entry,
                            const brume_material_data *data) {
    brume_register_begin_sample(census, entry);
    brume_register_end_sample(census, entry, &(brume_settings){.material = *data});
}

static brume_census_entry *add_material(brume_census *census, brume_hash key, brume_member member,
                                        uint32_t part, brume_material_object *object) {
    const brume_bound_material material = brume_member_material(member, part);
    brume_wares wares = {0};
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++) {
        const brume_texture_data *texture = material.textures[slot];
        brume_resource *owner = texture && object ? &object->textures[slot]->resource
                                                  : &member.instance->model->resource;
        brume_array_push(&wares,
                         texture ? brume_stock_use_texture(&census->stock, owner, texture) : NULL);
    }
    const brume_material_data fixed = fixed_part_of(&material.data);
    const brume_replica_head head = {.kind = BRUME_REPLICA_MATERIAL,
                                     .flags = BRUME_REPLICA_IS_EVERYWHERE};
    brume_census_entry *entry = brume_register_add(
        census, key, head, object ? object->object.label : "", wares, BRUME_BYTES(fixed));
    entry->material = brume_object_retain(object);
    sample_material(census, entry, &material.data);
    return entry;
}

static brume_census_entry *name_material(brume_census *census, brume_member member, uint32_t part) {
    const brume_model_resource *model = member.instance->model;
    const uint32_t index = brume_member_mesh(member)->first_part + part;
    brume_material_object *object =
        (brume_material_object *)brume_instance_material(member.instance, index);
    /* The entry keeps its object alive, so no other can get that address. */
    const uint64_t identity[] = {BRUME_REPLICA_MATERIAL, (uintptr_t)object,
                                 object ? 0 : model->resource.serial,
                                 object ? 0 : model->data.part_materials[index]};
    const brume_hash key = brume_hash_bytes(BRUME_BYTES(identity));
    brume_census_entry *entry = brume_register_find(census, key);
    return entry ? entry : add_material(census, key, member, part, object);
}

/* True if more than snapshots can carry has changed. */
static bool follow_material(brume_census *census, brume_census_entry *entry) {
    const brume_bound_material material = brume_material_bind(entry->material);
    const brume_material_data fixed = fixed_part_of(&material.data);
    entry->is_outdated =
        !brume_bytes_equal(BRUME_BYTES(fixed), brume_writer_bytes(&entry->row.replica.details));
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++) {
        const brume_ware *ware = entry->wares.items[slot];
        const brume_texture_data *texture = material.textures[slot];
        entry->is_outdated |=
            !ware != !texture || (ware && !brume_hash_equal(ware->key, texture->hash));
    }
    sample_material(census, entry, &material.data);
    return entry->is_outdated;
}

static void sample_model(brume_census *census, brume_census_entry *entry) {
    const brume_replica_state state = brume_register_begin_sample(census, entry);
    const brume_assembly *assembly = &entry->puppet->assembly;
    const brume_instance_object *instance = assembly->members.items->instance;
    brume_puppet_pose(entry->puppet, census->world->seconds, state.joints, state.values);
    brume_settings settings = {.instance = instance->desc};
    settings.instance.movable =
        assembly->root.instance
            ? brume_instance_is_movable(instance) || assembly->follows_time
            : assembly->root.group && brume_group_is_tracked(assembly->root.group);
    settings.instance.latency_critical = !entry->is_grouped;
    state.joints[0] = brume_root_split(&assembly->world_from_group, &settings.instance.transform);
    const brume_replica_state last = entry->row.now;
    const size_t pose_bytes = (entry->row.replica.head.joint_count - 1) * sizeof *state.joints;
    entry->is_restless =
        last.joints && !brume_bytes_equal((brume_bytes){last.joints + 1, pose_bytes},
                                          (brume_bytes){state.joints + 1, pose_bytes});
    entry->row.center = assembly->center;
    entry->row.size_m = assembly->diagonal_m;
    brume_register_end_sample(census, entry, &settings);
}

static void follow_model(brume_census *census, brume_census_entry *entry) {
    if (!entry->is_restless) {
        sample_model(census, entry);
        return;
    }
    brume_assembly *assembly = &entry->puppet->assembly;
    brume_assembly_locate_root(assembly, census->world->seconds);
    entry->row.now.joints[0] = brume_root_split(&assembly->world_from_group, &(brume_transform){0});
    entry->row.center = assembly->center;
    entry->row.changed_tick = census->tick;
}

void brume_census_complete(brume_census_list list, size_t index) {
    brume_census_entry *entry = (brume_census_entry *)list.rows[index];
    if (entry->puppet && entry->sampled_tick != list.tick)
        sample_model(list.census, entry);
}

static const char *label_of(const brume_assembly *assembly) {
    if (assembly->root.group)
        return assembly->root.group->object.label;
    return assembly->root.instance ? assembly->root.instance->object.label : "";
}

static void add_model(brume_census *census, brume_hash key, brume_puppet *puppet, bool is_grouped) {
    const brume_assembly *assembly = &puppet->assembly;
    brume_census_entry sketch = {0};
    brume_indices ids = {0};
    for (size_t index = 0; index < assembly->members.count; index++) {
        const brume_member member = assembly->members.items[index];
        for (uint32_t part = 0; part < brume_member_mesh(member)->data.part_count; part++) {
            brume_census_entry *material = name_material(census, member, part);
            brume_array_push(&sketch.materials, material);
            brume_array_push(&ids, material->row.replica.head.id);
        }
    }
    const brume_replica_head head = {
        .kind = BRUME_REPLICA_MODEL,
        .flags =
            assembly->members.items->instance->model->is_terrain ? BRUME_REPLICA_IS_TERRAIN : 0,
        .joint_count = puppet->design.joint_count,
        .value_count = brume_puppet_weight_count(puppet),
        .smooth_count = brume_puppet_weight_count(puppet),
        .size = brume_dvec3_length(brume_box_size(assembly->rest_bounds)),
    };
    brume_wares wares = {0};
    brume_array_push(&wares, puppet->ware);
    brume_census_entry *entry =
        brume_register_add(census, key, head, label_of(assembly), wares, BRUME_ARRAY_BYTES(ids));
    entry->puppet = puppet;
    entry->is_grouped = is_grouped;
    entry->materials = sketch.materials;
    sample_model(census, entry);
    entry->row.replica.head.flags |= assembly->follows_time ? BRUME_REPLICA_IS_ANIMATED : 0;
    free(ids.items);
}

/* False if there is no such model, or one of its materials has been replaced. */
static bool name_model(brume_census *census, brume_hash key) {
    brume_census_entry *entry = brume_map_get(census->by_key, key);
    for (size_t slot = 0; entry && slot < entry->materials.count; slot++)
        entry->is_outdated |= entry->materials.items[slot]->is_outdated;
    if (!entry || !brume_register_find(census, key))
        return false;
    for (size_t slot = 0; slot < entry->materials.count; slot++)
        entry->materials.items[slot]->named_tick = census->tick;
    follow_model(census, entry);
    return true;
}

/* Equal keys mean the very same members, so an entry's pointers are good whenever it is found. */
static brume_hash key_of(const brume_member *members, size_t count, brume_hash address) {
    brume_writer identity = {0};
    brume_write_bytes(&identity, &address, sizeof address);
    for (const brume_member *member = members; member < members + count; member++) {
        const brume_instance_object *instance = member->instance;
        const uint64_t row[] = {instance->object.id,
                                (uint64_t)instance->edit_count << 32 | member->draw};
        brume_write_bytes(&identity, row, sizeof row);
    }
    const brume_hash key = brume_hash_bytes(brume_writer_bytes(&identity));
    free(identity.items);
    return key;
}

/* A preview is not worth sending, and a replica of another server has nothing to send. */
static bool replicates(const brume_instance_object *instance) {
    return brume_instance_is_shown(instance) && !instance->model->resource.shows_preview &&
           !instance->model->descriptor;
}

static void name_models(brume_census *census) {
    const brume_assemblies *assemblies = &census->world->detail.assemblies;
    for (size_t index = 0; index < assemblies->count; index++) {
        const brume_assembly *assembly = assemblies->items[index];
        const brume_hash key = key_of(assembly->members.items, assembly->members.count,
                                      assembly->aggregate->descriptor.address);
        if (replicates(assembly->members.items->instance) && !name_model(census, key))
            add_model(census, key, brume_puppet_of_assembly(&census->stock, assembly), true);
    }
    BRUME_EACH(brume_instance_object, instance, census->world, BRUME_KIND_INSTANCE) {
        const size_t count = replicates(instance) ? instance->model->layout.draws.count : 0;
        for (brume_member member = {instance, 0}; member.draw < count; member.draw++) {
            if (instance->draws[member.draw].assembly)
                continue;
            const brume_hash key = key_of(&member, 1, (brume_hash){0});
            if (!name_model(census, key))
                add_model(census, key, brume_puppet_of_draw(&census->stock, member), false);
        }
    }
}

static bool may_have_changed(const brume_census_entry *entry, uint32_t changes) {
    const brume_puppet *puppet = entry->puppet;
    return entry->is_restless || changes & ~BRUME_CHANGE_TIME ||
           (changes && (puppet->assembly.follows_time || brume_puppet_weight_count(puppet)));
}

void brume_census_count_models(brume_census *census, uint32_t changes) {
    bool has_new_structure = changes & BRUME_CHANGE_STRUCTURE;
    for (size_t index = 0; index < census->entries.count; index++)
        if (census->entries.items[index]->material)
            has_new_structure |= follow_material(census, census->entries.items[index]);
    if (has_new_structure) {
        name_models(census);
        return;
    }
    for (size_t index = 0; index < census->entries.count; index++) {
        brume_census_entry *entry = census->entries.items[index];
        if (entry->row.replica.head.kind <= BRUME_REPLICA_MODEL)
            entry->named_tick = census->tick;
        if (entry->puppet && may_have_changed(entry, changes))
            follow_model(census, entry);
    }
}
