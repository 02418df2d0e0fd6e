/* BC1: colour, and alpha of one bit, in 8 bytes. */
#pragma once

#include <stdint.h>

/* A texel with less than half its alpha becomes clear. */
void brume_bc1_encode(const uint8_t rgba[64], uint8_t bytes[8]);
void brume_bc1_decode(const uint8_t bytes[8], uint8_t rgba[64]);
