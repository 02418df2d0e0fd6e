#include "world/occlusion/library.h"

#include "base/jobs.h"

enum {
    /* A build holds a copy of its assets, so only enough are queued to keep the cores busy. */
    BUILDS_A_CORE = 4,
    /* A wait wakes for every result, so it looks at only so many. */
    WATCHED_A_CORE = 16
};

brume_stand_in *brume_library_use(brume_library *library, brume_subject subject,
                                  const brume_subject_design *design,
                                  const brume_field_settings *settings) {
    const struct {
        brume_hash design;
        brume_field_settings settings;
    } identity = {design->address, *settings};
    const brume_hash address = brume_hash_bytes(BRUME_BYTES(identity));
    const uint32_t index = brume_serials_index(&library->indices, brume_serial_of_hash(address));
    if (index == library->list.count) {
        brume_stand_in *stand_in = brume_allocate(1, sizeof *stand_in);
        *stand_in = (brume_stand_in){.address = address, .settings = *settings};
        brume_array_push(&library->list, stand_in);
        if (design->is_skinned) {
            stand_in->capsules = brume_subject_fit_capsules(subject);
            stand_in->state = BRUME_STAND_IN_DONE;
        } else {
            brume_array_push(&library->pending, stand_in);
        }
    }
    library->list.items[index]->user_count++;
    return library->list.items[index];
}

void brume_library_release(brume_library *library, brume_stand_in *stand_in) {
    if (stand_in && --stand_in->user_count == 0)
        library->has_unused = true;
}

static void destroy(brume_library *library, brume_stand_in *stand_in) {
    for (uint32_t index = 0; index < stand_in->field_count; index++) {
        library->fields.items[stand_in->field_slots[index]] = (brume_snapshot_field){0};
        brume_array_push(&library->free_fields, stand_in->field_slots[index]);
    }
    brume_fetch_release(stand_in->fetch);
    free(stand_in->capsules.items);
    free(stand_in);
}

void brume_library_sweep(brume_library *library) {
    if (!library->has_unused)
        return;
    size_t kept = 0;
    library->has_unused = false;
    library->pending.count = 0;
    brume_serials_clear(&library->indices);
    for (size_t index = 0; index < library->list.count; index++) {
        brume_stand_in *stand_in = library->list.items[index];
        if (stand_in->user_count == 0) {
            destroy(library, stand_in);
            continue;
        }
        library->list.items[kept++] = stand_in;
        brume_serials_index(&library->indices, brume_serial_of_hash(stand_in->address));
        if (stand_in->state != BRUME_STAND_IN_DONE)
            brume_array_push(&library->pending, stand_in);
    }
    library->list.count = kept;
}

static void give_slots(brume_library *library, brume_stand_in *stand_in) {
    for (uint32_t index = 0; index < stand_in->field_count; index++) {
        if (library->free_fields.count == 0) {
            brume_array_push(&library->free_fields, (uint32_t)library->fields.count);
            brume_array_push(&library->fields, (brume_snapshot_field){0});
        }
        const uint32_t slot = library->free_fields.items[--library->free_fields.count];
        stand_in->field_slots[index] = slot;
        library->fields.items[slot] = (brume_snapshot_field){
            brume_serial_of_hash(stand_in->address) + index, &stand_in->fields[index]};
    }
}

static bool decode(brume_stand_in *stand_in, brume_bytes bytes, brume_error *error) {
    if (stand_in->state == BRUME_STAND_IN_BUILDING) {
        uint32_t size;
        const void *piece = brume_read_array(&(brume_reader){.bytes = bytes}, 1, &size);
        bytes = (brume_bytes){piece, size};
    }
    return brume_fields_decode(bytes, stand_in->fields, &stand_in->field_count, error) ||
           brume_fail_within(error, "%s", brume_subject_label(stand_in->asker));
}

/* What the store lacks or has spoilt is built. */
static void take_result(brume_library *library, brume_stand_in *stand_in, bool wait,
                        const brume_log *log) {
    brume_bytes bytes;
    brume_error error;
    const brume_result result = brume_fetch_result(stand_in->fetch, wait, &bytes, &error);
    if (result == BRUME_PENDING)
        return;
    const bool was_looking = stand_in->state == BRUME_STAND_IN_LOOKING;
    if (result == BRUME_OK && decode(stand_in, bytes, &error)) {
        give_slots(library, stand_in);
        stand_in->state = BRUME_STAND_IN_DONE;
        return;
    }
    brume_fetch_release(stand_in->fetch);
    stand_in->fetch = NULL;
    stand_in->state = was_looking ? BRUME_STAND_IN_MISSING : BRUME_STAND_IN_DONE;
    if (!was_looking)
        brume_log_print(log, BRUME_LOG_WARNING, "%s; it has no distance field and hides no sky",
                        error.message);
}

/* Only the first that is at work is waited for. */
static void take_results(brume_library *library, size_t first, bool wait, const brume_log *log) {
    size_t kept = first;
    for (size_t index = first; index < library->pending.count; index++) {
        brume_stand_in *stand_in = library->pending.items[index];
        if (stand_in->fetch) {
            take_result(library, stand_in, wait, log);
            wait = false;
        }
        if (stand_in->state != BRUME_STAND_IN_DONE)
            library->pending.items[kept++] = stand_in;
    }
    library->pending.count = kept;
}

static void start_work(const brume_library *library, size_t first, brume_store *store) {
    const size_t most_building = BUILDS_A_CORE * brume_core_count();
    size_t building_count = 0;
    for (size_t index = first; index < library->pending.count; index++)
        building_count += library->pending.items[index]->state == BRUME_STAND_IN_BUILDING;
    for (size_t index = first; index < library->pending.count; index++) {
        brume_stand_in *stand_in = library->pending.items[index];
        if (stand_in->state == BRUME_STAND_IN_UNASKED) {
            stand_in->fetch = brume_look_up_fields(store, stand_in->address,
                                                   brume_subject_label(stand_in->asker));
            stand_in->state = BRUME_STAND_IN_LOOKING;
        } else if (stand_in->state == BRUME_STAND_IN_MISSING && building_count < most_building) {
            stand_in->fetch =
                brume_build_fields(store, stand_in->address, brume_subject_label(stand_in->asker),
                                   brume_subject_pack(stand_in->asker, &stand_in->settings));
            stand_in->state = BRUME_STAND_IN_BUILDING;
            building_count++;
        }
    }
}

bool brume_library_advance(brume_library *library, brume_store *store, bool wait,
                           const brume_log *log) {
    const size_t before = library->pending.count;
    do {
        const size_t count = library->pending.count;
        const size_t first =
            wait ? count - BRUME_MIN(count, WATCHED_A_CORE * brume_core_count()) : 0;
        take_results(library, first, wait, log);
        start_work(library, first, store);
    } while (wait && library->pending.count);
    return library->pending.count < before;
}

void brume_library_free(brume_library *library) {
    brume_library_sweep(library);
    free(library->list.items);
    free(library->pending.items);
    free(library->indices.entries);
    free(library->fields.items);
    free(library->free_fields.items);
    *library = (brume_library){0};
}
