/* The runtime form of a texture: a full chain of block-compressed mips. */
#pragma once

#include "base/hash.h"

enum {
    BRUME_TEXTURE_MAX_SIZE = 8192,
    BRUME_TEXTURE_MAX_LEVELS = 14,
    BRUME_BLOCK_BYTES = 16
};

typedef enum brume_texture_kind {
    BRUME_TEXTURE_COLOR,  /* BC7, sRGB with linear alpha */
    BRUME_TEXTURE_DATA,   /* BC7, linear */
    BRUME_TEXTURE_NORMAL, /* BC5: x and y of a unit vector, as UNORMs */
    BRUME_TEXTURE_KIND_COUNT,
} brume_texture_kind;

typedef struct brume_texture_source {
    uint32_t width, height;
    const uint8_t *rgba; /* top row first, straight alpha */
    brume_texture_kind kind;
    bool alpha_is_coverage; /* colour is weighted by alpha in the mips, so no dark fringe forms */
    float alpha_cutoff;     /* above 0: each mip keeps the share of texels that pass this mask */
} brume_texture_source;

/* Points into the bytes that it was decoded from. */
typedef struct brume_texture_data {
    brume_hash hash; /* of everything below, so that equal textures are held once */
    brume_texture_kind kind;
    uint32_t width, height; /* powers of two: other sizes are resampled */
    uint32_t level_count;   /* down to 1x1 */
    /* Rows of 4x4 blocks, top first. A level under 4 texels on a side repeats to fill its block. */
    brume_bytes levels[BRUME_TEXTURE_MAX_LEVELS];
} brume_texture_data;

/* Each level's sides are half the last one's, rounded down, as far as 1x1. */
uint32_t brume_texture_level_count(uint32_t width, uint32_t height);
size_t brume_texture_block_count(uint32_t width, uint32_t height, uint32_t level);

bool brume_texture_encode(const brume_texture_source *source, brume_writer *writer,
                          brume_error *error);
bool brume_texture_decode(brume_reader *reader, brume_texture_data *texture, brume_error *error);

/* The tail of the chain that has no side over `most_side`, with a hash of its own. */
brume_texture_data brume_texture_reduce(const brume_texture_data *texture, uint32_t most_side);
/* Appends the stored form again. */
void brume_texture_write(const brume_texture_data *texture, brume_writer *writer);

/* Expands one block that brume_texture_encode made to 16 RGBA texels, row by row. */
void brume_texture_expand_block(brume_texture_kind kind, const uint8_t *block, uint8_t rgba[64]);
/* The same for a whole level, top row first. The caller frees it. */
uint8_t *brume_texture_expand(const brume_texture_data *texture, uint32_t level);
