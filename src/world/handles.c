#include "world/handles.h"

/* From the low bits up: 32 of slot, 24 of generation and 8 of kind. */
enum {
    GENERATION_SHIFT = 32,
    KIND_SHIFT = 56,
    LAST_GENERATION = (1 << 24) - 1
};

static uint64_t generation_of(brume_id id) {
    return (id >> GENERATION_SHIFT) & LAST_GENERATION;
}

const char *brume_kind_name(brume_kind kind) {
    static const char *const names[BRUME_KIND_COUNT] = {
        "object", "model",  "mesh",    "texture", "grid",   "sky",  "material", "instance", "group",
        "light",  "volume", "emitter", "fog",     "camera", "view", "movie",    "document",
    };
    return names[kind];
}

brume_kind brume_id_kind(brume_id id) {
    const uint64_t kind = id >> KIND_SHIFT;
    return kind < BRUME_KIND_COUNT ? (brume_kind)kind : BRUME_KIND_ANY;
}

brume_id brume_handles_add(brume_handles *handles, brume_kind kind, void *item) {
    size_t index = handles->slots.count;
    if (handles->free_slots.count)
        index = handles->free_slots.items[--handles->free_slots.count];
    else
        brume_array_push(&handles->slots, (brume_handle_slot){0});
    brume_handle_slot *slot = &handles->slots.items[index];
    const uint64_t generation = generation_of(slot->id) + 1;
    slot->id = (uint64_t)kind << KIND_SHIFT | generation << GENERATION_SHIFT | index;
    slot->item = item;
    return slot->id;
}

void *brume_handles_peek(const brume_handles *handles, brume_id id) {
    const uint32_t index = (uint32_t)id;
    if (index >= handles->slots.count || handles->slots.items[index].id != id)
        return NULL;
    return handles->slots.items[index].item;
}

void *brume_handles_find(const brume_handles *handles, brume_id id, brume_kind kind,
                         brume_error *error) {
    const char *name = brume_kind_name(kind);
    void *item = brume_handles_peek(handles, id);
    if (id == 0)
        brume_error_set(error, BRUME_ERROR_HANDLE, "the %s is null", name);
    else if (kind != BRUME_KIND_ANY && kind != brume_id_kind(id))
        brume_error_set(error, BRUME_ERROR_HANDLE, "the handle names no %s", name);
    else if (!item)
        brume_error_set(error, BRUME_ERROR_HANDLE, "the %s does not exist, or not any more", name);
    else
        return item;
    return NULL;
}

void brume_handles_remove(brume_handles *handles, brume_id id) {
    handles->slots.items[(uint32_t)id].item = NULL;
    /* A slot that has used up its generations is retired, so that no id comes round again. */
    if (generation_of(id) < LAST_GENERATION)
        brume_array_push(&handles->free_slots, (uint32_t)id);
}

void brume_handles_free(brume_handles *handles) {
    free(handles->slots.items);
    free(handles->free_slots.items);
}
