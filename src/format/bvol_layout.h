/* What the reader and the writer of `.bvol` share: its constants, fields and chunks. */
#pragma once

#include "base/affine.h"
#include "base/readable.h"
#include "base/shared_types.h"

/* As PNG's, it shows a transfer that drops the eighth bit or changes line ends. */
#define BRUME_BVOL_SIGNATURE                                                                       \
    "\x89"                                                                                         \
    "BVL\r\n\x1a\n"

enum {
    BRUME_BVOL_VERSION = 1,
    BRUME_BVOL_SIGNATURE_BYTES = 8,
    BRUME_BVOL_PREAMBLE_BYTES = 12, /* the signature and the version */
    BRUME_CHUNK_HEADER_BYTES = 16,
    BRUME_CHUNK_CHECKSUM_BYTES = 8,
    BRUME_CHUNK_FRAMING_BYTES = BRUME_CHUNK_HEADER_BYTES + BRUME_CHUNK_CHECKSUM_BYTES,
    BRUME_CHUNK_REQUIRED = 1, /* a flag: a reader that does not know the chunk must stop */
    BRUME_BVOL_TAIL_BYTES = BRUME_CHUNK_FRAMING_BYTES + 8,
    BRUME_BVOL_ENTRY_BYTES = 24,
    BRUME_BVOL_PART_FRAME = 0,
    BRUME_BVOL_PART_FIRST_CHANNEL = 1,
};

#define brume_fail_damaged(error, ...)                                                             \
    brume_fail(error, BRUME_ERROR_CORRUPT, "the file is damaged: " __VA_ARGS__)

/* The index is sorted by this. */
static inline uint64_t brume_bvol_key(uint32_t frame, uint32_t part, uint32_t mip) {
    return (uint64_t)frame << 32 | part << 16 | mip;
}

typedef struct brume_bvol_entry {
    uint64_t key, chunk_offset, memory_bytes;
} brume_bvol_entry;

/* Fields are little-endian and not aligned. */
void brume_put_integer(brume_writer *writer, uint64_t value, size_t byte_count);
void brume_put_float(brume_writer *writer, float value);
void brume_put_double(brume_writer *writer, double value);
void brume_put_counts(brume_writer *writer, brume_uvec3 counts);
void brume_put_box(brume_writer *writer, brume_box box);
void brume_put_affine(brume_writer *writer, const brume_affine *affine);

/* `failed` is sticky. It is set by reading past the end, which gives zeros, and by a number that is
 * not finite. */
typedef struct brume_field_reader {
    brume_bytes rest;
    bool failed;
} brume_field_reader;

brume_bytes brume_take_bytes(brume_field_reader *reader, uint64_t size);
uint64_t brume_take_integer(brume_field_reader *reader, size_t byte_count);
float brume_take_float(brume_field_reader *reader);
double brume_take_double(brume_field_reader *reader);
brume_uvec3 brume_take_counts(brume_field_reader *reader);
brume_box brume_take_box(brume_field_reader *reader);
brume_affine brume_take_affine(brume_field_reader *reader);

static inline uint32_t brume_take_word(brume_field_reader *reader) {
    return (uint32_t)brume_take_integer(reader, 4);
}

typedef struct brume_chunk {
    char tag[5]; /* printable */
    uint32_t flags;
    brume_bytes payload;
} brume_chunk;

/* Starts a chunk in an empty writer. Append the payload, then end it. */
void brume_chunk_begin(brume_writer *chunk, const char tag[4], uint32_t flags);
void brume_chunk_end(brume_writer *chunk);

/* Checks that a whole, undamaged chunk lies at `offset`. See brume_readable_part for `buffer`. */
bool brume_chunk_read(const brume_readable *file, uint64_t offset, brume_writer *buffer,
                      brume_chunk *chunk, brume_error *error);
