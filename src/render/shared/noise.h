/* The tile of blue noise behind frame.glsl. */
#pragma once

#include "render/shared/frame_layout.h"

enum {
    BRUME_NOISE_TEXELS = BRUME_NOISE_SIDE * BRUME_NOISE_SIDE
};

/* Each value is a fraction of 2^32, and each of the evenly spaced fractions appears once. */
void brume_noise_generate(uint32_t ranks[BRUME_NOISE_TEXELS]);
