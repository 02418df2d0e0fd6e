/* Tries every mode, and keeps the block with the least squared error. */
#include "transcode/ktx/etc2.h"

#include "base/memory.h"
#include "transcode/ktx/etc2_block.h"

enum {
    STEP_COUNT = 8,
    /* Under this, two colours of four bits cannot do better. */
    SMALL_ERROR = 16 * 3 * 12
};

typedef struct candidate {
    brume_etc2_block block;
    int error;
} candidate;

static void keep_better(candidate *best, const candidate *tried) {
    if (tried->error < best->error)
        *best = *tried;
}

static void set_color(brume_etc2_block *block, int color, const float rgb[3]) {
    for (int channel = 0; channel < 3; channel++) {
        const int most = (1 << brume_etc2_color_bits(block->mode, channel)) - 1;
        const int code = (int)(rgb[channel] * most / UINT8_MAX + 0.5f);
        block->colors[color][channel] = BRUME_MIN(BRUME_MAX(code, 0), most);
    }
}

/* Chooses the indices of a half's texels, and gives their error. `ideal` gets the colour that would
 * suit those indices best. */
static int choose_indices(const uint8_t rgba[64], brume_etc2_block *block, int half,
                          float ideal[3]) {
    brume_palette palette;
    brume_etc2_palette(block, half, palette);
    int error = 0, residuals[3] = {0};
    for (int texel = 0; texel < 16; texel++) {
        if (brume_etc2_half_of(block, texel) != half)
            continue;
        block->indices[texel] = brume_nearest_entry(palette, &rgba[4 * texel], &error);
        for (int channel = 0; channel < 3; channel++)
            residuals[channel] +=
                rgba[4 * texel + channel] - palette[block->indices[texel]][channel];
    }
    for (int channel = 0; channel < 3; channel++)
        ideal[channel] = (float)residuals[channel] / 8 +
                         (float)brume_widen(block->colors[half][channel],
                                            brume_etc2_color_bits(block->mode, channel));
    return error;
}

/* Of the texels whose bits are set. */
static void find_mean(const uint8_t rgba[64], unsigned texels, float mean[3]) {
    for (int channel = 0; channel < 3; channel++) {
        int sum = 0;
        for (int texel = 0; texel < 16; texel++)
            sum += texels >> texel & 1 ? rgba[4 * texel + channel] : 0;
        mean[channel] = (float)sum / (float)BRUME_MAX(__builtin_popcount(texels), 1);
    }
}

static void keep_close_to_first(brume_etc2_block *block) {
    for (int channel = 0; channel < 3; channel++) {
        const int first = block->colors[0][channel];
        block->colors[1][channel] =
            BRUME_MIN(BRUME_MAX(block->colors[1][channel], first - 4), first + 3);
    }
}

static candidate fit_half(const uint8_t rgba[64], brume_etc2_block block, int half) {
    const unsigned first_half = block.is_flipped ? 0x00FF : 0x3333;
    float mean[3], ideal[3];
    find_mean(rgba, half ? first_half ^ 0xFFFF : first_half, mean);
    candidate best = {.error = INT_MAX}, tried = {.block = block};
    for (int step = 0; step < STEP_COUNT; step++) {
        tried.block.steps[half] = step;
        for (int round = 0; round < 2; round++) {
            set_color(&tried.block, half, round ? ideal : mean);
            if (half && block.mode == BRUME_ETC2_DIFFERENTIAL)
                keep_close_to_first(&tried.block);
            tried.error = choose_indices(rgba, &tried.block, half, ideal);
            keep_better(&best, &tried);
        }
    }
    return best;
}

static void try_halves(const uint8_t rgba[64], brume_etc2_mode mode, bool is_flipped,
                       candidate *best) {
    const candidate first = fit_half(rgba, (brume_etc2_block){mode, .is_flipped = is_flipped}, 0);
    if (first.error >= best->error)
        return;
    candidate both = fit_half(rgba, first.block, 1);
    both.error += first.error;
    keep_better(best, &both);
}

/* A plane by least squares, read at the texels (0, 0), (4, 0) and (0, 4). */
static candidate fit_plane(const uint8_t rgba[64]) {
    float mean[3], corners[3][3];
    find_mean(rgba, 0xFFFF, mean);
    for (int channel = 0; channel < 3; channel++) {
        float across = 0, down = 0;
        for (int y = 0; y < 4; y++)
            for (int x = 0; x < 4; x++) {
                across += ((float)x - 1.5f) * (float)rgba[16 * y + 4 * x + channel] / 20;
                down += ((float)y - 1.5f) * (float)rgba[16 * y + 4 * x + channel] / 20;
            }
        corners[0][channel] = mean[channel] - 1.5f * (across + down);
        corners[1][channel] = corners[0][channel] + 4 * across;
        corners[2][channel] = corners[0][channel] + 4 * down;
    }
    candidate plane = {.block.mode = BRUME_ETC2_PLANAR};
    for (int corner = 0; corner < 3; corner++)
        set_color(&plane.block, corner, corners[corner]);
    uint8_t decoded[64];
    brume_etc2_expand(&plane.block, decoded);
    for (int value = 0; value < 64; value++)
        plane.error +=
            value % 4 < 3 ? (decoded[value] - rgba[value]) * (decoded[value] - rgba[value]) : 0;
    return plane;
}

/* The steps cover brightness, so that counts for little in telling the two groups apart. */
static float separation(const uint8_t rgb[3], const float mean[3]) {
    float squares = 0, sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        const float difference = (float)rgb[channel] - mean[channel];
        squares += difference * difference;
        sum += difference;
    }
    return squares - 0.8f * sum * sum / 3;
}

static void find_two_means(const uint8_t rgba[64], float means[2][3]) {
    find_mean(rgba, 0xFFFF, means[0]);
    int farthest = 0;
    for (int texel = 1; texel < 16; texel++)
        if (separation(&rgba[4 * texel], means[0]) > separation(&rgba[4 * farthest], means[0]))
            farthest = texel;
    find_mean(rgba, 1u << farthest, means[1]);
    for (int round = 0; round < 3; round++) {
        unsigned second = 0;
        for (int texel = 0; texel < 16; texel++)
            second |= (unsigned)(separation(&rgba[4 * texel], means[1]) <
                                 separation(&rgba[4 * texel], means[0]))
                      << texel;
        find_mean(rgba, second ^ 0xFFFF, means[0]);
        find_mean(rgba, second, means[1]);
    }
}

static void try_two_colors(const uint8_t rgba[64], candidate *best) {
    float means[2][3], unused[3];
    find_two_means(rgba, means);
    for (int trial = 0; trial < 4 * STEP_COUNT; trial++) {
        candidate tried = {
            .block = {trial & 2 ? BRUME_ETC2_H : BRUME_ETC2_T, .steps = {trial / 4}}};
        set_color(&tried.block, 0, means[trial % 2]);
        set_color(&tried.block, 1, means[1 - trial % 2]);
        if (tried.block.mode == BRUME_ETC2_H &&
            brume_etc2_order(&tried.block) != tried.block.steps[0] % 2)
            continue;
        tried.error = choose_indices(rgba, &tried.block, 0, unused);
        keep_better(best, &tried);
    }
}

void brume_etc2_encode(const uint8_t rgba[64], uint8_t bytes[8]) {
    candidate best = fit_plane(rgba);
    for (int trial = 0; trial < 4; trial++)
        try_halves(rgba, trial < 2 ? BRUME_ETC2_DIFFERENTIAL : BRUME_ETC2_INDIVIDUAL, trial % 2,
                   &best);
    if (best.error > SMALL_ERROR)
        try_two_colors(rgba, &best);
    brume_etc2_pack(&best.block, bytes);
}
