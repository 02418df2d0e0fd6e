#include "world/serials.h"

#include "base/memory.h"

static brume_serial_entry *entry_for(const brume_serials *serials, uint64_t serial) {
    const size_t mask = serials->capacity - 1;
    size_t at = (serial * UINT64_C(0x9e3779b97f4a7c15)) >> 32 & mask;
    while (serials->entries[at].is_used && serials->entries[at].serial != serial)
        at = (at + 1) & mask;
    return &serials->entries[at];
}

static void grow(brume_serials *serials) {
    const brume_serials old = *serials;
    serials->capacity = BRUME_MAX(2 * old.capacity, 64);
    serials->entries = brume_allocate(serials->capacity, sizeof *serials->entries);
    for (size_t at = 0; at < old.capacity; at++)
        if (old.entries[at].is_used)
            *entry_for(serials, old.entries[at].serial) = old.entries[at];
    free(old.entries);
}

uint32_t brume_serials_index(brume_serials *serials, uint64_t serial) {
    if (serials->count >= serials->capacity / 2)
        grow(serials);
    brume_serial_entry *entry = entry_for(serials, serial);
    if (!entry->is_used)
        *entry = (brume_serial_entry){serial, serials->count++, true};
    return entry->index;
}

void brume_serials_clear(brume_serials *serials) {
    free(serials->entries);
    *serials = (brume_serials){0};
}
