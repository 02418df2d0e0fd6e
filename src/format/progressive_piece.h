/* One piece of a progressive model, unpacked: what its encoder and its decoder share. */
#pragma once

#include "format/mesh_streams.h"
#include "format/model.h"

typedef struct brume_texture_record {
    brume_hash hash;
    uint32_t kind, width, height;
} brume_texture_record;

/* The streams after the model's own arrays and before those of its meshes. */
#define BRUME_PIECE_STREAMS(ROW)                                                                   \
    ROW(address, sizeof(brume_hash))            /* the whole model's, in the last piece */         \
    ROW(textures, sizeof(brume_texture_record)) /* in the first piece */                           \
    ROW(finest_levels, 1)                       /* of each texture, once this piece is there */    \
    ROW(blocks, BRUME_BLOCK_BYTES)      /* each texture's new levels, the coarsest first */        \
    ROW(mesh_indices, sizeof(uint32_t)) /* of the meshes that it adds or replaces */

typedef struct brume_model_piece {
    uint32_t index, piece_count;
    /* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are members' names. */
#define BRUME_ARRAY_STREAM(type, items, count) brume_writer items;
#define BRUME_PIECE_STREAM(name, item_bytes) brume_writer name;
    /* NOLINTEND(bugprone-macro-parentheses) */
    BRUME_MODEL_ARRAYS(BRUME_ARRAY_STREAM) /* in the first piece */
    BRUME_MODEL_NAME_ARRAYS(BRUME_ARRAY_STREAM)
    BRUME_PIECE_STREAMS(BRUME_PIECE_STREAM)
#undef BRUME_ARRAY_STREAM
#undef BRUME_PIECE_STREAM
    brume_mesh_streams meshes;
} brume_model_piece;

void brume_model_piece_pack(const brume_model_piece *piece, brume_writer *writer);
/* Takes what it unpacks out of `budget_bytes`. Free the piece whatever the outcome. */
bool brume_model_piece_unpack(brume_field_reader *reader, uint64_t *budget_bytes,
                              brume_model_piece *piece, brume_error *error);
/* Passes over a piece, checking only its header. */
bool brume_model_piece_skip(brume_field_reader *reader, brume_error *error);
void brume_model_piece_free(brume_model_piece *piece);
