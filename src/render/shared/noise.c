/* Ranks texels by always filling the largest void, after Ulichney, "The void-and-cluster method
 * for dither array generation", 1993. */
#include "render/shared/noise.h"

enum {
    REACH = 7,
    KERNEL_SIDE = 2 * REACH + 1
};

static uint32_t largest_void(const float *crowding) {
    uint32_t best = 0;
    float least = crowding[0];
    for (uint32_t i = 1; i < BRUME_NOISE_TEXELS; i++)
        if (crowding[i] < least) {
            least = crowding[i];
            best = i;
        }
    return best;
}

static void crowd_around(float *crowding, const float *kernel, uint32_t texel) {
    for (uint32_t i = 0; i < KERNEL_SIDE * KERNEL_SIDE; i++) {
        const uint32_t x = (texel + i % KERNEL_SIDE - REACH) % BRUME_NOISE_SIDE;
        const uint32_t y = (texel / BRUME_NOISE_SIDE + i / KERNEL_SIDE - REACH) % BRUME_NOISE_SIDE;
        crowding[y * BRUME_NOISE_SIDE + x] += kernel[i];
    }
    crowding[texel] = INFINITY;
}

void brume_noise_generate(uint32_t ranks[BRUME_NOISE_TEXELS]) {
    const float sigma_texels = 1.7F;
    float kernel[KERNEL_SIDE * KERNEL_SIDE];
    for (int i = 0; i < KERNEL_SIDE * KERNEL_SIDE; i++) {
        const int x = i % KERNEL_SIDE - REACH, y = i / KERNEL_SIDE - REACH;
        /* Whole numbers add up exactly, so every machine gets the same tile. */
        kernel[i] =
            roundf(4096 * expf((float)(x * x + y * y) / (-2 * sigma_texels * sigma_texels)));
    }
    /* An uneven start keeps the first points off a lattice. */
    float crowding[BRUME_NOISE_TEXELS];
    uint32_t state = 1;
    for (uint32_t i = 0; i < BRUME_NOISE_TEXELS; i++) {
        state = state * 1664525U + 1013904223U;
        crowding[i] = (float)(state >> 25);
    }
    const uint32_t spacing = UINT32_MAX / BRUME_NOISE_TEXELS + 1;
    for (uint32_t rank = 0; rank < BRUME_NOISE_TEXELS; rank++) {
        const uint32_t texel = largest_void(crowding);
        ranks[texel] = rank * spacing + spacing / 2;
        crowd_around(crowding, kernel, texel);
    }
}
