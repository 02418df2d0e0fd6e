#include "render/shared/residents.h"

void *brume_residents_want(brume_residents *residents, uint64_t serial, size_t item_bytes) {
    const size_t index = brume_serials_index(&residents->places, serial);
    if (index == residents->count)
        brume_array_push(residents, (brume_resident){serial, brume_allocate(1, item_bytes), false});
    residents->items[index].wanted = true;
    return residents->items[index].item;
}

void brume_residents_sweep(brume_residents *residents, void (*release)(void *item)) {
    size_t kept = 0;
    for (size_t i = 0; i < residents->count; i++) {
        const brume_resident resident = residents->items[i];
        if (resident.wanted) {
            residents->items[kept++] = (brume_resident){resident.serial, resident.item, false};
            continue;
        }
        if (release)
            release(resident.item);
        free(resident.item);
    }
    if (kept == residents->count)
        return;
    residents->count = kept;
    brume_serials_clear(&residents->places);
    for (size_t i = 0; i < kept; i++)
        brume_serials_index(&residents->places, residents->items[i].serial);
}

void brume_residents_free(brume_residents *residents, void (*release)(void *item)) {
    for (size_t i = 0; i < residents->count; i++)
        residents->items[i].wanted = false;
    brume_residents_sweep(residents, release);
    free(residents->items);
    *residents = (brume_residents){0};
}
