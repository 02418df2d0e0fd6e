/* A chain of mips as a KTX 2.0 file, with each level compressed by zstd. */
#pragma once

#include "format/texture_mips.h"
#include "transcode/ktx/codec.h"

typedef struct brume_chain {
    brume_texture_kind kind;
    brume_mip mips[BRUME_TEXTURE_MAX_LEVELS];
    uint32_t level_count;
} brume_chain;

/* It keeps the source's size, unless `least_side` is above it or it is over the limit. */
brume_chain brume_chain_make(const brume_texture_source *source, uint32_t least_side);
void brume_chain_free(brume_chain *chain);

/* The caller frees it. See brume_blocks_encode for `rdo`. */
brume_writer brume_ktx_encode(const brume_chain *chain, brume_block_family family, double rdo);
