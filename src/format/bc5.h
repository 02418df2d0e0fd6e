/* BC5: red and green of 4x4 texels in 16 bytes, as the Khronos Data Format Specification defines
 * unsigned RGTC2. */
#pragma once

#include <stdint.h>

/* Texels go row by row. A channel with at most two values is exact. */
void brume_bc5_encode(const uint8_t rgba[64], uint8_t bytes[16]);

/* Blue is 0 and alpha 255, as a sampler gives them. */
void brume_bc5_decode(const uint8_t bytes[16], uint8_t rgba[64]);
