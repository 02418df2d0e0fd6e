/* A colour of any brightness in 32 bits: three bytes, and the power of two that they are shares of.
 */
#ifndef BRUME_RGBE_GLSL
#define BRUME_RGBE_GLSL

#include "render/shared/math.glsl"

/* A NaN becomes 0. */
uint pack_rgbe(vec3 color) {
    color = mix(vec3(0), min(color, FAR_AWAY), greaterThan(color, vec3(0)));
    uint exponent = max((floatBitsToUint(largest(color)) + 0x7fffffu) >> 23, 16u);
    return packUnorm4x8(vec4(color * uintBitsToFloat((254u - exponent) << 23), 0)) | exponent << 24;
}

vec3 unpack_rgbe(uint bits) {
    return unpackUnorm4x8(bits).rgb * uintBitsToFloat(bits >> 24 << 23);
}

#endif
