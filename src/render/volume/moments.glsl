/* Four power moments of where along [-1, 1] a ray is absorbed, after Münstermann, Krumpen, Klein
 * and Peters, "Moment-Based Order-Independent Transparency", 2018. */
#ifndef BRUME_MOMENTS_GLSL
#define BRUME_MOMENTS_GLSL

#include "render/shared/math.glsl"

/* The moments weigh this in place of optical depth. It spends their precision on the lit side of
 * thick smoke, where an error shows. */
const float SOFTENING_DEPTH = 1.5;

float soften(float optical_depth) {
    return log2(1.0 + optical_depth / SOFTENING_DEPTH);
}

float unsoften(float softened) {
    return SOFTENING_DEPTH * (exp2(softened) - 1.0);
}

float warp_between(float near_m, float far_m, float depth_m) {
    return 2.0 * (depth_m - near_m) / (far_m - near_m) - 1.0;
}

vec4 powers_of(float depth) {
    float squared = depth * depth;
    return vec4(depth, squared, squared * depth, squared * squared);
}

/* Spreads valid moments over the range of four UNORMs. */
vec4 encode_moments(vec4 b) {
    return vec4(1.5 * b.x - 2.0 * b.z + 0.5, 0.8660254 * b.x - 0.38490018 * b.z + 0.5,
                4.0 * (b.y - b.w), 0.5 * (b.y + b.w));
}

vec4 decode_moments(vec4 texel) {
    vec2 odd = texel.xy - 0.5;
    vec4 b = vec4(-odd.x / 3.0 + 1.7320508 * odd.y, 0.125 * texel.z + texel.w,
                  -0.75 * odd.x + 1.2990381 * odd.y, -0.125 * texel.z + texel.w);
    return mix(b, vec4(0, 0.628, 0, 0.628), 2e-4);
}

/* The share that is absorbed before `depth`. The moments fit exactly one distribution over three
 * points of which `depth` is one. What falls on that point itself counts half in the middle of the
 * smoke, less on its lit side and more behind, by a fit to slabs and puffs. */
float share_before(vec4 b, float depth) {
    float variance = max(b.y - b.x * b.x, 1e-9), skew = (b.z - b.x * b.y) / variance;
    float residue = max(b.w - b.y * b.y - skew * skew * variance, 1e-9);
    float linear = depth - b.x, quadratic = depth * depth - b.y - skew * linear;
    float c2 = quadratic / residue, c1 = linear / variance - skew * c2;
    float c0 = 1.0 - c1 * b.x - c2 * b.y;
    float own = 1.0 / (1.0 + linear * linear / variance + quadratic * c2);

    /* The other two are the roots of c2 z^2 + c1 z + c0, taken in the stable way. */
    float root_term = sqrt(max(c1 * c1 - 4.0 * c2 * c0, 0.0));
    float q = -0.5 * (c1 + (c1 < 0.0 ? -root_term : root_term));
    float near = c0 / q, far = clamp(q / (abs(c2) > 1e-12 ? c2 : 1e-12), -1e6, 1e6);
    float rest = 1.0 - own, far_share = (b.x - own * depth - rest * near) / (far - near);
    float deviations = linear * inversesqrt(variance),
          own_share = saturate(0.5 + deviations * (0.04 + 0.05 * deviations * deviations));
    return saturate(own_share * own + (near < depth ? rest - far_share : 0.0) +
                    (far < depth ? far_share : 0.0));
}

#endif
