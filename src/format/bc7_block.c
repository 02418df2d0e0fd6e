#include "format/bc7_block.h"

#include "format/bc7.h"

#include <string.h>

const uint16_t brume_bc7_partitions[BRUME_BC7_PARTITION_COUNT] = {
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80,
    0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310,
    0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA,
    0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC,
    0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6,
    0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};

static const uint8_t second_anchors[BRUME_BC7_PARTITION_COUNT] = {
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15};

typedef enum split {
    SPLIT_NOTHING,
    SPLIT_TEXELS,
    SPLIT_CHANNELS,
} split;

static const struct mode {
    split split;
    uint8_t channels;
    uint8_t end_bits[2], index_bits[2]; /* by line */
    brume_bc7_parity parity;
} modes[] = {
    [1] = {SPLIT_TEXELS, 0x7, {7, 7}, {3, 3}, BRUME_BC7_PARITY_PER_LINE},
    [3] = {SPLIT_TEXELS, 0x7, {8, 8}, {2, 2}, BRUME_BC7_PARITY_PER_END},
    [4] = {SPLIT_CHANNELS, 0xF, {5, 6}, {2, 3}, BRUME_BC7_PARITY_NONE},
    [5] = {SPLIT_CHANNELS, 0xF, {7, 8}, {2, 2}, BRUME_BC7_PARITY_NONE},
    [6] = {SPLIT_NOTHING, 0xF, {8}, {4}, BRUME_BC7_PARITY_PER_END},
    [7] = {SPLIT_TEXELS, 0xF, {6, 6}, {2, 2}, BRUME_BC7_PARITY_PER_END},
};

brume_bc7_shape brume_bc7_line_shape(brume_bc7_layout layout, int line) {
    const struct mode *mode = &modes[layout.mode];
    brume_bc7_shape shape = {.texels = BRUME_BC7_ALL_TEXELS,
                             .channels = mode->channels,
                             .end_bits = mode->end_bits[line],
                             .index_bits = mode->index_bits[line ^ layout.fine_color],
                             .parity = mode->parity};
    if (mode->split == SPLIT_CHANNELS) {
        const int lone = 1 << layout.lone_channel;
        shape.channels &= line ? lone : ~lone;
    } else {
        const int second = mode->split == SPLIT_TEXELS ? brume_bc7_partitions[layout.partition] : 0;
        shape.texels &= line ? second : ~second;
    }
    return shape;
}

static int widen(int end, int bits) {
    return end << (8 - bits) | end >> (2 * bits - 8);
}

uint8_t brume_bc7_interpolate(brume_bc7_shape shape, int first, int second, int index) {
    const int last = (1 << shape.index_bits) - 1;
    const int weight = (64 * index + last / 2) / last;
    return ((64 - weight) * widen(first, shape.end_bits) + weight * widen(second, shape.end_bits) +
            32) >>
           6;
}

/* The texel whose index is stored without its highest bit. */
static int anchor_texel(brume_bc7_layout layout, int line) {
    return line && modes[layout.mode].split == SPLIT_TEXELS ? second_anchors[layout.partition] : 0;
}

/* Runs in either direction, so that the order of the fields is written down once. */
typedef struct bit_stream {
    __uint128_t bits;
    int position;
    bool is_reading;
} bit_stream;

/* Moves `count` bits of a field, from bit `lowest` upwards. A field being read starts as zero. */
static void transfer(bit_stream *stream, uint8_t *field, int lowest, int count) {
    const unsigned mask = (1U << count) - 1;
    if (stream->is_reading)
        *field |= ((unsigned)(stream->bits >> stream->position) & mask) << lowest;
    else
        stream->bits |= (__uint128_t)(*field >> lowest & mask) << stream->position;
    stream->position += count;
}

static void transfer_layout(bit_stream *stream, brume_bc7_layout *layout) {
    uint8_t marker = 1 << layout->mode;
    transfer(stream, &marker, 0, layout->mode + 1);
    if (modes[layout->mode].split == SPLIT_TEXELS)
        transfer(stream, &layout->partition, 0, 6);
    uint8_t rotation = (layout->lone_channel + 1) % 4;
    if (modes[layout->mode].split == SPLIT_CHANNELS)
        transfer(stream, &rotation, 0, 2);
    layout->lone_channel = (rotation + 3) % 4;
    if (layout->mode == 4)
        transfer(stream, &layout->fine_color, 0, 1);
}

static void transfer_ends(bit_stream *stream, brume_bc7_block *block,
                          const brume_bc7_shape shapes[2]) {
    const int lone = block->layout.lone_channel;
    const int lowest = shapes[0].parity != BRUME_BC7_PARITY_NONE;
    for (int slot = 0; slot < 4; slot++) {
        /* The lone channel trades places with alpha. */
        const int channel = slot == BRUME_BC7_ALPHA ? lone : slot == lone ? BRUME_BC7_ALPHA : slot;
        for (int line = 0; line < 2 && shapes[line].texels; line++)
            for (int end = 0; end < 2 && shapes[line].channels >> channel & 1; end++)
                transfer(stream, &block->lines[line].ends[end][channel], lowest,
                         shapes[line].end_bits - lowest);
    }
}

static void transfer_parity(bit_stream *stream, brume_bc7_line *line, brume_bc7_parity parity) {
    uint8_t bit = 0;
    for (int end = 0; end < 2; end++) {
        if (end == 0 || parity == BRUME_BC7_PARITY_PER_END) {
            bit = line->ends[end][0] & 1;
            transfer(stream, &bit, 0, 1);
        }
        for (int channel = 0; channel < 4; channel++)
            line->ends[end][channel] |= bit;
    }
}

static void transfer_indices(bit_stream *stream, brume_bc7_block *block,
                             const brume_bc7_shape shapes[2]) {
    const bool has_two_sets = modes[block->layout.mode].split == SPLIT_CHANNELS;
    const int anchors[2] = {0, anchor_texel(block->layout, 1)};
    for (int set = 0; set <= has_two_sets; set++) {
        for (int texel = 0; texel < 16; texel++) {
            const int line =
                has_two_sets ? set ^ block->layout.fine_color : shapes[1].texels >> texel & 1;
            transfer(stream, &block->lines[line].indices[texel], 0,
                     shapes[line].index_bits - (texel == anchors[line]));
        }
    }
}

static void transfer_block(bit_stream *stream, brume_bc7_block *block) {
    transfer_layout(stream, &block->layout);
    const brume_bc7_shape shapes[2] = {brume_bc7_line_shape(block->layout, 0),
                                       brume_bc7_line_shape(block->layout, 1)};
    transfer_ends(stream, block, shapes);
    for (int line = 0; line < 2; line++)
        if (shapes[line].texels && shapes[line].parity != BRUME_BC7_PARITY_NONE)
            transfer_parity(stream, &block->lines[line], shapes[line].parity);
    transfer_indices(stream, block, shapes);
}

static void reverse_line(brume_bc7_line *line, int index_bits) {
    const brume_bc7_line forward = *line;
    memcpy(line->ends[0], forward.ends[1], sizeof line->ends[0]);
    memcpy(line->ends[1], forward.ends[0], sizeof line->ends[1]);
    for (int texel = 0; texel < 16; texel++)
        line->indices[texel] ^= (1 << index_bits) - 1;
}

void brume_bc7_pack(brume_bc7_block block, uint8_t bytes[16]) {
    if (modes[block.layout.mode].split != SPLIT_CHANNELS)
        block.layout.lone_channel = BRUME_BC7_ALPHA;
    for (int line = 0; line < 2; line++) {
        const brume_bc7_shape shape = brume_bc7_line_shape(block.layout, line);
        const int anchor_index = block.lines[line].indices[anchor_texel(block.layout, line)];
        if (shape.texels && anchor_index >> (shape.index_bits - 1))
            reverse_line(&block.lines[line], shape.index_bits);
    }
    bit_stream stream = {0};
    transfer_block(&stream, &block);
    memcpy(bytes, &stream.bits, sizeof stream.bits);
}

static void expand_line(const brume_bc7_line *line, brume_bc7_shape shape, uint8_t rgba[64]) {
    for (int texel = 0; texel < 16; texel++)
        for (int channel = 0; channel < 4; channel++)
            if (shape.texels >> texel & shape.channels >> channel & 1)
                rgba[4 * texel + channel] = brume_bc7_interpolate(
                    shape, line->ends[0][channel], line->ends[1][channel], line->indices[texel]);
}

void brume_bc7_decode(const uint8_t bytes[16], uint8_t rgba[64]) {
    const int mode = bytes[0] ? __builtin_ctz(bytes[0]) : 0;
    if (!modes[mode].channels) {
        memset(rgba, 0, 64);
        return;
    }
    bit_stream stream = {.is_reading = true};
    memcpy(&stream.bits, bytes, sizeof stream.bits);
    brume_bc7_block block = {.layout = {.mode = mode, .lone_channel = BRUME_BC7_ALPHA}};
    transfer_block(&stream, &block);
    memset(rgba, 255, 64);
    for (int line = 0; line < 2; line++)
        expand_line(&block.lines[line], brume_bc7_line_shape(block.layout, line), rgba);
}
