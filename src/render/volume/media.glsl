/* Reading what the march found in front of a pixel. */
#ifndef BRUME_MEDIA_GLSL
#define BRUME_MEDIA_GLSL

#include "render/volume/strata.glsl"

uniform media_block {
    brume_uvec2_buffer packed_media; /* 0 if no volume is in view */
    brume_float_buffer point_depths;
    brume_uint_buffer point_pairs; /* 0 if there is one volume */
};

bool has_smoke() {
    return uint64_t(packed_media) != 0ul;
}

pixel_media load_media(ivec2 pixel) {
    return has_smoke() ? unpack_media(packed_media.at[index_of_pixel(pixel)])
                       : pixel_media(1.0, 0.0, 0.0, 0u);
}

float load_point_depth(ivec2 pixel, uint stratum) {
    return point_depths.at[index_of_point(pixel, stratum)];
}

volume_pair load_point_pair(ivec2 pixel, uint stratum) {
    return unpack_pair(uint64_t(point_pairs) != 0ul ? point_pairs.at[index_of_point(pixel, stratum)]
                                                    : 0u);
}

/* The smoke's transmittance up to a planar depth: exact before and behind it, and on average
 * inside. */
float passed_by_smoke(ivec2 pixel, float depth_m) {
    pixel_media media = load_media(pixel);
    uint low = 0u, high = media.stratum_count;
    while (low < high) {
        uint middle = (low + high) / 2u;
        if (load_point_depth(pixel, middle) < depth_m)
            low = middle + 1u;
        else
            high = middle;
    }
    return transmittance_before(low, media);
}

/* The depth of the point at which that `share` of all that the smoke stops has been stopped. */
float depth_at_share(ivec2 pixel, pixel_media media, float share) {
    float optical_depth = -log(max(mix(1.0, media.transmittance, share), 1e-9));
    const float middle = 0.5 * BRUME_STRATUM_FIRST / BRUME_STRATUM_GROWTH;
    float stratum = sqrt(middle * middle + max(optical_depth, 0.0) / BRUME_STRATUM_GROWTH) - middle;
    return load_point_depth(pixel, min(uint(max(stratum, 0.0)), media.stratum_count - 1u));
}

#endif
