#include "render/volume/nanovdb.h"

#include "base/memory.h"
#include "render/shared/table.h"

#include <math.h>
#include <string.h>

#define PNANOVDB_C
#include <nanovdb/PNanoVDB.h>

#define FP4(name) PNANOVDB_GRID_TYPE_GET(PNANOVDB_GRID_TYPE_FP4, name)

typedef BRUME_ARRAY(uint32_t) tree_words;

/* Offsets count bytes. A new node is empty. */
static uint32_t add_node(tree_words *tree, uint32_t bytes) {
    const uint32_t offset = (uint32_t)(tree->count * sizeof(uint32_t));
    for (uint32_t i = 0; i < bytes / sizeof(uint32_t); i++)
        brume_array_push(tree, 0);
    return offset;
}

static uint32_t *word_at(const tree_words *tree, uint32_t offset) {
    return &tree->items[offset / sizeof(uint32_t)];
}

/* Makes the child if it is missing. `mask` and `table` are offsets within the parent. */
static uint32_t find_child(tree_words *tree, uint32_t parent, uint32_t mask, uint32_t table,
                           uint32_t place, uint32_t child_bytes) {
    const uint32_t entry = parent + table + place * FP4(table_stride);
    if (*word_at(tree, entry) == 0) {
        const uint32_t child = add_node(tree, child_bytes);
        word_at(tree, parent + mask)[place / 32] |= 1U << place % 32;
        *word_at(tree, entry) = child - parent;
    }
    return parent + *word_at(tree, entry);
}

static void add_leaf(tree_words *tree, uint32_t upper, const brume_brick_grid *grid,
                     pnanovdb_coord_t corner) {
    float values[PNANOVDB_LEAF_TABLE_COUNT], minimum = INFINITY, maximum = 0;
    for (int i = 0; i < PNANOVDB_LEAF_TABLE_COUNT; i++) {
        const brume_dvec3 voxel = {
            {corner.x + (i >> 6), corner.y + (i >> 3 & 7), corner.z + (i & 7)}};
        values[i] = brume_brick_grid_sample(grid, voxel, 0) / grid->value_scale;
        minimum = fminf(minimum, values[i]);
        maximum = fmaxf(maximum, values[i]);
    }
    if (maximum == 0)
        return;
    const uint32_t lower =
        find_child(tree, upper, PNANOVDB_UPPER_OFF_CHILD_MASK, FP4(upper_off_table),
                   pnanovdb_upper_coord_to_offset(&corner), FP4(lower_size));
    const uint32_t table =
        FP4(leaf_off_table) + find_child(tree, lower, PNANOVDB_LOWER_OFF_CHILD_MASK,
                                         FP4(lower_off_table),
                                         pnanovdb_lower_coord_to_offset(&corner), FP4(leaf_size));
    const float quantum = (maximum - minimum) / 15;
    memcpy(word_at(tree, table - PNANOVDB_LEAF_TABLE_NEG_OFF_MINIMUM), &minimum, sizeof minimum);
    memcpy(word_at(tree, table - PNANOVDB_LEAF_TABLE_NEG_OFF_QUANTUM), &quantum, sizeof quantum);
    for (int i = 0; quantum > 0 && i < PNANOVDB_LEAF_TABLE_COUNT; i++)
        word_at(tree, table)[i / 8] |= (uint32_t)lroundf((values[i] - minimum) / quantum)
                                       << 4 * (i % 8);
}

brume_storage *brume_nanovdb_upload(brume_gpu *gpu, const brume_brick_grid *grid) {
    tree_words tree = {0};
    add_node(&tree, FP4(root_size));
    const uint32_t tile = add_node(&tree, FP4(root_tile_size)),
                   upper = add_node(&tree, FP4(upper_size));
    *word_at(&tree, PNANOVDB_ROOT_OFF_TABLE_SIZE) = 1;
    *word_at(&tree, tile + PNANOVDB_ROOT_TILE_OFF_CHILD) = upper;
    for (int x = 0; x < 4 * (int)grid->cell_counts.x; x += 8)
        for (int y = 0; y < 4 * (int)grid->cell_counts.y; y += 8)
            for (int z = 0; z < 4 * (int)grid->cell_counts.z; z += 8)
                add_leaf(&tree, upper, grid, (pnanovdb_coord_t){x, y, z});
    uint64_t address;
    brume_storage *storage = brume_bundle_upload(
        gpu, &(brume_bundle_part)BRUME_BUNDLE_PART(address, tree.items, tree.count), 1);
    free(tree.items);
    return storage;
}
