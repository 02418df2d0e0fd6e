/* Repeatable random numbers from whole ones. */
#pragma once

#include <stdint.h>

/* The PCG permutation, as in Jarzynski and Olano, "Hash Functions for GPU Rendering". */
static inline uint32_t brume_scramble(uint32_t value) {
    const uint32_t state = value * 747796405U + 2891336453U;
    const uint32_t word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737U;
    return (word >> 22) ^ word;
}

/* From 0 up to, but not including, 1. */
static inline float brume_unit_from(uint32_t bits) {
    return (float)(bits >> 8) / 0x1p24F;
}
