#include "store/forms.h"

#include "format/bvol.h"
#include "format/bvol_layout.h"
#include "format/progressive_piece.h"
#include "store/form_settings.h"

#include <stdio.h>

#define OCTETS "application/octet-stream"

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

const brume_form brume_forms[] = {
    {"model", 1, BRUME_SOURCE_MODEL, "model", OCTETS, 0, NULL},
    {"model-meshopt", 1, BRUME_SOURCE_MODEL, "model-meshopt", OCTETS, 0, split_model},
    {"texture", 1, BRUME_SOURCE_PICTURE, "texture", OCTETS, BRUME_SETTINGS_PICTURE, NULL},
    {"sky", 1, BRUME_SOURCE_PICTURE, "sky", OCTETS, 0, NULL},
    {"terrain", 1, BRUME_SOURCE_PICTURE, "terrain", OCTETS, BRUME_SETTINGS_TERRAIN, NULL},
    {"bvol", 1, BRUME_SOURCE_VOLUME, "volume", OCTETS, BRUME_SETTINGS_VOLUME, split_volume},
    {"aggregate", 1, BRUME_SOURCE_DESCRIPTOR, "aggregate", OCTETS, BRUME_SETTINGS_AGGREGATE,
     split_row},
    {"field", 1, BRUME_SOURCE_DESCRIPTOR, "field", OCTETS, 0, split_row},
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
