/* EAC: one channel of 4x4 texels in 8 bytes, which is ETC2's alpha. Read as R11, such a block gives
 * the same values within half a step of 8 bits. */
#pragma once

#include <stdint.h>

/* The values are 4 bytes apart, row by row. */
void brume_eac_encode(const uint8_t *values, uint8_t bytes[8]);
void brume_eac_decode(const uint8_t bytes[8], uint8_t *values);
