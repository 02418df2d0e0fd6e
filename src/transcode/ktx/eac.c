#include "transcode/ktx/eac.h"

#include "base/memory.h"
#include "transcode/ktx/nearest.h"

#include <endian.h>
#include <string.h>

/* The steps down. Each has one up that is shorter by 1. */
static const uint8_t tables[16][4] = {
    {3, 6, 9, 15}, {3, 7, 10, 13}, {2, 5, 8, 13}, {2, 4, 6, 13}, {3, 6, 8, 12}, {3, 7, 9, 11},
    {4, 7, 8, 11}, {3, 5, 8, 11},  {2, 6, 8, 10}, {2, 5, 8, 10}, {2, 4, 8, 10}, {2, 5, 7, 10},
    {3, 4, 7, 10}, {1, 2, 3, 10},  {4, 6, 8, 9},  {3, 5, 7, 9},
};

static int value_at(uint64_t block, int index) {
    const int step = tables[block >> 48 & 15][index % 4];
    return brume_clamp_byte((int)(block >> 56) +
                            (int)(block >> 52 & 15) * (index < 4 ? -step : step - 1));
}

/* The indices go down the columns, from the highest bits. */
static int shift_of(int texel) {
    return 45 - 3 * (texel % 4 * 4 + texel / 4);
}

/* Adds the indices, and gives the squared error. It gives up once that reaches `bound`. */
static int choose_indices(const uint8_t *values, uint64_t *block, int bound) {
    int levels[8], error = 0;
    for (int index = 0; index < 8; index++)
        levels[index] = value_at(*block, index);
    for (int texel = 0; texel < 16 && error < bound; texel++) {
        int best = INT_MAX;
        for (int index = 0; index < 8; index++)
            best = BRUME_MIN(best, abs(levels[index] - values[4 * texel]) << 3 | index);
        error += (best >> 3) * (best >> 3);
        *block |= (uint64_t)(best & 7) << shift_of(texel);
    }
    return error;
}

/* A multiplier of 0 means something else in R11, so it is never used. */
void brume_eac_encode(const uint8_t *values, uint8_t bytes[8]) {
    int low = UINT8_MAX, high = 0, least = INT_MAX;
    for (int texel = 0; texel < 16; texel++) {
        low = BRUME_MIN(low, values[4 * texel]);
        high = BRUME_MAX(high, values[4 * texel]);
    }
    uint64_t best = 0;
    for (int table = 0; table < 16 && least > 0; table++) {
        const int fitting = (high - low) / (2 * tables[table][3] - 1);
        for (int trial = 0; trial < 6; trial++) {
            const int multiplier = BRUME_MIN(BRUME_MAX(fitting + trial / 3, 1), 15);
            const int base = brume_clamp_byte((low + high + multiplier) / 2 + trial % 3 - 1);
            uint64_t block = (uint64_t)(base << 8 | multiplier << 4 | table) << 48;
            const int error = choose_indices(values, &block, least);
            best = error < least ? block : best;
            least = BRUME_MIN(error, least);
        }
    }
    memcpy(bytes, &(uint64_t){htobe64(best)}, sizeof best);
}

void brume_eac_decode(const uint8_t bytes[8], uint8_t *values) {
    uint64_t block;
    memcpy(&block, bytes, sizeof block);
    block = be64toh(block);
    for (int texel = 0; texel < 16; texel++)
        values[4 * texel] = value_at(block, (int)(block >> shift_of(texel) & 7));
}
