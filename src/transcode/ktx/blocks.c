#include "transcode/ktx/blocks.h"

#include "base/jobs.h"

#include <math.h>

enum {
    /* A block repeats only those of its strip, so the result does not depend on the threads. */
    STRIP_ROWS = 8,
    RECENT_BLOCKS = 24,
    BLOCKS_ABOVE = 5,
    MATCH_BITS = 18 /* about what zstd takes to repeat some bytes */
};

/* Error shows more in a smooth block. One with this variance gets half the allowance. */
static const double BUSY_VARIANCE = 16;
/* Error that the format makes anyway hides more. This much doubles the allowance. */
static const double MASKING_ERROR = 200;

typedef struct blocks_job {
    const brume_codec *codec;
    const brume_mip *mip;
    double rdo;
    size_t across, down;
    uint8_t *blocks;
} blocks_job;

typedef struct choice {
    uint8_t rgba[64];
    double error_per_bit;
    uint8_t first[BRUME_BLOCK_BYTES], best[BRUME_BLOCK_BYTES];
    double cost;
} choice;

/* Past the edge, the last texel repeats. */
static void gather(const brume_mip *mip, size_t left, size_t top, uint8_t rgba[64]) {
    for (size_t texel = 0; texel < 16; texel++) {
        const size_t x = BRUME_MIN(left + texel % 4, mip->width - 1);
        const size_t y = BRUME_MIN(top + texel / 4, mip->height - 1);
        memcpy(&rgba[4 * texel], &mip->rgba[4 * (y * mip->width + x)], 4);
    }
}

static double variance_of(const brume_codec *codec, const uint8_t rgba[64]) {
    double variance = 0;
    for (uint32_t channel = 0; channel < codec->channel_count; channel++) {
        int sum = 0, squares = 0;
        for (const uint8_t *value = rgba + channel; value < rgba + 64; value += 4) {
            sum += *value;
            squares += *value * *value;
        }
        variance = fmax(variance, (16.0 * squares - (double)sum * sum) / 256);
    }
    return variance;
}

/* Alpha counts even where a format has none, since BC1 could still turn a texel black. */
static int error_of(const brume_codec *codec, const uint8_t *block, const uint8_t rgba[64]) {
    uint8_t decoded[64];
    memcpy(decoded, rgba, sizeof decoded);
    codec->decode(block, decoded);
    int error = 0;
    for (uint32_t value = 0; value < 64; value++) {
        const int difference = decoded[value] - rgba[value];
        error += codec->channel_count > 2 || value % 4 < 2 ? difference * difference : 0;
    }
    return error;
}

static void try_repeating(const brume_codec *codec, choice *work, const uint8_t *earlier) {
    const size_t whole = codec->block_bytes, half = whole / 2;
    const size_t spans[][2] = {{0, whole}, {half, half}, {0, half}, {half / 2, whole - half / 2}};
    for (size_t index = 0; index < BRUME_COUNT(spans); index++) {
        const size_t start = spans[index][0], size = spans[index][1];
        const double bits_cost = work->error_per_bit * (double)(MATCH_BITS + 8 * (whole - size));
        if (bits_cost >= work->cost)
            continue;
        uint8_t tried[BRUME_BLOCK_BYTES];
        memcpy(tried, work->first, sizeof tried);
        memcpy(tried + start, earlier + start, size);
        const double cost = bits_cost + error_of(codec, tried, work->rgba);
        if (cost < work->cost) {
            work->cost = cost;
            memcpy(work->best, tried, sizeof tried);
        }
    }
}

static void trade_error_for_bits(const blocks_job *job, choice *work, size_t index,
                                 size_t strip_start) {
    const brume_codec *codec = job->codec;
    const double variance = variance_of(codec, work->rgba) + 1;
    const double error = error_of(codec, work->first, work->rgba);
    work->error_per_bit =
        job->rdo * (variance / (variance + BUSY_VARIANCE) + error / MASKING_ERROR);
    work->cost = error + work->error_per_bit * 8 * codec->block_bytes;
    for (size_t step = 1; step <= RECENT_BLOCKS + BLOCKS_ABOVE; step++) {
        const size_t back = step <= RECENT_BLOCKS
                                ? step
                                : job->across + step - RECENT_BLOCKS - 1 - BLOCKS_ABOVE / 2;
        if (back > 0 && back <= index - strip_start)
            try_repeating(codec, work, &job->blocks[(index - back) * codec->block_bytes]);
    }
}

static void encode_strip(void *user, size_t strip) {
    const blocks_job *job = user;
    const size_t start = strip * STRIP_ROWS * job->across;
    const size_t end = BRUME_MIN(start + STRIP_ROWS * job->across, job->down * job->across);
    for (size_t index = start; index < end; index++) {
        choice work = {0};
        gather(job->mip, index % job->across * 4, index / job->across * 4, work.rgba);
        job->codec->encode(work.rgba, work.first);
        memcpy(work.best, work.first, sizeof work.best);
        if (job->rdo > 0)
            trade_error_for_bits(job, &work, index, start);
        memcpy(&job->blocks[index * job->codec->block_bytes], work.best, job->codec->block_bytes);
    }
}

brume_writer brume_blocks_encode(const brume_codec *codec, const brume_mip *mip, double rdo) {
    blocks_job job = {codec, mip, rdo, brume_divide_up(mip->width, 4),
                      .down = brume_divide_up(mip->height, 4)};
    brume_writer blocks = {.count = job.across * job.down * codec->block_bytes};
    job.blocks = brume_array_reserve(&blocks, blocks.count);
    brume_parallel_for(brume_divide_up(job.down, STRIP_ROWS), encode_strip, &job);
    return blocks;
}
