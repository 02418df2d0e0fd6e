#include "format/brick_quantizer.h"

#include "format/brick.h"

#include <string.h>

static uint32_t range_word(float minimum, float maximum) {
    const uint32_t low = brume_half_from_float(minimum), high = brume_half_from_float(maximum);
    const uint32_t magnitude = 0x7fff;
    return (low & magnitude ? low : 0) | (high & magnitude ? high : 0) << 16;
}

void brume_brick_quantize(const brume_voxel_grid *voxels, brume_ivec3 first, float value_scale,
                          uint32_t bits, uint32_t *brick) {
    float values[BRUME_BRICK_SAMPLES];
    const bool varies = brume_voxel_grid_gather(voxels, first, BRUME_BRICK_SIDE, values);
    float lowest = values[0], highest = values[0];
    for (uint32_t slot = 1; varies && slot < BRUME_BRICK_SAMPLES; slot++) {
        lowest = BRUME_MIN(lowest, values[slot]);
        highest = BRUME_MAX(highest, values[slot]);
    }
    *brick = range_word(lowest / value_scale, highest / value_scale);
    if (*brick >> 16 == (*brick & 0xffff)) {
        memset(brick + 1, 0, 4 * bits * sizeof *brick);
        return;
    }
    const float minimum = brume_brick_minimum(*brick), top = (float)brume_brick_top_level(bits);
    const float levels_per_unit = top / (brume_brick_maximum(*brick) - minimum);
    uint8_t levels[BRUME_BRICK_SLOTS] = {0};
    for (uint32_t slot = 0; slot < BRUME_BRICK_SAMPLES; slot++) {
        const float level = (values[slot] / value_scale - minimum) * levels_per_unit;
        levels[slot] = (uint8_t)(BRUME_MIN(BRUME_MAX(level, 0), top) + 0.5f);
    }
    brume_brick_pack(levels, bits, brick);
}
