/* Arrays on the device: those that the host keeps editing, and those that are uploaded once. */
#pragma once

#include "gpu/gpu.h"

/* An array with a copy on the host, of which only the edited pages are uploaded. Zeroed, it is
 * empty. */
typedef struct brume_table {
    brume_storage *storage;
    void *items;
    size_t count, item_bytes;
    bool *edited_pages;
} brume_table;

/* Gives `count` zeroed items, all of which count as edited. */
void *brume_table_reset(brume_table *table, size_t count, size_t item_bytes);
/* Adds zeroed items, if it has fewer than `count`. */
void brume_table_grow(brume_table *table, size_t count, size_t item_bytes);
void *brume_table_edit(brume_table *table, size_t index);
/* At most once between two submissions. */
void brume_table_upload(brume_table *table, brume_gpu *gpu);
void brume_table_free(brume_table *table);

/* One array of a bundle. Where its address belongs, an empty one gets 0. */
typedef struct brume_bundle_part {
    uint64_t *address;
    const void *items; /* null leaves the contents undefined */
    size_t count, item_bytes;
} brume_bundle_part;

#define BRUME_BUNDLE_PART(address, items, count)                                                   \
    { &(address), (items), (items) ? (count) : 0, sizeof *(items) }

/* Puts several arrays in one buffer. A few bytes past the end of each may be read. */
brume_storage *brume_bundle_upload(brume_gpu *gpu, const brume_bundle_part *parts, size_t count);
