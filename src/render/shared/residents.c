#include "render/shared/residents.h"

#include <string.h>

static size_t first_not_below(const brume_residents *residents, uint64_t serial) {
    size_t low = 0, high = residents->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (residents->items[middle].serial < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void *brume_residents_want(brume_residents *residents, uint64_t serial, size_t item_bytes) {
    const size_t index = first_not_below(residents, serial);
    if (index == residents->count || residents->items[index].serial != serial) {
        brume_array_reserve(residents, residents->count + 1);
        memmove(residents->items + index + 1, residents->items + index,
                (residents->count++ - index) * sizeof(brume_resident));
        residents->items[index] = (brume_resident){serial, brume_allocate(1, item_bytes), false};
    }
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
    residents->count = kept;
}

void brume_residents_free(brume_residents *residents, void (*release)(void *item)) {
    for (size_t i = 0; i < residents->count; i++)
        residents->items[i].wanted = false;
    brume_residents_sweep(residents, release);
    free(residents->items);
    *residents = (brume_residents){0};
}
