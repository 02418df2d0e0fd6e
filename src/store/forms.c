#include "store/forms.h"

#include "format/bvol.h"
#include "format/bvol_layout.h"
#include "format/ktx_layout.h"
#include "format/progressive_piece.h"
#include "store/form_settings.h"

#include <stdio.h>

enum {
    SMALL_MIP_SIDE = 64
};

/* The name may have a "%u" for the number. */
static void add_piece(brume_pieces *pieces, const char *name, uint32_t number, uint64_t start,
                      uint64_t end) {
    brume_piece piece = {.offset = start, .size = end - start};
    snprintf(piece.name, sizeof piece.name, name, number);
    brume_array_push(pieces, piece);
}

static void reverse_pieces(brume_pieces *pieces, size_t first) {
    for (size_t end = pieces->count; first + 1 < end; first++, end--) {
        const brume_piece swapped = pieces->items[first];
        pieces->items[first] = pieces->items[end - 1];
        pieces->items[end - 1] = swapped;
    }
}

/* The first array is a table, and the levels after it are stored with the finest first. */
static bool split_row(brume_bytes blob, brume_pieces *pieces, brume_error *error) {
    brume_reader reader = {.bytes = blob};
    do {
        uint32_t size;
        const uint8_t *payload = brume_read_array(&reader, 1, &size);
        const size_t start =
            payload ? (size_t)(payload - (const uint8_t *)blob.data) : reader.offset;
        add_piece(pieces, "%u", pieces->count, start, start + size);
    } while (!reader.failed && reader.offset < blob.size);
    reverse_pieces(pieces, 1);
    return !reader.failed || brume_fail(error, BRUME_ERROR_CORRUPT, "its arrays are damaged");
}

static bool split_volume(brume_bytes blob, brume_pieces *pieces, brume_error *error) {
    brume_bvol bvol;
    if (!brume_bvol_open(blob, &bvol, error))
        return false;
    add_piece(pieces, "header", 0, 0, BRUME_BVOL_PREAMBLE_BYTES);
    add_piece(pieces, "index", 0, bvol.directory_offset, blob.size);
    uint64_t end = bvol.directory_offset;
    for (uint32_t frame = bvol.description.frame_count; frame > 0;) {
        frame = brume_bvol_stored_frame(&bvol, frame - 1);
        const uint64_t start = brume_bvol_frame_offset(&bvol, frame);
        if (start < BRUME_BVOL_PREAMBLE_BYTES || start >= end)
            return brume_fail_damaged(error, "its frames are out of order");
        add_piece(pieces, "frame-%u", frame, start, end);
        end = start;
    }
    reverse_pieces(pieces, 2);
    return true;
}

static bool split_model(brume_bytes blob, brume_pieces *pieces, brume_error *error) {
    brume_field_reader reader = {.rest = blob};
    do {
        const size_t start = blob.size - reader.rest.size;
        if (!brume_model_piece_skip(&reader, error))
            return false;
        add_piece(pieces, "level-%u", pieces->count, start, blob.size - reader.rest.size);
    } while (reader.rest.size > 0);
    return true;
}

/* Gives the ends of its pieces, from that with the header and the small mips to that of level 0. */
static bool find_mip_ends(brume_bytes file, uint64_t ends[BRUME_TEXTURE_MAX_LEVELS],
                          uint32_t *count, brume_error *error) {
    const brume_ktx_header *header = file.data;
    *count = 0;
    if (file.size < sizeof *header || header->level_count - 1 >= BRUME_TEXTURE_MAX_LEVELS ||
        file.size < sizeof *header + header->level_count * sizeof(brume_ktx_level))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "its header is damaged");
    const brume_ktx_level *levels = (const brume_ktx_level *)(header + 1);
    uint64_t end = 0;
    for (uint32_t level = header->level_count; level-- > 0;) {
        if (levels[level].offset < end || levels[level].offset > file.size ||
            levels[level].bytes > file.size - levels[level].offset)
            return brume_fail(error, BRUME_ERROR_CORRUPT, "its levels are out of order");
        end = levels[level].offset + levels[level].bytes;
        if (level == 0 || BRUME_MAX(header->width, header->height) >> (level - 1) > SMALL_MIP_SIDE)
            ends[(*count)++] = end;
    }
    return true;
}

static bool split_texture(brume_bytes blob, brume_pieces *pieces, brume_error *error) {
    uint64_t ends[BRUME_TEXTURE_MAX_LEVELS];
    uint32_t count;
    if (!find_mip_ends(blob, ends, &count, error))
        return false;
    for (uint32_t index = 0; index < count; index++)
        add_piece(pieces, index ? "level-%u" : "small", count - 1 - index,
                  index ? ends[index - 1] : 0, ends[index]);
    return true;
}

/* The small mips of all the textures come before the large ones of any. */
static bool split_materials(brume_bytes blob, brume_pieces *pieces, brume_error *error) {
    brume_pieces arrays = {0}, large = {0};
    bool is_sound = split_row(blob, &arrays, error);
    reverse_pieces(&arrays, 1);
    add_piece(pieces, "index", 0, arrays.items->offset, arrays.items->offset + arrays.items->size);
    for (uint32_t array = 1; is_sound && array < arrays.count; array++) {
        const uint64_t start = arrays.items[array].offset, size = arrays.items[array].size;
        uint64_t ends[BRUME_TEXTURE_MAX_LEVELS];
        uint32_t count = 0;
        is_sound = !size || find_mip_ends((brume_bytes){(const uint8_t *)blob.data + start, size},
                                          ends, &count, error);
        if (count > 0)
            add_piece(pieces, "%u-small", array, start, start + ends[0]);
        if (count > 1)
            add_piece(&large, "%u-large", array, start + ends[0], start + size);
    }
    for (size_t index = 0; index < large.count; index++)
        brume_array_push(pieces, large.items[index]);
    free(large.items);
    free(arrays.items);
    return is_sound;
}

#define KTX_FORM(name)                                                                             \
    {                                                                                              \
        name, 1, BRUME_SOURCE_PICTURE, "ktx2", BRUME_SETTINGS_PICTURE | BRUME_SETTINGS_BLOCKS,     \
            split_texture                                                                          \
    }
#define MATERIALS_FORM(name)                                                                       \
    { name, 1, BRUME_SOURCE_MODEL, "materials", BRUME_SETTINGS_BLOCKS, split_materials }

const brume_form brume_forms[] = {
    KTX_FORM("ktx2-bc1"),
    KTX_FORM("ktx2-bc5"),
    KTX_FORM("ktx2-bc7"),
    KTX_FORM("ktx2-etc2"),
    MATERIALS_FORM("materials-bc1"),
    MATERIALS_FORM("materials-bc7"),
    MATERIALS_FORM("materials-etc2"),
    {"model", 1, BRUME_SOURCE_MODEL, "model", 0, NULL},
    {"model-meshopt", 1, BRUME_SOURCE_MODEL, "model-meshopt", 0, split_model},
    {"texture", 1, BRUME_SOURCE_PICTURE, "texture", BRUME_SETTINGS_PICTURE, NULL},
    {"sky", 1, BRUME_SOURCE_PICTURE, "sky", 0, NULL},
    {"terrain", 1, BRUME_SOURCE_PICTURE, "terrain", BRUME_SETTINGS_TERRAIN, NULL},
    {"bvol", 1, BRUME_SOURCE_VOLUME, "volume", BRUME_SETTINGS_VOLUME, split_volume},
    {"aggregate", 1, BRUME_SOURCE_DESCRIPTOR, "aggregate", BRUME_SETTINGS_AGGREGATE, split_row},
    {"field", 1, BRUME_SOURCE_SHAPE, "field", 0, split_row},
    {0},
};

const brume_form *brume_form_find(const char *name) {
    for (const brume_form *form = brume_forms; form->name; form++)
        if (strcmp(form->name, name) == 0)
            return form;
    return NULL;
}

bool brume_form_pieces(const brume_form *form, brume_bytes blob, brume_pieces *pieces,
                       brume_error *error) {
    *pieces = (brume_pieces){0};
    if (!form->split) {
        add_piece(pieces, "whole", 0, 0, blob.size);
        return true;
    }
    if (form->split(blob, pieces, error))
        return true;
    free(pieces->items);
    *pieces = (brume_pieces){0};
    return brume_fail_within(error, "the form %s", form->name);
}
