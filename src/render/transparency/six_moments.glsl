/* Where along [-1, 1] a ray is absorbed, from six power moments.
 *
 * The moments define orthogonal polynomials p0 to p3, and with them a kernel
 * K(z, x) = sum of pk(z) pk(x) / |pk|^2. Exactly one distribution over four points, z among them,
 * has those moments: the other three are the roots of K(z, x), and each weighs 1 / K(x, x). */
#ifndef BRUME_SIX_MOMENTS_GLSL
#define BRUME_SIX_MOMENTS_GLSL

#include "render/shared/math.glsl"

/* The lower coefficients of the monic p1, p2 and p3, and their inverse squared norms. */
struct moment_fit {
    float p1;
    vec2 p2;
    vec3 p3, per_norms;
};

/* A little of a broad distribution keeps rounding from making the moments impossible. */
const float MOMENT_BIAS = 2e-5;

moment_fit fit_moments(float powers[6]) {
    vec3 odd = (1.0 - MOMENT_BIAS) * vec3(powers[0], powers[2], powers[4]);
    vec3 even = mix(vec3(powers[1], powers[3], powers[5]), vec3(0.5, 0.375, 0.3125), MOMENT_BIAS);
    /* Columns: the inner products of 1, then p1, with x, x^2 and x^3. */
    vec3 with_one = vec3(odd.x, even.x, odd.y),
         with_first = vec3(even.x, odd.y, even.y) - odd.x * with_one;
    float first_norm = max(with_first.x, 1e-7);
    vec2 on_first = with_first.yz / first_norm;
    vec2 with_second = vec2(even.y, odd.z) - even.x * with_one.yz - on_first.x * with_first.yz;
    float second_norm = max(with_second.x, 1e-7), on_second = with_second.y / second_norm;
    float third_norm =
        even.z - odd.y * odd.y - on_first.y * with_first.z - on_second * with_second.y;

    moment_fit fit;
    fit.p1 = -odd.x;
    fit.p2 = vec2(-even.x, 0) - on_first.x * vec2(fit.p1, 1);
    fit.p3 = vec3(-odd.y, 0, 0) - on_first.y * vec3(fit.p1, 1, 0) - on_second * vec3(fit.p2, 1);
    fit.per_norms = 1.0 / vec3(first_norm, second_norm, max(third_norm, 1e-7));
    return fit;
}

vec3 polynomials_at(moment_fit fit, float x) {
    return vec3(fit.p1 + x, fit.p2.x + x * (fit.p2.y + x),
                fit.p3.x + x * (fit.p3.y + x * (fit.p3.z + x)));
}

float weight_at(moment_fit fit, float x) {
    vec3 values = polynomials_at(fit, clamp(x, -1e3, 1e3));
    return 1.0 / (1.0 + dot(values * values, fit.per_norms));
}

/* Of x^3 + c.z x^2 + c.y x + c.x, all real. The largest comes from the trigonometric form, and is
 * then divided out from the low end, which stays exact when it is huge. */
vec3 cubic_roots(vec3 c) {
    float middle = -c.z / 3.0, radius = sqrt(max(middle * middle - c.y / 3.0, 1e-12));
    float cosine =
        clamp((middle * (2.0 * middle * middle - c.y) - c.x) / (2.0 * radius * radius * radius),
              -1.0, 1.0);
    float side = middle < 0.0 ? -1.0 : 1.0;
    float far = middle + side * 2.0 * radius * cos(acos(side * cosine) / 3.0);
    float product = -c.x / far, half_sum = 0.5 * (c.y - product) / far;
    float gap = sqrt(max(half_sum * half_sum - product, 0.0));
    return vec3(far, half_sum - gap, half_sum + gap);
}

/* The share that is absorbed before `depth`, with half of what is absorbed at it. */
float share_before(moment_fit fit, float depth) {
    vec3 terms = polynomials_at(fit, depth) * fit.per_norms;
    vec3 lower =
        vec3(1.0 + terms.x * fit.p1, terms.x, 0) + terms.y * vec3(fit.p2, 1) + terms.z * fit.p3;
    float least = 1e-5 * largest(abs(lower));
    vec3 roots = cubic_roots(lower / (abs(terms.z) > least ? terms.z : least));
    vec3 weights = vec3(weight_at(fit, roots.x), weight_at(fit, roots.y), weight_at(fit, roots.z));
    float own = weight_at(fit, depth);
    return (0.5 * own + dot(weights, vec3(lessThan(roots, vec3(depth))))) /
           (own + dot(weights, vec3(1)));
}

#endif
