/* IEEE 754 half floats. */
#pragma once

#include <stdint.h>

#define BRUME_HALF_MAX 65504.0f

/* Rounds to nearest even. A finite value past the range becomes the largest half, not infinity. */
uint16_t brume_half_from_float(float value);
float brume_half_to_float(uint16_t half);
