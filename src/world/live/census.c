#include "world/live/register.h"

#include "world/slim/grouping.h"
#include "world/state.h"

brume_census *brume_census_create(brume_world *world) {
    brume_census *census = brume_allocate(1, sizeof *census);
    census->world = world;
    census->stock = (brume_stock){world, json_object(), json_object()};
    census->by_key = json_object();
    /* A client's budget is not ours, so everything that can be grouped is. */
    world->detail.is_automatic = true;
    world->detail.next_grouping = 0;
    return census;
}

brume_census_entry *brume_register_find(brume_census *census, brume_hash key) {
    brume_census_entry *entry = brume_map_get(census->by_key, key);
    if (!entry || entry->is_outdated)
        return NULL;
    entry->named_tick = census->tick;
    return entry;
}

brume_census_entry *brume_register_add(brume_census *census, brume_hash key,
                                       brume_replica_head head, const char *label,
                                       brume_wares wares, brume_bytes details) {
    brume_census_entry *entry = brume_allocate(1, sizeof *entry);
    brume_replica *replica = &entry->row.replica;
    head.id = ++census->last_id;
    head.value_count += brume_settings_count(head.kind, false);
    head.smooth_count += brume_settings_count(head.kind, true);
    *replica = (brume_replica){.head = head, .label = brume_format("%s", label)};
    for (size_t index = 0; index < wares.count; index++)
        brume_array_push(&replica->blobs,
                         wares.items[index] ? wares.items[index]->blob : (brume_hash){0});
    brume_write_bytes(&replica->details, details.data, details.size);
    entry->row.size_m = head.size;
    entry->key = key;
    entry->wares = wares;
    entry->named_tick = census->tick;
    brume_map_set(census->by_key, key, entry);
    brume_array_push(&census->entries, entry);
    census->revision++;
    return entry;
}

brume_replica_state brume_register_begin_sample(brume_census *census,
                                                const brume_census_entry *entry) {
    const brume_replica_head *head = &entry->row.replica.head;
    const brume_replica_state state = {brume_array_reserve(&census->joints, head->joint_count + 1),
                                       brume_array_reserve(&census->values, head->value_count)};
    for (uint32_t joint = 0; joint < head->joint_count; joint++)
        state.joints[joint] =
            entry->row.now.values ? entry->row.now.joints[joint] : (brume_trs){.rotation.w = 1};
    return state;
}

/* True if they differed. */
static bool copy_over(void *kept, const void *fresh, size_t bytes) {
    if (bytes == 0 || memcmp(kept, fresh, bytes) == 0)
        return false;
    memcpy(kept, fresh, bytes);
    return true;
}

void brume_register_end_sample(brume_census *census, brume_census_entry *entry,
                               const brume_settings *settings) {
    brume_census_row *row = &entry->row;
    const brume_replica_head *head = &row->replica.head;
    const brume_replica_state state = {census->joints.items, census->values.items};
    entry->sampled_tick = census->tick;
    brume_settings_read(head->kind, settings,
                        state.values + head->value_count - brume_settings_count(head->kind, false));
    if (!row->now.values) {
        row->replica.first = brume_state_copy(head, state);
        row->now = brume_state_copy(head, state);
    }
    const bool has_moved =
        copy_over(row->now.joints, state.joints, head->joint_count * sizeof *state.joints);
    if (copy_over(row->now.values, state.values, head->value_count * sizeof *state.values) ||
        has_moved)
        row->changed_tick = census->tick;
}

static void drop(brume_census *census, brume_census_entry *entry) {
    if (brume_map_get(census->by_key, entry->key) == entry)
        brume_map_set(census->by_key, entry->key, NULL);
    brume_replica_free(&entry->row.replica);
    brume_state_free(entry->row.now);
    brume_puppet_free(entry->puppet);
    brume_stock_release(&census->stock, entry->wares);
    brume_object_release(census->world, entry->material);
    free(entry->materials.items);
    free(entry);
    census->revision++;
    census->offered_count = 0;
}

static void drop_unnamed(brume_census *census) {
    size_t kept = 0;
    for (size_t index = 0; index < census->entries.count; index++) {
        brume_census_entry *entry = census->entries.items[index];
        if (entry->named_tick == census->tick)
            census->entries.items[kept++] = entry;
        else
            drop(census, entry);
    }
    census->entries.count = kept;
}

void brume_census_destroy(brume_census *census) {
    census->tick++;
    drop_unnamed(census);
    json_decref(census->by_key);
    json_decref(census->stock.by_key);
    json_decref(census->stock.by_blob);
    free(census->entries.items);
    free(census->joints.items);
    free(census->values.items);
    free(census);
}

/* Does what a snapshot would, short of staging. Gives the changes since the last time. */
static uint32_t settle(brume_world *world) {
    brume_world_collect(world);
    brume_water_follow_ground(world);
    brume_grouping_follow_materials(world);
    brume_detail_regroup(world, true);
    world->detail.snapshot_count++;
    const uint32_t changes = world->changes | world->uncounted_changes;
    world->unstaged_changes |= world->changes;
    world->changes = world->uncounted_changes = 0;
    return changes;
}

brume_census_list brume_census_update(brume_census *census) {
    brume_world *world = census->world;
    const bool is_first = census->tick++ == 0;
    brume_census_count_models(census, settle(world) | (is_first ? BRUME_CHANGE_STRUCTURE : 0));
    brume_census_count_surroundings(census);
    drop_unnamed(census);
    return (brume_census_list){census,
                               (brume_census_row *const *)census->entries.items,
                               census->entries.count,
                               census->tick,
                               census->revision,
                               world->seconds};
}

void brume_census_list_blobs(const brume_census *census, brume_writer *hashes) {
    for (void *item = json_object_iter(census->stock.by_blob); item;
         item = json_object_iter_next(census->stock.by_blob, item))
        brume_write_bytes(hashes, json_object_iter_key(item), sizeof(brume_hash));
}

brume_writer brume_census_blob(const brume_census *census, brume_hash blob) {
    return brume_stock_bytes(&census->stock, blob);
}

bool brume_census_offer_aggregate(brume_census *census, brume_hash *address, brume_writer *input) {
    while (census->offered_count < census->entries.count) {
        const brume_census_entry *entry = census->entries.items[census->offered_count++];
        if (!entry->is_grouped || entry->puppet->ware->was_offered)
            continue;
        const brume_descriptor *descriptor = &entry->puppet->design.descriptor;
        const brume_group_assets assets = brume_assembly_assets(&entry->puppet->assembly);
        entry->puppet->ware->was_offered = true;
        *address = descriptor->address;
        *input = (brume_writer){0};
        brume_group_pack(descriptor, &assets, BRUME_BAKED_TEXTURE_SIDE, input);
        free(assets.meshes);
        free(assets.color_textures);
        return true;
    }
    return false;
}
