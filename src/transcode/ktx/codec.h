/* The block formats that go into KTX2 files. A block is 4x4 RGBA texels, row by row. */
#pragma once

#include "format/texture.h"

typedef enum brume_block_family {
    BRUME_FAMILY_BC1,
    BRUME_FAMILY_BC5,
    BRUME_FAMILY_BC7,
    BRUME_FAMILY_ETC2,
} brume_block_family;

/* The numbers are those of Vulkan, and of the Khronos Data Format Specification. */
typedef struct brume_codec {
    uint32_t linear_format, srgb_format; /* the second is 0 if there is none */
    uint8_t color_model;
    uint8_t sample_count, sample_channels[2];
    uint32_t block_bytes;
    uint32_t channel_count; /* of RGBA, that it holds */
    void (*encode)(const uint8_t rgba[64], uint8_t *bytes);
    void (*decode)(const uint8_t *bytes, uint8_t rgba[64]);
} brume_codec;

/* Of the family's formats, the one for such a texture. */
const brume_codec *brume_codec_choose(brume_block_family family, brume_texture_kind kind,
                                      bool has_alpha);
