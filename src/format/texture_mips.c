#include "format/texture_mips.h"

#include "format/texture_filter.h"

#include <math.h>
#include <string.h>

enum {
    /* Adjusted alphas stay this far from the cutoff, so that compression moves few across it. */
    CUTOFF_MARGIN = 3
};

/* Gives texels that cover nothing the colour around them. A sampler blends colours without regard
 * to alpha, and would draw what they hold, usually black, into every edge. */
static void fill_clear_texels(const brume_mip *mip, const brume_mip *coarser) {
    for (size_t y = 0; y < mip->height; y++) {
        for (size_t x = 0; x < mip->width; x++) {
            uint8_t *texel = &mip->rgba[(y * mip->width + x) * 4];
            const size_t row = BRUME_MIN(y / 2, coarser->height - 1);
            const size_t column = BRUME_MIN(x / 2, coarser->width - 1);
            if (texel[3] == 0)
                memcpy(texel, &coarser->rgba[(row * coarser->width + column) * 4], 3);
        }
    }
}

static size_t count_passing(const uint8_t *rgba, size_t texel_count, int cutoff) {
    size_t passing = 0;
    for (size_t texel = 0; texel < texel_count; texel++)
        passing += rgba[4 * texel + 3] >= cutoff;
    return passing;
}

/* The alpha that divides the `wanted` most opaque texels from the others, and the share of the
 * texels with exactly that alpha that are among them. */
static int find_threshold(const brume_mip *mip, double wanted, double *tied_share) {
    size_t histogram[256] = {0};
    for (size_t texel = 0; texel < (size_t)mip->width * mip->height; texel++)
        histogram[mip->rgba[4 * texel + 3]]++;
    int threshold = 255;
    for (; threshold > 0 && histogram[threshold] < wanted; threshold--)
        wanted -= histogram[threshold];
    *tied_share = wanted / BRUME_MAX(histogram[threshold], 1);
    return threshold;
}

/* Bends alpha so that `share` of the texels pass the mask (Castaño, "Computing Alpha Mipmaps").
 * Ties are dithered, since a far fence has one alpha everywhere and would else vanish or close. */
static void keep_coverage(const brume_mip *mip, int cutoff, double share) {
    const size_t texel_count = (size_t)mip->width * mip->height;
    const double wanted = share * texel_count;
    if (fabs(count_passing(mip->rgba, texel_count, cutoff) - wanted) <= 0.5 + 0.005 * wanted)
        return;
    double tied_share;
    const int threshold = find_threshold(mip, wanted, &tied_share);
    const int above = BRUME_MIN(cutoff + CUTOFF_MARGIN, 255);
    const int below = BRUME_MAX(cutoff - 1 - CUTOFF_MARGIN, 0);
    for (uint32_t y = 0; y < mip->height; y++) {
        for (uint32_t x = 0; x < mip->width; x++) {
            uint8_t *alpha = &mip->rgba[((size_t)y * mip->width + x) * 4 + 3];
            /* Roberts' R2 sequence, in 32-bit fixed point. */
            const double dither = (0x80000000U + x * 0xC13FA9A9U + y * 0x91E10DA5U) * 0x1p-32;
            if (*alpha > threshold || (*alpha == threshold && dither < tied_share))
                *alpha = 255 - (255 - above) * (255 - *alpha) / BRUME_MAX(255 - threshold, 1);
            else
                *alpha = below * *alpha / BRUME_MAX(threshold, 1);
        }
    }
}

static void keep_chain_coverage(const brume_texture_source *source, const brume_mip *mips,
                                uint32_t count) {
    const int cutoff = (int)ceilf(source->alpha_cutoff * 255);
    const size_t texel_count = (size_t)source->width * source->height;
    const double share = (double)count_passing(source->rgba, texel_count, cutoff) / texel_count;
    for (uint32_t level = 0; level < count; level++)
        keep_coverage(&mips[level], cutoff, share);
}

uint32_t brume_texture_make_mips(const brume_texture_source *source, uint32_t width,
                                 uint32_t height, brume_mip mips[BRUME_TEXTURE_MAX_LEVELS]) {
    const bool is_ready =
        width == source->width && height == source->height && source->kind != BRUME_TEXTURE_NORMAL;
    mips[0] = (brume_mip){width, height,
                          is_ready ? brume_duplicate(source->rgba, (size_t)width * height, 4)
                                   : brume_texture_resize(source, width, height)};
    uint32_t count = 1;
    for (; width > 1 || height > 1; count++) {
        brume_texture_source finer = *source;
        finer.width = width;
        finer.height = height;
        finer.rgba = mips[count - 1].rgba;
        width = BRUME_MAX(width / 2, 1);
        height = BRUME_MAX(height / 2, 1);
        mips[count] = (brume_mip){width, height, brume_texture_resize(&finer, width, height)};
    }
    if (source->alpha_is_coverage)
        for (uint32_t level = count - 1; level > 0; level--)
            fill_clear_texels(&mips[level - 1], &mips[level]);
    if (source->alpha_cutoff > 0 && source->alpha_cutoff <= 1)
        keep_chain_coverage(source, mips, count);
    return count;
}
