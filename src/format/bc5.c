#include "format/bc5.h"

#include "base/memory.h"
#include "format/float4.h"

#include <string.h>

enum {
    CHANNEL_BYTES = 8,
    LAST_STEP = 7,
    /* How many places are tried for each end, from the extreme value inwards. */
    END_TRIALS = 4
};

/* The steps from `high` down to `low` that are nearest to four values. */
static brume_float4 nearest_steps(brume_float4 values, float high, float low) {
    const brume_float4 steps = (high - values) * (LAST_STEP / (high - low));
    return brume_float4_truncate(brume_float4_limit(steps, LAST_STEP) + 0.5f);
}

static float ramp_error(const brume_float4 rows[4], float high, float low) {
    brume_float4 squares = {0};
    for (int row = 0; row < 4; row++) {
        const brume_float4 miss =
            high - nearest_steps(rows[row], high, low) * ((high - low) / LAST_STEP) - rows[row];
        squares += miss * miss;
    }
    return brume_float4_sum(squares);
}

static void move_ends_inwards(const brume_float4 rows[4], int *high, int *low) {
    const int highest = *high;
    const int lowest = *low;
    const int stride = 1 + (highest - lowest) / 64;
    float least = ramp_error(rows, highest, lowest);
    for (int trial = 1; trial < END_TRIALS * END_TRIALS && least > 0; trial++) {
        const int top = highest - stride * (trial / END_TRIALS);
        const int bottom = lowest + stride * (trial % END_TRIALS);
        const float error = top > bottom ? ramp_error(rows, top, bottom) : least;
        if (error < least) {
            least = error;
            *high = top;
            *low = bottom;
        }
    }
}

/* `values` are four bytes apart. */
static uint64_t encode_channel(const uint8_t *values) {
    brume_float4 rows[4];
    int high = 0;
    int low = 255;
    for (int texel = 0; texel < 16; texel++) {
        rows[texel / 4][texel % 4] = values[4 * texel];
        high = BRUME_MAX(high, values[4 * texel]);
        low = BRUME_MIN(low, values[4 * texel]);
    }
    if (high == low)
        return high | low << 8;
    move_ends_inwards(rows, &high, &low);
    static const uint64_t index_of_step[LAST_STEP + 1] = {0, 2, 3, 4, 5, 6, 7, 1};
    uint64_t bits = high | low << 8;
    for (int row = 0; row < 4; row++) {
        const brume_float4 steps = nearest_steps(rows[row], high, low);
        for (int column = 0; column < 4; column++)
            bits |= index_of_step[(int)steps[column]] << (16 + 3 * (4 * row + column));
    }
    return bits;
}

void brume_bc5_encode(const uint8_t rgba[64], uint8_t bytes[16]) {
    const uint64_t channels[2] = {encode_channel(rgba), encode_channel(rgba + 1)};
    memcpy(bytes, channels, sizeof channels);
}

static void decode_channel(const uint8_t bytes[CHANNEL_BYTES], uint8_t *values) {
    /* With the ends in rising order the ramp is shorter, and 0 and 255 follow it. */
    uint8_t palette[8] = {bytes[0], bytes[1], [6] = 0, [7] = 255};
    const int last = bytes[0] > bytes[1] ? LAST_STEP : LAST_STEP - 2;
    for (int step = 1; step < last; step++)
        palette[step + 1] = ((last - step) * bytes[0] + step * bytes[1] + last / 2) / last;
    uint64_t bits;
    memcpy(&bits, bytes, sizeof bits);
    for (int texel = 0; texel < 16; texel++)
        values[4 * texel] = palette[bits >> (16 + 3 * texel) & 7];
}

void brume_bc5_decode(const uint8_t bytes[16], uint8_t rgba[64]) {
    for (int texel = 0; texel < 16; texel++) {
        rgba[4 * texel + 2] = 0;
        rgba[4 * texel + 3] = 255;
    }
    decode_channel(bytes, rgba);
    decode_channel(bytes + CHANNEL_BYTES, rgba + 1);
}
