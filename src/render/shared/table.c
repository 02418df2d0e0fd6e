#include "render/shared/table.h"

#include <string.h>

enum {
    PAGE_ITEMS = 64,
    PART_ALIGNMENT = 128, /* a cache line */
    READABLE_MARGIN = 8
};

void *brume_table_reset(brume_table *table, size_t count, size_t item_bytes) {
    const size_t page_count = brume_divide_up(count, PAGE_ITEMS);
    free(table->items);
    free(table->edited_pages);
    table->items = brume_allocate(count, item_bytes);
    table->count = count;
    table->item_bytes = item_bytes;
    table->edited_pages = brume_allocate(page_count, sizeof(bool));
    memset(table->edited_pages, true, page_count);
    return table->items;
}

void brume_table_grow(brume_table *table, size_t count, size_t item_bytes) {
    if (table->items && count <= table->count)
        return;
    void *old_items = table->items;
    const size_t old_bytes = table->count * item_bytes;
    table->items = NULL;
    brume_table_reset(table, count + count / 4, item_bytes);
    if (old_items)
        memcpy(table->items, old_items, old_bytes);
    free(old_items);
}

void *brume_table_edit(brume_table *table, size_t index) {
    table->edited_pages[index / PAGE_ITEMS] = true;
    return (uint8_t *)table->items + index * table->item_bytes;
}

void brume_table_upload(brume_table *table, brume_gpu *gpu) {
    const size_t page_count = brume_divide_up(table->count, PAGE_ITEMS);
    const size_t bytes = table->count * table->item_bytes;
    const size_t page_bytes = PAGE_ITEMS * table->item_bytes;
    brume_buffer_reserve(gpu, &table->storage, bytes);
    for (size_t page = 0; page < page_count; page++) {
        const size_t start = page * page_bytes;
        for (; page < page_count && table->edited_pages[page]; page++)
            table->edited_pages[page] = false;
        const size_t end = BRUME_MIN(page * page_bytes, bytes);
        brume_buffer_upload(table->storage, start,
                            (brume_bytes){(uint8_t *)table->items + start, end - start});
    }
}

void brume_table_free(brume_table *table) {
    brume_storage_destroy(table->storage);
    free(table->items);
    free(table->edited_pages);
    *table = (brume_table){0};
}

static size_t room_for(const brume_bundle_part *part) {
    return brume_round_up(part->count * part->item_bytes, PART_ALIGNMENT);
}

brume_storage *brume_bundle_upload(brume_gpu *gpu, const brume_bundle_part *parts, size_t count) {
    uint64_t bytes = READABLE_MARGIN, offset = 0;
    for (size_t i = 0; i < count; i++)
        bytes += room_for(&parts[i]);
    brume_storage *storage = brume_storage_create(gpu, &(brume_storage_desc){.bytes = bytes});
    for (size_t i = 0; i < count; i++) {
        const brume_bundle_part *part = &parts[i];
        *part->address = part->count ? brume_storage_address(storage) + offset : 0;
        if (part->items)
            brume_buffer_upload(storage, offset,
                                (brume_bytes){part->items, part->count * part->item_bytes});
        offset += room_for(part);
    }
    return storage;
}
