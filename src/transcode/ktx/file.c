#include "transcode/ktx/file.h"

#include "format/ktx_layout.h"
#include "transcode/ktx/blocks.h"

#include <math.h>
#include <zstd.h>

enum {
    ZSTD_SCHEME = 2,
    ZSTD_LEVEL = 15,
    /* From the Khronos Data Format Specification. */
    DESCRIPTOR_VERSION = 2,
    BT709_PRIMARIES = 1,
    LINEAR_TRANSFER = 1,
    SRGB_TRANSFER = 2,
    ALPHA_CHANNEL = 15,
    LINEAR_SAMPLE = 0x10,
};

brume_chain brume_chain_make(const brume_texture_source *source, uint32_t least_side) {
    const uint32_t side = BRUME_MAX(source->width, source->height);
    const double scale =
        (double)BRUME_MIN(BRUME_MAX(side, least_side), BRUME_TEXTURE_MAX_SIZE) / side;
    brume_chain chain = {.kind = source->kind};
    chain.level_count =
        brume_texture_make_mips(source, (uint32_t)fmax(round(source->width * scale), 1),
                                (uint32_t)fmax(round(source->height * scale), 1), chain.mips);
    return chain;
}

void brume_chain_free(brume_chain *chain) {
    for (uint32_t level = 0; level < chain->level_count; level++)
        free(chain->mips[level].rgba);
}

static bool has_alpha(const brume_mip *mip) {
    for (size_t texel = 0; texel < (size_t)mip->width * mip->height; texel++)
        if (mip->rgba[4 * texel + 3] != UINT8_MAX)
            return true;
    return false;
}

static void write_descriptor(const brume_codec *codec, bool is_srgb, brume_writer *file) {
    const uint32_t block_bytes = 24 + 16 * codec->sample_count;
    const uint32_t start[] = {
        4 + block_bytes,
        0, /* Khronos's basic block */
        DESCRIPTOR_VERSION | block_bytes << 16,
        codec->color_model |
            (is_srgb ? BT709_PRIMARIES << 8 | SRGB_TRANSFER << 16 : LINEAR_TRANSFER << 16),
        3 | 3 << 8, /* each side of a block, less one */
        codec->block_bytes,
        0,
    };
    brume_write_bytes(file, start, sizeof start);
    const uint32_t bits = 8 * codec->block_bytes / codec->sample_count;
    for (uint32_t index = 0; index < codec->sample_count; index++) {
        uint32_t channel = codec->sample_channels[index];
        channel |= is_srgb && channel == ALPHA_CHANNEL ? LINEAR_SAMPLE : 0;
        const uint32_t sample[] = {index * bits | (bits - 1) << 16 | channel << 24, 0, 0,
                                   UINT32_MAX};
        brume_write_bytes(file, sample, sizeof sample);
    }
}

/* It names no release, so that the same blocks are the same file. */
static void write_keys(brume_writer *file) {
    static const char pair[] = "KTXwriter\0Brume";
    _Static_assert(sizeof pair % 4 == 0, "a pair is padded to four bytes");
    brume_write_bytes(file, &(uint32_t){sizeof pair}, sizeof(uint32_t));
    brume_write_bytes(file, pair, sizeof pair);
}

static brume_ktx_level write_level(const brume_codec *codec, const brume_mip *mip, double rdo,
                                   brume_writer *file) {
    const brume_writer blocks = brume_blocks_encode(codec, mip, rdo);
    const size_t offset = file->count, room = ZSTD_compressBound(blocks.count);
    brume_array_reserve(file, offset + room);
    file->count +=
        ZSTD_compress(file->items + offset, room, blocks.items, blocks.count, ZSTD_LEVEL);
    free(blocks.items);
    return (brume_ktx_level){offset, file->count - offset, blocks.count};
}

brume_writer brume_ktx_encode(const brume_chain *chain, brume_block_family family, double rdo) {
    const brume_codec *codec = brume_codec_choose(family, chain->kind, has_alpha(chain->mips));
    const bool is_srgb = chain->kind == BRUME_TEXTURE_COLOR && codec->srgb_format;
    brume_ktx_level levels[BRUME_TEXTURE_MAX_LEVELS];
    const size_t index_bytes = chain->level_count * sizeof *levels;
    brume_ktx_header header = {
        .format = is_srgb ? codec->srgb_format : codec->linear_format,
        .type_size = 1,
        .width = chain->mips->width,
        .height = chain->mips->height,
        .face_count = 1,
        .level_count = chain->level_count,
        .supercompression = ZSTD_SCHEME,
        .descriptor_offset = sizeof header + index_bytes,
    };
    memcpy(header.identifier, BRUME_KTX_IDENTIFIER, sizeof header.identifier);
    brume_writer file = {.count = header.descriptor_offset};
    brume_array_reserve(&file, file.count);
    write_descriptor(codec, is_srgb, &file);
    header.keys_offset = file.count;
    header.descriptor_bytes = header.keys_offset - header.descriptor_offset;
    write_keys(&file);
    header.keys_bytes = file.count - header.keys_offset;
    for (uint32_t level = chain->level_count; level-- > 0;)
        levels[level] = write_level(codec, &chain->mips[level], rdo, &file);
    memcpy(file.items, &header, sizeof header);
    memcpy(file.items + sizeof header, levels, index_bytes);
    return file;
}
