#include "format/texture.h"

#include "base/jobs.h"
#include "format/bc5.h"
#include "format/bc7.h"
#include "format/texture_mips.h"

#include <string.h>

enum {
    BLOCK_SIDE = 4,
    MAX_SOURCE_SIZE = 32768,
    /* See is_palette. */
    PALETTE_MAX_SIZE = 64,
    PALETTE_MAX_ERROR = 24,
    PALETTE_MAX_RESAMPLED_SIZE = 16
};

/* The form is a hash, this header, and the blocks of all levels, each as a counted array. */
typedef struct texture_header {
    uint32_t kind, width, height;
} texture_header;

static bool is_power_of_two(uint32_t size) {
    return size && !(size & (size - 1));
}

/* Rounds up, so that no detail is lost, unless the power of two below is within an eighth. */
static uint32_t stored_size(uint32_t size) {
    uint32_t power = 1;
    while (power < BRUME_TEXTURE_MAX_SIZE && power + power / 8 < size)
        power *= 2;
    return power;
}

static size_t block_count(uint32_t width, uint32_t height) {
    return brume_divide_up(width, BLOCK_SIDE) * brume_divide_up(height, BLOCK_SIDE);
}

uint32_t brume_texture_level_count(uint32_t width, uint32_t height) {
    return 32 - __builtin_clz(width | height);
}

size_t brume_texture_block_count(uint32_t width, uint32_t height, uint32_t level) {
    return block_count(BRUME_MAX(width >> level, 1), BRUME_MAX(height >> level, 1));
}

static void gather_block(const uint8_t *rgba, uint32_t width, uint32_t height, uint32_t left,
                         uint32_t top, uint8_t block[64]) {
    for (uint32_t y = 0; y < BLOCK_SIDE; y++) {
        const uint8_t *row = &rgba[(size_t)((top + y) % height) * width * 4];
        if (left + BLOCK_SIDE <= width)
            memcpy(&block[16 * y], &row[left * 4], 16);
        else
            for (uint32_t x = 0; x < BLOCK_SIDE; x++)
                memcpy(&block[16 * y + 4 * x], &row[(left + x) % width * 4], 4);
    }
}

typedef struct compress_job {
    const brume_mip *mip;
    brume_texture_kind kind;
    uint8_t *blocks;
} compress_job;

static void compress_row(void *user, size_t row) {
    const compress_job *job = user;
    const brume_mip *mip = job->mip;
    uint8_t *block = &job->blocks[row * block_count(mip->width, 1) * BRUME_BLOCK_BYTES];
    for (uint32_t left = 0; left < mip->width; left += BLOCK_SIDE, block += BRUME_BLOCK_BYTES) {
        uint8_t rgba[64];
        gather_block(mip->rgba, mip->width, mip->height, left, row * BLOCK_SIDE, rgba);
        (job->kind == BRUME_TEXTURE_NORMAL ? brume_bc5_encode : brume_bc7_encode)(rgba, block);
    }
}

static int worst_block_error(const uint8_t rgba[64]) {
    uint8_t block[BRUME_BLOCK_BYTES];
    uint8_t decoded[64];
    brume_bc7_encode(rgba, block);
    brume_bc7_decode(block, decoded);
    int worst = 0;
    for (int value = 0; value < 64; value++)
        worst = BRUME_MAX(worst, abs(decoded[value] - rgba[value]));
    return worst;
}

/* Palettes and pixel art give each texel a colour of its own, which covers much of the screen.
 * Neither a block of sixteen nor resampling can keep those apart. */
static bool is_palette(const brume_texture_source *source) {
    const uint32_t size = BRUME_MAX(source->width, source->height);
    if (source->kind == BRUME_TEXTURE_NORMAL || size > PALETTE_MAX_SIZE)
        return false;
    if (size <= PALETTE_MAX_RESAMPLED_SIZE && !is_power_of_two(source->width * source->height))
        return true;
    for (uint32_t top = 0; top < source->height; top += BLOCK_SIDE) {
        for (uint32_t left = 0; left < source->width; left += BLOCK_SIDE) {
            uint8_t rgba[64];
            gather_block(source->rgba, source->width, source->height, left, top, rgba);
            if (worst_block_error(rgba) > PALETTE_MAX_ERROR)
                return true;
        }
    }
    return false;
}

/* Makes a whole block of each texel. The caller frees the new texels, which are returned. */
static uint8_t *magnify(brume_texture_source *source) {
    const uint32_t width = source->width * BLOCK_SIDE;
    const uint32_t height = source->height * BLOCK_SIDE;
    uint8_t *rgba = brume_allocate((size_t)width * height, 4);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            memcpy(&rgba[(y * width + x) * 4],
                   &source->rgba[(y / BLOCK_SIDE * source->width + x / BLOCK_SIDE) * 4], 4);
    source->width = width;
    source->height = height;
    source->rgba = rgba;
    return rgba;
}

static void write_texture(brume_texture_kind kind, const brume_mip *mips, uint32_t level_count,
                          brume_writer *writer) {
    brume_hash hash = {0};
    brume_write_array(writer, &hash, 1, sizeof hash);
    const size_t hashed_start = writer->count;
    const texture_header header = {kind, mips[0].width, mips[0].height};
    brume_write_array(writer, &header, 1, sizeof header);
    uint8_t *blocks = brume_allocate(block_count(header.width, header.height), BRUME_BLOCK_BYTES);
    for (const brume_mip *mip = mips; mip < mips + level_count; mip++) {
        compress_job job = {mip, kind, blocks};
        brume_parallel_for(block_count(1, mip->height), compress_row, &job);
        brume_write_array(writer, blocks, block_count(mip->width, mip->height), BRUME_BLOCK_BYTES);
    }
    free(blocks);
    uint8_t *hashed = writer->items + hashed_start;
    hash = brume_hash_bytes((brume_bytes){hashed, writer->count - hashed_start});
    memcpy(hashed - sizeof hash, &hash, sizeof hash);
}

bool brume_texture_encode(const brume_texture_source *source, brume_writer *writer,
                          brume_error *error) {
    if (!source->rgba || source->width == 0 || source->height == 0)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "the texture has no texels");
    if ((unsigned)source->kind >= BRUME_TEXTURE_KIND_COUNT)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "the texture's kind is not known");
    if (source->width > MAX_SOURCE_SIZE || source->height > MAX_SOURCE_SIZE)
        return brume_fail(error, BRUME_ERROR_LIMIT, "the texture is %ux%u; the limit is %d a side",
                          source->width, source->height, MAX_SOURCE_SIZE);
    brume_texture_source texels = *source;
    uint8_t *magnified = is_palette(source) ? magnify(&texels) : NULL;
    brume_mip mips[BRUME_TEXTURE_MAX_LEVELS];
    const uint32_t level_count = brume_texture_make_mips(&texels, stored_size(texels.width),
                                                         stored_size(texels.height), mips);
    free(magnified);
    write_texture(source->kind, mips, level_count, writer);
    for (uint32_t level = 0; level < level_count; level++)
        free(mips[level].rgba);
    return true;
}

static bool is_valid(const texture_header *header) {
    return header->kind < BRUME_TEXTURE_KIND_COUNT && is_power_of_two(header->width) &&
           is_power_of_two(header->height) && header->width <= BRUME_TEXTURE_MAX_SIZE &&
           header->height <= BRUME_TEXTURE_MAX_SIZE;
}

bool brume_texture_decode(brume_reader *reader, brume_texture_data *texture, brume_error *error) {
    const brume_hash *hash = brume_read_exactly(reader, sizeof *hash, 1);
    const texture_header *header = brume_read_exactly(reader, sizeof *header, 1);
    if (reader->failed || !is_valid(header))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the texture's header is damaged");
    *texture = (brume_texture_data){
        .hash = *hash, .kind = header->kind, .width = header->width, .height = header->height};
    for (uint32_t level = 0; (header->width | header->height) >> level; level++) {
        const size_t count = brume_texture_block_count(header->width, header->height, level);
        texture->levels[texture->level_count++] = (brume_bytes){
            brume_read_exactly(reader, BRUME_BLOCK_BYTES, count), count * BRUME_BLOCK_BYTES};
    }
    if (reader->failed)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the texture's levels are damaged");
    return true;
}

brume_texture_data brume_texture_reduce(const brume_texture_data *texture, uint32_t most_side) {
    uint32_t skipped = 0;
    while (BRUME_MAX(texture->width, texture->height) >> skipped > most_side)
        skipped++;
    brume_texture_data reduced = {
        .hash = texture->hash,
        .kind = texture->kind,
        .width = BRUME_MAX(texture->width >> skipped, 1),
        .height = BRUME_MAX(texture->height >> skipped, 1),
        .level_count = texture->level_count - skipped,
    };
    reduced.hash.bytes[3] ^= (uint8_t)skipped;
    memcpy(reduced.levels, texture->levels + skipped, reduced.level_count * sizeof(brume_bytes));
    return reduced;
}

void brume_texture_write(const brume_texture_data *texture, brume_writer *writer) {
    const texture_header header = {
        .kind = texture->kind, .width = texture->width, .height = texture->height};
    brume_write_array(writer, &texture->hash, 1, sizeof texture->hash);
    brume_write_array(writer, &header, 1, sizeof header);
    for (uint32_t level = 0; level < texture->level_count; level++)
        brume_write_array(writer, texture->levels[level].data,
                          texture->levels[level].size / BRUME_BLOCK_BYTES, BRUME_BLOCK_BYTES);
}

void brume_texture_expand_block(brume_texture_kind kind, const uint8_t *block, uint8_t rgba[64]) {
    (kind == BRUME_TEXTURE_NORMAL ? brume_bc5_decode : brume_bc7_decode)(block, rgba);
}

uint8_t *brume_texture_expand(const brume_texture_data *texture, uint32_t level) {
    const size_t width = BRUME_MAX(texture->width >> level, 1);
    const size_t height = BRUME_MAX(texture->height >> level, 1);
    const uint8_t *block = texture->levels[level].data;
    uint8_t *rgba = brume_allocate(width * height, 4);
    for (size_t top = 0; top < height; top += 4)
        for (size_t left = 0; left < width; left += 4, block += BRUME_BLOCK_BYTES) {
            uint8_t texels[64];
            brume_texture_expand_block(texture->kind, block, texels);
            for (size_t row = 0; row < BRUME_MIN(height, 4); row++)
                memcpy(rgba + 4 * ((top + row) * width + left), texels + 16 * row,
                       4 * BRUME_MIN(width, 4));
        }
    return rgba;
}
