#include "transcode/ktx/etc2_block.h"

#include "transcode/ktx/etc2.h"

#include <endian.h>
#include <string.h>

#define BITS(high, low) ((~UINT64_C(0) >> (63 - (high) + (low))) << (low))
#define BIT(place) BITS(place, place)
#define FINE_BIT BIT(33)

/* Which bits of the block hold each field. The spare ones are set so that the sum of a colour and
 * its difference overflows in the channel that marks the mode. */
static const struct layout {
    uint64_t colors[3][3], steps[2], flip, spare;
} layouts[] = {
    [BRUME_ETC2_INDIVIDUAL] = {{{BITS(63, 60), BITS(55, 52), BITS(47, 44)},
                                {BITS(59, 56), BITS(51, 48), BITS(43, 40)}},
                               {BITS(39, 37), BITS(36, 34)},
                               .flip = BIT(32)},
    [BRUME_ETC2_DIFFERENTIAL] = {{{BITS(63, 59), BITS(55, 51), BITS(47, 43)},
                                  {BITS(58, 56), BITS(50, 48), BITS(42, 40)}},
                                 {BITS(39, 37), BITS(36, 34)},
                                 .flip = BIT(32)},
    [BRUME_ETC2_T] = {{{BITS(60, 59) | BITS(57, 56), BITS(55, 52), BITS(51, 48)},
                       {BITS(47, 44), BITS(43, 40), BITS(39, 36)}},
                      {BITS(35, 34) | BIT(32)},
                      .spare = BITS(63, 61) | BIT(58)},
    [BRUME_ETC2_H] = {{{BITS(62, 59), BITS(58, 56) | BIT(52), BIT(51) | BITS(49, 47)},
                       {BITS(46, 43), BITS(42, 39), BITS(38, 35)}},
                      {BIT(34) | BIT(32)},
                      .spare = BIT(63) | BITS(55, 53) | BIT(50)},
    [BRUME_ETC2_PLANAR] = {{{BITS(62, 57), BIT(56) | BITS(54, 49),
                             BIT(48) | BITS(44, 43) | BITS(41, 39)},
                            {BITS(38, 34) | BIT(32), BITS(31, 25), BITS(24, 19)},
                            {BITS(18, 13), BITS(12, 6), BITS(5, 0)}},
                           .spare = BIT(63) | BIT(55) | BITS(47, 45) | BIT(42)},
};

static uint64_t scatter(int value, uint64_t mask) {
    uint64_t bits = 0;
    for (unsigned rest = (unsigned)value; mask; mask &= mask - 1, rest >>= 1)
        bits |= rest & 1 ? mask & -mask : 0;
    return bits;
}

static int gather(uint64_t bits, uint64_t mask) {
    int value = 0;
    for (int place = 0; mask; mask &= mask - 1, place++)
        value |= ((bits & mask & -mask) != 0) << place;
    return value;
}

static int second_color(uint64_t bits, int channel) {
    const struct layout *layout = &layouts[BRUME_ETC2_DIFFERENTIAL];
    return gather(bits, layout->colors[0][channel]) +
           (gather(bits, layout->colors[1][channel]) ^ 4) - 4;
}

static brume_etc2_mode mode_of(uint64_t bits) {
    if (!(bits & FINE_BIT))
        return BRUME_ETC2_INDIVIDUAL;
    for (int channel = 0; channel < 3; channel++)
        if ((unsigned)second_color(bits, channel) > 31)
            return BRUME_ETC2_T + channel;
    return BRUME_ETC2_DIFFERENTIAL;
}

int brume_etc2_color_bits(brume_etc2_mode mode, int channel) {
    return mode == BRUME_ETC2_PLANAR ? 6 + (channel == 1) : 4 + (mode == BRUME_ETC2_DIFFERENTIAL);
}

int brume_etc2_order(const brume_etc2_block *block) {
    const int *first = block->colors[0], *second = block->colors[1];
    return (first[0] << 8 | first[1] << 4 | first[2]) >=
           (second[0] << 8 | second[1] << 4 | second[2]);
}

static int wide_color(const brume_etc2_block *block, int color, int channel) {
    return brume_widen(block->colors[color][channel], brume_etc2_color_bits(block->mode, channel));
}

void brume_etc2_palette(const brume_etc2_block *block, int half, brume_palette palette) {
    static const int half_steps[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                         {18, 60}, {24, 80}, {33, 106}, {47, 183}};
    static const int whole_steps[8] = {3, 6, 11, 16, 23, 32, 41, 64};
    for (int index = 0; index < 4; index++) {
        int color = half, step = half_steps[block->steps[half]][index % 2] * (index < 2 ? 1 : -1);
        if (block->mode == BRUME_ETC2_T) {
            color = index > 0;
            step = index ? (2 - index) * whole_steps[block->steps[0]] : 0;
        } else if (block->mode == BRUME_ETC2_H) {
            color = index / 2;
            step = (index % 2 ? -1 : 1) * whole_steps[block->steps[0]];
        }
        for (int channel = 0; channel < 3; channel++)
            palette[index][channel] = brume_clamp_byte(wide_color(block, color, channel) + step);
    }
}

static int planar_value(const brume_etc2_block *block, int texel, int channel) {
    const int origin = wide_color(block, 0, channel);
    return brume_clamp_byte((texel % 4 * (wide_color(block, 1, channel) - origin) +
                             texel / 4 * (wide_color(block, 2, channel) - origin) + 4 * origin +
                             2) /
                            4);
}

void brume_etc2_expand(const brume_etc2_block *block, uint8_t rgba[64]) {
    brume_palette palettes[2];
    for (int half = 0; half < 2; half++)
        brume_etc2_palette(block, half, palettes[half]);
    memset(rgba, UINT8_MAX, 64);
    for (int texel = 0; texel < 16; texel++)
        for (int channel = 0; channel < 3; channel++)
            rgba[4 * texel + channel] =
                block->mode == BRUME_ETC2_PLANAR
                    ? planar_value(block, texel, channel)
                    : palettes[brume_etc2_half_of(block, texel)][block->indices[texel]][channel];
}

/* Texels go down the columns, and an index's two bits are 16 apart. */
static uint64_t index_mask(int texel) {
    return (BIT(16) | BIT(0)) << (texel % 4 * 4 + texel / 4);
}

void brume_etc2_pack(const brume_etc2_block *block, uint8_t bytes[8]) {
    const struct layout *layout = &layouts[block->mode];
    uint64_t bits = (block->mode == BRUME_ETC2_INDIVIDUAL ? 0 : FINE_BIT) |
                    scatter(block->is_flipped, layout->flip) |
                    scatter(block->steps[0] >> (block->mode == BRUME_ETC2_H), layout->steps[0]) |
                    scatter(block->steps[1], layout->steps[1]);
    for (int color = 0; color < 3; color++)
        for (int channel = 0; channel < 3; channel++) {
            const bool is_difference = color == 1 && block->mode == BRUME_ETC2_DIFFERENTIAL;
            bits |=
                scatter(block->colors[color][channel] - is_difference * block->colors[0][channel],
                        layout->colors[color][channel]);
        }
    for (int texel = 0; texel < 16 && block->mode != BRUME_ETC2_PLANAR; texel++)
        bits |= scatter(block->indices[texel], index_mask(texel));
    int spare = 0;
    while (layout->spare && mode_of(bits | scatter(spare, layout->spare)) != block->mode)
        spare++;
    memcpy(bytes, &(uint64_t){htobe64(bits | scatter(spare, layout->spare))}, sizeof bits);
}

void brume_etc2_decode(const uint8_t bytes[8], uint8_t rgba[64]) {
    uint64_t bits;
    memcpy(&bits, bytes, sizeof bits);
    bits = be64toh(bits);
    const struct layout *layout = &layouts[mode_of(bits)];
    brume_etc2_block block = {
        .mode = mode_of(bits),
        .steps = {gather(bits, layout->steps[0]), gather(bits, layout->steps[1])},
        .is_flipped = bits & layout->flip};
    for (int color = 0; color < 3; color++)
        for (int channel = 0; channel < 3; channel++)
            block.colors[color][channel] = color == 1 && block.mode == BRUME_ETC2_DIFFERENTIAL
                                               ? second_color(bits, channel)
                                               : gather(bits, layout->colors[color][channel]);
    if (block.mode == BRUME_ETC2_H)
        block.steps[0] = 2 * block.steps[0] + brume_etc2_order(&block);
    for (int texel = 0; texel < 16; texel++)
        block.indices[texel] = gather(bits, index_mask(texel));
    brume_etc2_expand(&block, rgba);
}
