#include "format/progressive_piece.h"

#include "format/stream_codec.h"

#include <stddef.h>

enum {
    SIGNATURE = 'B' | 'R' << 8 | 'P' << 16 | 'M' << 24,
    VERSION = 1
};

static const struct {
    size_t offset, item_bytes;
} streams[] = {
#define ARRAY_ROW(type, items, count) {offsetof(brume_model_piece, items), sizeof(type)},
#define PIECE_ROW(name, item_bytes) {offsetof(brume_model_piece, name), (item_bytes)},
#define MESH_ROW(name, item_bytes) {offsetof(brume_model_piece, meshes.name), (item_bytes)},
    BRUME_MODEL_ARRAYS(ARRAY_ROW) BRUME_MODEL_NAME_ARRAYS(ARRAY_ROW) BRUME_PIECE_STREAMS(PIECE_ROW)
        BRUME_MESH_STREAMS(MESH_ROW)};

static brume_writer *stream_at(const brume_model_piece *piece, size_t index) {
    return (brume_writer *)((const uint8_t *)piece + streams[index].offset);
}

void brume_model_piece_pack(const brume_model_piece *piece, brume_writer *writer) {
    brume_writer body = {0};
    for (size_t index = 0; index < BRUME_COUNT(streams); index++)
        brume_stream_pack(brume_writer_bytes(stream_at(piece, index)), streams[index].item_bytes,
                          &body);
    brume_put_integer(writer, SIGNATURE, 4);
    brume_put_integer(writer, VERSION, 4);
    brume_put_integer(writer, piece->index, 4);
    brume_put_integer(writer, piece->piece_count, 4);
    brume_put_integer(writer, body.count, 8);
    brume_write_bytes(writer, body.items, body.count);
    free(body.items);
}

static bool take_header(brume_field_reader *reader, brume_model_piece *piece, brume_bytes *body,
                        brume_error *error) {
    const uint32_t signature = brume_take_word(reader), version = brume_take_word(reader);
    if (!reader->failed && signature != SIGNATURE)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "it is not a piece of a progressive model");
    if (!reader->failed && version != VERSION)
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                          "it has version %u, and this Brume reads version %d", version, VERSION);
    piece->index = brume_take_word(reader);
    piece->piece_count = brume_take_word(reader);
    *body = brume_take_bytes(reader, brume_take_integer(reader, 8));
    return !reader->failed || brume_fail(error, BRUME_ERROR_CORRUPT, "it is cut short");
}

bool brume_model_piece_unpack(brume_field_reader *reader, uint64_t *budget_bytes,
                              brume_model_piece *piece, brume_error *error) {
    *piece = (brume_model_piece){0};
    brume_field_reader body = {0};
    bool sound = take_header(reader, piece, &body.rest, error);
    for (size_t index = 0; sound && index < BRUME_COUNT(streams); index++)
        sound = brume_stream_unpack(&body, streams[index].item_bytes, budget_bytes,
                                    stream_at(piece, index), error);
    return sound && (body.rest.size == 0 ||
                     brume_fail(error, BRUME_ERROR_CORRUPT, "it has bytes after its last stream"));
}

bool brume_model_piece_skip(brume_field_reader *reader, brume_error *error) {
    return take_header(reader, &(brume_model_piece){0}, &(brume_bytes){0}, error);
}

void brume_model_piece_free(brume_model_piece *piece) {
    for (size_t index = 0; index < BRUME_COUNT(streams); index++)
        free(stream_at(piece, index)->items);
    *piece = (brume_model_piece){0};
}
