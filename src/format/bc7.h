/* BC7: 4x4 RGBA texels in 16 bytes, as the Khronos Data Format Specification defines BPTC. */
#pragma once

#include <stdint.h>

/* Texels go row by row. A block of one colour is exact, and so is an alpha that is 255 throughout
 * or 0 throughout. */
void brume_bc7_encode(const uint8_t rgba[64], uint8_t bytes[16]);

/* The modes with three subsets, which the encoder does not use, give zeros. */
void brume_bc7_decode(const uint8_t bytes[16], uint8_t rgba[64]);
