/* Evenly spread numbers from integer arithmetic, which every processor does alike. */
#pragma once

#include "base/shared_types.h"

static inline uint32_t brume_scramble(uint32_t value) {
    value = (value ^ value >> 16) * 0x7feb352dU;
    value = (value ^ value >> 15) * 0x846ca68bU;
    return value ^ value >> 16;
}

/* From 0 up to 1. */
static inline float brume_fraction_of(uint32_t bits) {
    return (float)(bits >> 8) * 0x1p-24F;
}

/* Roberts's additive recurrence in four dimensions, shifted by the seed. */
static inline brume_vec4 brume_sequence_point(uint32_t seed, uint32_t index) {
    static const uint32_t steps[4] = {0xdb4f0b91, 0xbbe05633, 0xa0f2ec75, 0x89e18285};
    brume_vec4 point;
    for (uint32_t axis = 0; axis < 4; axis++)
        point.raw[axis] = brume_fraction_of(brume_scramble(4 * seed + axis) + index * steps[axis]);
    return point;
}

/* Barycentric weights that are uniform over a triangle, from two fractions. */
static inline brume_vec3 brume_shares_of(float u, float v) {
    return u + v > 1 ? (brume_vec3){{u + v - 1, 1 - u, 1 - v}} : (brume_vec3){{1 - u - v, u, v}};
}
