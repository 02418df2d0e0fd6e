/* What the device holds of a world's immutable data, by serial. */
#pragma once

#include "base/memory.h"
#include "world/serials.h"

#include <stdint.h>

typedef struct brume_resident {
    uint64_t serial;
    void *item;
    bool wanted;
} brume_resident;

/* Zeroed, it is empty. */
typedef struct brume_residents {
    brume_resident *items;
    size_t count, capacity;
    brume_serials places; /* of the items */
} brume_residents;

/* The item with that serial. A new one is `item_bytes` of zeros. */
void *brume_residents_want(brume_residents *residents, uint64_t serial, size_t item_bytes);

/* Frees the items that have not been wanted since the last sweep, after `release`, which may be
 * null, has seen each. */
void brume_residents_sweep(brume_residents *residents, void (*release)(void *item));
void brume_residents_free(brume_residents *residents, void (*release)(void *item));
