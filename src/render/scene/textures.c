#include "render/scene/textures.h"

#include "base/jobs.h"
#include "render/scene/scene_layout.h"

#include <string.h>

enum {
    BLOCK_SIDE = 4,
    BLOCK_ROW_BYTES = BLOCK_SIDE * 4,
    /* Pages are 33/32 of a power of two, so that powers of two tile them with their borders. */
    SMALLEST_PAGE_BLOCKS = 33,
    LARGEST_PAGE_BLOCKS = 33 * 64,
    MAX_PAGES = 256,
    /* Mesa's CPU driver decodes a whole block for each texel, so it gets plain texels if they fit.
     */
    MAX_EXPANDED_BLOCKS = 16 << 20
};

typedef struct resident_texture {
    brume_gpu_texture record; /* its size is 0 until it has a place */
    bool uploaded;
} resident_texture;

typedef struct entry {
    const brume_texture_data *data;
    resident_texture *resident;
} entry;

typedef BRUME_ARRAY(entry) entry_list;

static brume_uvec2 bordered_blocks(const brume_texture_data *data, uint32_t level) {
    return (brume_uvec2){{BRUME_MAX((data->width >> level) / BLOCK_SIDE, 1) + 2,
                          BRUME_MAX((data->height >> level) / BLOCK_SIDE, 1) + 2}};
}

static bool place(brume_shelves *shelves, entry texture) {
    brume_gpu_texture *record = &texture.resident->record;
    *texture.resident =
        (resident_texture){.record = {.size = texture.data->width | texture.data->height << 16,
                                      .kind = texture.data->kind}};
    for (uint32_t level = 0; level < texture.data->level_count; level++) {
        const brume_uvec2 size = bordered_blocks(texture.data, level);
        brume_uvec3 corner;
        if (!brume_shelves_place(shelves, size, __builtin_ctz(size.y - 2), &corner))
            return false;
        record->corners[level] = corner.x | corner.y << 12 | corner.z << 24;
    }
    return true;
}

static bool place_all(brume_shelves *shelves, const entry_list *list, bool only_new) {
    for (size_t i = 0; i < list->count; i++)
        if (!(only_new && list->items[i].resident->record.size) && !place(shelves, list->items[i]))
            return false;
    return true;
}

/* The smallest pages that hold the list. Those that have been outgrown get room to grow again. */
static bool plan_pages(brume_shelves *shelves, const entry_list *list, uint32_t largest_side,
                       bool outgrown) {
    for (uint32_t side = SMALLEST_PAGE_BLOCKS;; side = BRUME_MIN(2 * side, largest_side)) {
        *shelves = (brume_shelves){.size = {{side, side, side == largest_side ? MAX_PAGES : 1}}};
        if (place_all(shelves, list, false))
            break;
        if (side == largest_side)
            return false;
    }
    const uint32_t page_count = shelves->next_shelf.z + 1;
    shelves->size.z = BRUME_MIN(page_count + (outgrown ? page_count / 2 : 0), MAX_PAGES);
    if (page_count == 1 && !outgrown)
        shelves->size.y = BRUME_MAX(shelves->next_shelf.y, 1);
    return true;
}

static bool repack(brume_texture_pages *pages, brume_gpu *gpu, brume_texture_kind kind,
                   const entry_list *list, brume_error *error) {
    static const brume_pixel_format formats[BRUME_TEXTURE_KIND_COUNT][2] = {
        [BRUME_TEXTURE_COLOR] = {BRUME_FORMAT_BC7_SRGB, BRUME_FORMAT_RGBA8_SRGB},
        [BRUME_TEXTURE_DATA] = {BRUME_FORMAT_BC7_UNORM, BRUME_FORMAT_RGBA8_UNORM},
        [BRUME_TEXTURE_NORMAL] = {BRUME_FORMAT_BC5, BRUME_FORMAT_RGBA8_UNORM},
    };
    const uint32_t side =
        BRUME_MIN(brume_gpu_max_image_size(gpu) / BLOCK_SIDE, LARGEST_PAGE_BLOCKS);
    const bool outgrown = pages->image && pages->shelves.size.y > 1;
    brume_storage_destroy(pages->image);
    pages->image = NULL;
    if (!plan_pages(&pages->shelves, list, side, outgrown))
        return brume_fail(error, BRUME_ERROR_LIMIT,
                          "the textures do not fit the limit of %d pages of %u texels a side",
                          MAX_PAGES, side * BLOCK_SIDE);
    const brume_uvec3 size = pages->shelves.size;
    pages->expanded =
        !brume_gpu_has_block_compression(gpu) ||
        (brume_gpu_is_cpu(gpu) && (uint64_t)size.x * size.y * size.z <= MAX_EXPANDED_BLOCKS);
    pages->image =
        brume_storage_create(gpu, &(brume_storage_desc){.format = formats[kind][pages->expanded],
                                                        .width = size.x * BLOCK_SIDE,
                                                        .height = size.y * BLOCK_SIDE,
                                                        .layers = size.z});
    return true;
}

typedef struct level_copy {
    const brume_texture_data *data;
    uint32_t level;
    brume_uvec2 size; /* in blocks, with the border */
    bool expanded;
    size_t row_bytes; /* of a row of blocks */
    uint8_t *bytes;
} level_copy;

static void copy_block_row(void *user, size_t row) {
    const level_copy *copy = user;
    const size_t width = copy->size.x - 2, height = copy->size.y - 2;
    const uint8_t *blocks = copy->data->levels[copy->level].data;
    for (size_t column = 0; column < copy->size.x; column++) {
        const size_t source = (row + height - 1) % height * width + (column + width - 1) % width;
        const uint8_t *block = blocks + source * BRUME_BLOCK_BYTES;
        uint8_t *target = copy->bytes + row * copy->row_bytes + column * BRUME_BLOCK_BYTES;
        if (!copy->expanded) {
            memcpy(target, block, BRUME_BLOCK_BYTES);
            continue;
        }
        uint8_t texels[BLOCK_SIDE * BLOCK_ROW_BYTES];
        brume_texture_expand_block(copy->data->kind, block, texels);
        for (size_t y = 0; y < BLOCK_SIDE; y++)
            memcpy(target + y * copy->size.x * BLOCK_ROW_BYTES, texels + y * BLOCK_ROW_BYTES,
                   BLOCK_ROW_BYTES);
    }
}

static void upload_level(const brume_texture_pages *pages, entry texture, uint32_t level) {
    level_copy copy = {.data = texture.data,
                       .level = level,
                       .size = bordered_blocks(texture.data, level),
                       .expanded = pages->expanded};
    copy.row_bytes = (size_t)copy.size.x * BRUME_BLOCK_BYTES * (copy.expanded ? BLOCK_SIDE : 1);
    copy.bytes = brume_allocate(copy.size.y, copy.row_bytes);
    if (copy.expanded && copy.size.y > 64)
        brume_parallel_for(copy.size.y, copy_block_row, &copy);
    else
        for (size_t row = 0; row < copy.size.y; row++)
            copy_block_row(&copy, row);
    const uint32_t corner = texture.resident->record.corners[level];
    const brume_image_region region = {.layer = corner >> 24,
                                       .x = (corner & 0xfff) * BLOCK_SIDE,
                                       .y = (corner >> 12 & 0xfff) * BLOCK_SIDE,
                                       .width = copy.size.x * BLOCK_SIDE,
                                       .height = copy.size.y * BLOCK_SIDE};
    brume_image_upload(pages->image, region,
                       (brume_bytes){copy.bytes, copy.size.y * copy.row_bytes});
    free(copy.bytes);
}

/* The room of textures that are gone is won back when the pages next fill up. */
static bool update_pages(brume_texture_pages *pages, brume_gpu *gpu, brume_texture_kind kind,
                         const entry_list *list, brume_error *error) {
    if (!(pages->image && place_all(&pages->shelves, list, true)) &&
        !repack(pages, gpu, kind, list, error))
        return false;
    for (size_t i = 0; i < list->count; i++) {
        const entry texture = list->items[i];
        for (uint32_t level = 0; !texture.resident->uploaded && level < texture.data->level_count;
             level++)
            upload_level(pages, texture, level);
        texture.resident->uploaded = true;
    }
    return true;
}

static resident_texture *want(brume_textures *textures, const brume_snapshot_texture *texture) {
    return brume_residents_want(&textures->residents, texture->serial, sizeof(resident_texture));
}

bool brume_textures_update(brume_textures *textures, brume_gpu *gpu, const brume_snapshot *snapshot,
                           brume_error *error) {
    bool fits = true;
    for (brume_texture_kind kind = 0; fits && kind < BRUME_TEXTURE_KIND_COUNT; kind++) {
        entry_list list = {0};
        for (uint32_t i = 0; i < snapshot->texture_count; i++) {
            const brume_snapshot_texture *texture = &snapshot->textures[i];
            if (texture->data->kind == kind)
                brume_array_push(&list, (entry){texture->data, want(textures, texture)});
        }
        fits = update_pages(&textures->pages[kind], gpu, kind, &list, error);
        free(list.items);
    }
    if (!fits)
        return false;
    brume_gpu_texture *records =
        brume_table_reset(&textures->table, snapshot->texture_count, sizeof *records);
    for (uint32_t i = 0; i < snapshot->texture_count; i++)
        records[i] = want(textures, &snapshot->textures[i])->record;
    brume_table_upload(&textures->table, gpu);
    brume_residents_sweep(&textures->residents, NULL);
    return true;
}

void brume_textures_free(brume_textures *textures) {
    for (brume_texture_kind kind = 0; kind < BRUME_TEXTURE_KIND_COUNT; kind++)
        brume_storage_destroy(textures->pages[kind].image);
    brume_residents_free(&textures->residents, NULL);
    brume_table_free(&textures->table);
}
