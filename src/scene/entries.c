#include "scene/entries.h"

#include "scene/placement.h"
#include "world/fluid/flow.h"

/* An index costs about as much as this many scans, so an edit of a few entries does without. */
enum {
    SCANS_BEFORE_INDEXING = 16
};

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

typedef struct entry_search {
    const brume_entry_records *earlier;
    size_t cursor;     /* after the latest match */
    size_t step_count; /* that scans have taken in vain */
    json_t *by_text;   /* lists of indices, the least last; null until it is needed */
} entry_search;

static json_t *indices_of(const entry_search *search, const json_t *entry) {
    char *text = json_dumps(entry, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
    if (!json_object_get(search->by_text, text))
        json_object_set_new(search->by_text, text, json_array());
    json_t *indices = json_object_get(search->by_text, text);
    free(text);
    return indices;
}

static void index_earlier(entry_search *search) {
    search->by_text = json_object();
    for (size_t index = search->earlier->count; index-- > 0;)
        if (!search->earlier->items[index].is_taken)
            json_array_append_new(indices_of(search, search->earlier->items[index].json),
                                  json_integer((json_int_t)index));
}

static brume_entry_record *look_up(entry_search *search, const json_t *entry) {
    if (!search->by_text)
        index_earlier(search);
    json_t *indices = indices_of(search, entry);
    for (size_t left = json_array_size(indices); left-- > 0;) {
        const json_int_t index = json_integer_value(json_array_get(indices, left));
        json_array_remove(indices, left);
        if (!search->earlier->items[index].is_taken)
            return &search->earlier->items[index];
    }
    return NULL;
}

static brume_entry_record *scan(entry_search *search, const json_t *entry) {
    const brume_entry_records *earlier = search->earlier;
    const bool may_go_far = search->step_count < SCANS_BEFORE_INDEXING * earlier->count;
    for (size_t step = 0; step < (may_go_far ? earlier->count : 1); step++) {
        brume_entry_record *record = &earlier->items[(search->cursor + step) % earlier->count];
        if (!record->is_taken && json_equal(record->json, entry))
            return record;
        search->step_count++;
    }
    return may_go_far ? NULL : look_up(search, entry);
}

/* The search starts after the latest match, since entries mostly keep their order. */
static brume_entry_record *find_equal(entry_search *search, const json_t *entry) {
    brume_entry_record *record = search->earlier->count ? scan(search, entry) : NULL;
    if (record)
        search->cursor = (size_t)(record - search->earlier->items) + 1;
    return record;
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
    entry_search search = {.earlier = earlier};
    for (size_t index = 0; index < count && brume_node_ok(list); index++) {
        const brume_node entry = is_one ? list : brume_node_item(list, index);
        brume_entry_record record = {.json = entry.json};
        if (!has_new_names || !json_object_get(entry.json, section->naming_key)) {
            record.predecessor = find_equal(&search, entry.json);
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
    json_decref(search.by_text);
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
