#include "transcode/ktx/codec.h"

#include "format/bc5.h"
#include "format/bc7.h"
#include "transcode/ktx/bc1.h"
#include "transcode/ktx/eac.h"
#include "transcode/ktx/etc2.h"

static void encode_etc2_alpha(const uint8_t rgba[64], uint8_t *bytes) {
    brume_eac_encode(rgba + 3, bytes);
    brume_etc2_encode(rgba, bytes + 8);
}

static void decode_etc2_alpha(const uint8_t *bytes, uint8_t rgba[64]) {
    brume_etc2_decode(bytes + 8, rgba);
    brume_eac_decode(bytes, rgba + 3);
}

static void encode_eac_pair(const uint8_t rgba[64], uint8_t *bytes) {
    brume_eac_encode(rgba, bytes);
    brume_eac_encode(rgba + 1, bytes + 8);
}

static void decode_eac_pair(const uint8_t *bytes, uint8_t rgba[64]) {
    brume_eac_decode(bytes, rgba);
    brume_eac_decode(bytes + 8, rgba + 1);
}

static const brume_codec bc1 = {131, 132, 128, 1, {0}, 8, 3, brume_bc1_encode, brume_bc1_decode};
static const brume_codec bc1_alpha = {
    133, 134, 128, 1, {1}, 8, 4, brume_bc1_encode, brume_bc1_decode};
static const brume_codec bc5 = {141, 0, 132, 2, {0, 1}, 16, 2, brume_bc5_encode, brume_bc5_decode};
static const brume_codec bc7 = {145, 146, 134, 1, {0}, 16, 4, brume_bc7_encode, brume_bc7_decode};
static const brume_codec etc2 = {147, 148, 161, 1, {2}, 8, 3, brume_etc2_encode, brume_etc2_decode};
static const brume_codec etc2_alpha = {
    151, 152, 161, 2, {15, 2}, 16, 4, encode_etc2_alpha, decode_etc2_alpha};
static const brume_codec eac_pair = {
    155, 0, 161, 2, {0, 1}, 16, 2, encode_eac_pair, decode_eac_pair};

const brume_codec *brume_codec_choose(brume_block_family family, brume_texture_kind kind,
                                      bool has_alpha) {
    switch (family) {
    case BRUME_FAMILY_BC1:
        return has_alpha ? &bc1_alpha : &bc1;
    case BRUME_FAMILY_BC5:
        return &bc5;
    case BRUME_FAMILY_BC7:
        return &bc7;
    default:
        return kind == BRUME_TEXTURE_NORMAL ? &eac_pair : has_alpha ? &etc2_alpha : &etc2;
    }
}
