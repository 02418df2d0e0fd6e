/* What the march leaves for each pixel. Its smoke is cut into strata of known optical depth, and
 * each has one point, picked at random by optical depth. Those points are where the smoke is lit,
 * and they also say how much of it lies before any depth. */
#ifndef BRUME_STRATA_GLSL
#define BRUME_STRATA_GLSL

#include "render/shared/frame.glsl"
#include "render/volume/volume_layout.h"

struct pixel_media {
    float transmittance;
    float depth_m;    /* in the middle of what shows; or a debug view's figure */
    float reactivity; /* the least weight that a new frame should have against history */
    uint stratum_count;
};

uvec2 pack_media(pixel_media media) {
    return uvec2(floatBitsToUint(media.transmittance),
                 floatBitsToUint(abs(media.depth_m)) >> 12 << 13 |
                     uint(255.0 * media.reactivity) << 5 | media.stratum_count);
}

pixel_media unpack_media(uvec2 bits) {
    return pixel_media(uintBitsToFloat(bits.x), uintBitsToFloat(bits.y >> 13 << 12),
                       float(bits.y >> 5 & 255u) / 255.0, bits.y & 31u);
}

/* The strongest volume at a point, and one of the others that stands for them all. */
struct volume_pair {
    uvec2 volumes;
    float second_share;
};

uint pack_pair(volume_pair pair, float dither) {
    return pair.volumes.x | pair.volumes.y << 12 |
           min(uint(pair.second_share * 255.0 + dither), 255u) << 24;
}

volume_pair unpack_pair(uint bits) {
    return volume_pair(uvec2(bits, bits >> 12) & 0xfffu, float(bits >> 24) / 255.0);
}

/* The optical depth at which it starts. */
float stratum_start(uint stratum) {
    return float(stratum) * (BRUME_STRATUM_FIRST + float(stratum) * BRUME_STRATUM_GROWTH);
}

float transmittance_before(uint stratum, pixel_media media) {
    return stratum < media.stratum_count ? max(exp(-stratum_start(stratum)), media.transmittance)
                                         : media.transmittance;
}

uint index_of_point(ivec2 pixel, uint stratum) {
    return stratum * frame.camera.size_px.x * frame.camera.size_px.y + index_of_pixel(pixel);
}

#endif
