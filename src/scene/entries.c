#include "scene/entries.h"

#include "scene/placement.h"
#include "world/fluid/flow.h"

static bool is_same_but_for_place(json_t *a, json_t *b) {
    json_t *rests[] = {json_copy(a), json_copy(b)};
    for (size_t index = 0; index < BRUME_COUNT(rests); index++) {
        json_object_del(rests[index], "position");
        json_object_del(rests[index], "rotation");
    }
    const bool is_same = json_equal(rests[0], rests[1]);
    json_decref(rests[0]);
    json_decref(rests[1]);
    return is_same;
}

/* The search starts after the latest match, since entries mostly keep their order. */
static brume_entry_record *find_equal(const brume_entry_records *earlier, json_t *json,
                                      size_t *cursor) {
    for (size_t step = 0; step < earlier->count; step++) {
        brume_entry_record *record = &earlier->items[(*cursor + step) % earlier->count];
        if (!record->is_taken && json_equal(record->json, json)) {
            *cursor += step + 1;
            return record;
        }
    }
    return NULL;
}

static brume_entry_record *find_moved(const brume_entry_records *earlier, size_t index,
                                      brume_node entry) {
    brume_entry_record *record = index < earlier->count ? &earlier->items[index] : NULL;
    if (!record || record->is_taken || !is_same_but_for_place(record->json, entry.json))
        return NULL;
    brume_scene_read_transform(entry, &(brume_transform){0});
    return record;
}

static void make(const brume_scene_file *file, const brume_section *section, brume_node entry,
                 brume_entry_record *record) {
    brume_world_keep_journal(file->world, &record->made);
    section->add(file, entry);
    brume_world_keep_journal(file->world, NULL);
    record->object = record->made.count ? record->made.items[record->made.count - 1] : 0;
}

brume_entry_records brume_entries_read(const brume_scene_file *file, const brume_section *section,
                                       brume_entry_records *earlier, bool has_new_names) {
    const brume_node list = brume_node_key(file->root, section->key);
    const bool is_one = section->accepts_one && list.json && !json_is_array(list.json);
    const size_t count = is_one ? 1 : brume_node_length(list);
    brume_entry_records records = {0};
    for (size_t index = 0, cursor = 0; index < count && brume_node_ok(list); index++) {
        const brume_node entry = is_one ? list : brume_node_item(list, index);
        brume_entry_record record = {.json = entry.json};
        if (!has_new_names || !json_object_get(entry.json, section->naming_key)) {
            record.predecessor = find_equal(earlier, entry.json, &cursor);
            if (!record.predecessor && section->moves_in_place)
                record.predecessor = find_moved(earlier, index, entry);
        }
        if (record.predecessor) {
            record.predecessor->is_taken = true;
            record.object = record.predecessor->object;
        } else {
            make(file, section, entry, &record);
        }
        brume_array_push(&records, record);
    }
    return records;
}

bool brume_entries_differ(const brume_entry_records *records, const brume_entry_records *earlier) {
    for (size_t index = 0; index < records->count; index++)
        if (!records->items[index].predecessor)
            return true;
    return records->count != earlier->count;
}

void brume_entries_wait(const brume_scene_file *file, const brume_entry_records *records) {
    for (size_t index = 0; index < records->count; index++) {
        const brume_ids *made = &records->items[index].made;
        for (size_t which = 0; which < made->count && brume_node_ok(file->root); which++) {
            brume_error cause;
            if (!brume_world_poll(file->world, made->items[which], true, &cause))
                brume_node_fail(file->root, cause.code, "%s", cause.message);
        }
    }
}

/* Its host may have destroyed some of them, which is harmless. */
void brume_entries_clear(brume_world *world, brume_entry_records *records) {
    for (size_t index = 0; index < records->count; index++) {
        const brume_ids *made = &records->items[index].made;
        for (size_t which = made->count; which-- > 0;)
            brume_world_remove(world, made->items[which], &(brume_error){0});
        free(made->items);
    }
    free(records->items);
    *records = (brume_entry_records){0};
}

static void take_over(brume_world *world, brume_entry_record *record) {
    brume_error ignored = {0};
    record->made = record->predecessor->made;
    record->predecessor->made = (brume_ids){0};
    if (!json_equal(record->json, record->predecessor->json)) {
        brume_transform transform = {0};
        brume_scene_read_transform((brume_node){.json = record->json, .error = &ignored},
                                   &transform);
        brume_world_move(world, record->object, &transform, &ignored);
    }
    record->predecessor = NULL;
}

static void keep_simulation(brume_world *world, const brume_entry_record *record,
                            const brume_entry_record *replaced) {
    if (!replaced->is_taken && json_equal(json_object_get(record->json, "fluid"),
                                          json_object_get(replaced->json, "fluid")))
        brume_flow_hand_over(world, (brume_volume){replaced->object},
                             (brume_volume){record->object});
}

void brume_entries_commit(brume_world *world, brume_entry_records *records,
                          brume_entry_records *earlier) {
    for (size_t index = 0; index < records->count; index++) {
        if (records->items[index].predecessor)
            take_over(world, &records->items[index]);
        else if (index < earlier->count)
            keep_simulation(world, &records->items[index], &earlier->items[index]);
    }
    brume_entries_clear(world, earlier);
    *earlier = *records;
}

void brume_entries_abandon(brume_world *world, brume_entry_records *records,
                           brume_entry_records *earlier) {
    brume_entries_clear(world, records);
    for (size_t index = 0; index < earlier->count; index++)
        earlier->items[index].is_taken = false;
}
