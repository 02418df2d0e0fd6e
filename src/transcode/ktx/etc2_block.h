/* An ETC2 block with its fields apart. */
#pragma once

#include "transcode/ktx/nearest.h"

typedef enum brume_etc2_mode {
    /* Each half has a colour, and steps of brightness around it. */
    BRUME_ETC2_INDIVIDUAL,
    BRUME_ETC2_DIFFERENTIAL, /* finer colours, which must be close */
    /* Two colours, with steps around the second or around both. */
    BRUME_ETC2_T,
    BRUME_ETC2_H,
    BRUME_ETC2_PLANAR, /* the colours at three corners */
} brume_etc2_mode;

typedef struct brume_etc2_block {
    brume_etc2_mode mode;
    int colors[3][3]; /* with the mode's bits */
    /* For each half, or the first for the whole. In mode H its lowest bit is not stored, and must
     * be that of brume_etc2_order. */
    int steps[2];
    bool is_flipped; /* the halves are the top and the bottom */
    uint8_t indices[16];
} brume_etc2_block;

int brume_etc2_color_bits(brume_etc2_mode mode, int channel);
int brume_etc2_order(const brume_etc2_block *block);

static inline int brume_etc2_half_of(const brume_etc2_block *block, int texel) {
    return block->mode <= BRUME_ETC2_DIFFERENTIAL &&
           (block->is_flipped ? texel / 4 : texel % 4) >= 2;
}

/* For all modes but the planar one. */
void brume_etc2_palette(const brume_etc2_block *block, int half, brume_palette palette);
void brume_etc2_expand(const brume_etc2_block *block, uint8_t rgba[64]);
void brume_etc2_pack(const brume_etc2_block *block, uint8_t bytes[8]);
