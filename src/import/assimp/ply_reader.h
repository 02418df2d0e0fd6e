/* The header and the values of a PLY file, in any of its three encodings. */
#pragma once

#include "base/bytes.h"

enum {
    BRUME_PLY_WORD_BYTES = 64
};

typedef struct brume_ply_type {
    const char *name, *sized_name;
    size_t bytes;
    bool is_signed, is_real;
} brume_ply_type;

typedef struct brume_ply_property {
    char name[BRUME_PLY_WORD_BYTES];
    const brume_ply_type *type;
    const brume_ply_type *count_type; /* null unless it is a list */
} brume_ply_property;

typedef struct brume_ply_element {
    char name[BRUME_PLY_WORD_BYTES];
    size_t count;
    BRUME_ARRAY(brume_ply_property) properties;
} brume_ply_element;

typedef struct brume_ply_reader {
    const uint8_t *next, *end;
    bool is_binary, is_big_endian;
    brume_bytes texture_line; /* MeshLab's "comment TextureFile", with its line feed */
    BRUME_ARRAY(brume_ply_element) elements;
    BRUME_ARRAY(double) values; /* of the property that was read last */
} brume_ply_reader;

/* Reads the header. Close the reader even if this fails. */
bool brume_ply_open(brume_ply_reader *reader, brume_bytes file, brume_error *error);
void brume_ply_close(brume_ply_reader *reader);

/* Fills `reader->values` from what comes next: with one value unless the property is a list. */
bool brume_ply_read(brume_ply_reader *reader, const brume_ply_property *property,
                    brume_error *error);
