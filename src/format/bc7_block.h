/* A BC7 block with its fields apart.
 *
 * Every mode that Brume uses puts the texels on one or two lines through colour space. Two lines
 * share out either the texels (modes 1, 3 and 7) or the channels (modes 4 and 5). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    BRUME_BC7_PARTITION_COUNT = 64,
    BRUME_BC7_ALL_TEXELS = 0xFFFF,
    BRUME_BC7_ALPHA = 3
};

/* For each partition, a bit for each texel of the second line. */
extern const uint16_t brume_bc7_partitions[BRUME_BC7_PARTITION_COUNT];

typedef struct brume_bc7_layout {
    uint8_t mode;
    uint8_t partition;    /* modes 1, 3 and 7 */
    uint8_t lone_channel; /* modes 4 and 5: the one that has the second line to itself */
    uint8_t fine_color;   /* mode 4: 1 gives the longer indices to the first line */
} brume_bc7_layout;

/* Which ends of a line have a lowest bit that is common to their channels: the "P-bit". */
typedef enum brume_bc7_parity {
    BRUME_BC7_PARITY_NONE,
    BRUME_BC7_PARITY_PER_LINE,
    BRUME_BC7_PARITY_PER_END,
} brume_bc7_parity;

/* What a layout asks of one line. */
typedef struct brume_bc7_shape {
    uint16_t texels;  /* a bit each; none for a line that the mode lacks */
    uint8_t channels; /* a bit each */
    uint8_t end_bits; /* the parity bit included */
    uint8_t index_bits;
    brume_bc7_parity parity;
} brume_bc7_shape;

typedef struct brume_bc7_line {
    uint8_t ends[2][4];
    uint8_t indices[16];
} brume_bc7_line;

typedef struct brume_bc7_block {
    brume_bc7_layout layout;
    brume_bc7_line lines[2];
} brume_bc7_block;

brume_bc7_shape brume_bc7_line_shape(brume_bc7_layout layout, int line);

/* The 8-bit value at `index` between two ends of a line. */
uint8_t brume_bc7_interpolate(brume_bc7_shape shape, int first, int second, int index);

void brume_bc7_pack(brume_bc7_block block, uint8_t bytes[16]);
