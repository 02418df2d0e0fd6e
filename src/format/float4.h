/* Four floats that the compiler keeps in one SIMD register. Every operation here is exactly
 * rounded, so results do not depend on the processor. */
#pragma once

#include <stdint.h>

typedef float brume_float4 __attribute__((vector_size(16)));
typedef int32_t brume_int4 __attribute__((vector_size(16)));

static inline brume_float4 brume_float4_all(float value) {
    return (brume_float4){value, value, value, value};
}

/* `mask` is the result of a comparison. */
static inline brume_float4 brume_float4_select(brume_int4 mask, brume_float4 yes, brume_float4 no) {
    return (brume_float4)((mask & (brume_int4)yes) | (~mask & (brume_int4)no));
}

static inline brume_float4 brume_float4_min(brume_float4 a, brume_float4 b) {
    return brume_float4_select(a < b, a, b);
}

static inline brume_float4 brume_float4_max(brume_float4 a, brume_float4 b) {
    return brume_float4_select(a > b, a, b);
}

/* Limits to the range from 0 to `most`. A NaN becomes 0. */
static inline brume_float4 brume_float4_limit(brume_float4 value, float most) {
    return brume_float4_min(brume_float4_max(value, brume_float4_all(0)), brume_float4_all(most));
}

/* Rounds towards zero. */
static inline brume_float4 brume_float4_truncate(brume_float4 value) {
    return __builtin_convertvector(__builtin_convertvector(value, brume_int4), brume_float4);
}

static inline float brume_float4_sum(brume_float4 value) {
    return (value[0] + value[2]) + (value[1] + value[3]);
}

static inline float brume_float4_least(brume_float4 value) {
    const brume_float4 pairs =
        brume_float4_min(value, (brume_float4){value[2], value[3], value[0], value[1]});
    return pairs[0] < pairs[1] ? pairs[0] : pairs[1];
}
