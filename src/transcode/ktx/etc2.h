/* ETC2: the colour of 4x4 texels in 8 bytes, as the Khronos Data Format Specification defines it.
 */
#pragma once

#include <stdint.h>

void brume_etc2_encode(const uint8_t rgba[64], uint8_t bytes[8]);
/* Alpha is 255. */
void brume_etc2_decode(const uint8_t bytes[8], uint8_t rgba[64]);
