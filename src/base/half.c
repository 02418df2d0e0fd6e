#include "base/half.h"

#include <math.h>

enum {
    HALF_SIGN = 0x8000,
    HALF_SMALLEST_NORMAL = 0x0400,
    HALF_LARGEST = 0x7bff,
    HALF_INFINITY = 0x7c00,
    HALF_QUIET_NAN = 0x7e00,
    DROPPED_BITS = 23 - 10,
    BIAS_DIFFERENCE = (127 - 15) << 23,
};

typedef union float_bits {
    float value;
    uint32_t bits;
} float_bits;

static uint32_t half_from_magnitude(float magnitude) {
    if (!isfinite(magnitude))
        return isnan(magnitude) ? HALF_QUIET_NAN : HALF_INFINITY;
    if (magnitude >= BRUME_HALF_MAX)
        return HALF_LARGEST;
    /* Floats just above 0.5 are as far apart as subnormal halves, so the addition rounds. */
    if (magnitude < 0x1p-14f)
        return (float_bits){magnitude + 0.5f}.bits - (float_bits){0.5f}.bits;
    const uint32_t bits = (float_bits){magnitude}.bits - BIAS_DIFFERENCE;
    const uint32_t odd = bits >> DROPPED_BITS & 1;
    return (bits + (1u << (DROPPED_BITS - 1)) - 1 + odd) >> DROPPED_BITS;
}

uint16_t brume_half_from_float(float value) {
    return (uint16_t)((signbit(value) ? HALF_SIGN : 0) | half_from_magnitude(fabsf(value)));
}

static float magnitude_from_half(uint32_t half) {
    if (half >= HALF_INFINITY)
        return half == HALF_INFINITY ? INFINITY : NAN;
    if (half < HALF_SMALLEST_NORMAL)
        return (float)half * 0x1p-24f;
    return (float_bits){.bits = (half << DROPPED_BITS) + BIAS_DIFFERENCE}.value;
}

float brume_half_to_float(uint16_t half) {
    const float magnitude = magnitude_from_half(half & (HALF_SIGN - 1));
    return half & HALF_SIGN ? -magnitude : magnitude;
}
