/* Small geometry, packing and hashing. */
#ifndef BRUME_MATH_GLSL
#define BRUME_MATH_GLSL

const float PI = 3.14159265359;
const float FAR_AWAY = 1e30;

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

float largest(vec3 vector) {
    return max(vector.x, max(vector.y, vector.z));
}

float smallest(vec3 vector) {
    return min(vector.x, min(vector.y, vector.z));
}

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

/* Black, red, yellow, white. */
vec3 heat(float amount) {
    return clamp(3.0 * amount - vec3(0, 1, 2), 0.0, 1.0);
}

float mean_of(vec3 vector) {
    return dot(vector, vec3(1.0 / 3.0));
}

float schlick_weight(float cosine) {
    float rest = saturate(1.0 - cosine), squared = rest * rest;
    return squared * squared * rest;
}

float henyey_greenstein(float cosine, float anisotropy) {
    float inverse = inversesqrt(1.0 + anisotropy * (anisotropy - 2.0 * cosine));
    return (1.0 - anisotropy * anisotropy) / (4.0 * PI) * inverse * inverse * inverse;
}

/* 1 - exp(-optical_depth), without losing a thin medium to rounding. */
float stopped_share(float optical_depth) {
    return optical_depth < 1e-2 ? optical_depth * (1.0 - 0.5 * optical_depth)
                                : 1.0 - exp(-optical_depth);
}

/* Some drivers' atan fails on an exact axis. */
float angle_of(float y, float x) {
    return atan(abs(y) > 1e-18 ? y : 1e-18, abs(x) > 1e-18 ? x : 1e-18);
}

/* Scaling first keeps the square in range for vectors of any size. */
vec3 normalize_or(vec3 vector, vec3 fallback) {
    float size = largest(abs(vector));
    return size > 1e-35 ? normalize(vector / size) : fallback;
}

/* No component is zero, so that slab tests meet no NaN. */
vec3 safe_reciprocal(vec3 direction) {
    vec3 size = max(abs(direction), 1e-12 * largest(abs(direction)));
    return mix(1.0 / size, -1.0 / size, lessThan(direction, vec3(0)));
}

/* Where a ray enters and leaves a box. It misses if x >= y. */
vec2 box_interval(vec3 origin, vec3 reciprocal_direction, vec3 low, vec3 high) {
    vec3 to_low = (low - origin) * reciprocal_direction;
    vec3 to_high = (high - origin) * reciprocal_direction;
    return vec2(largest(min(to_low, to_high)), smallest(max(to_low, to_high)));
}

vec3 transform_vector(brume_matrix matrix, vec3 vector) {
    return vec3(dot(matrix.rows[0].xyz, vector), dot(matrix.rows[1].xyz, vector),
                dot(matrix.rows[2].xyz, vector));
}

vec3 translation_of(brume_matrix matrix) {
    return vec3(matrix.rows[0].w, matrix.rows[1].w, matrix.rows[2].w);
}

vec3 transform_point(brume_matrix matrix, vec3 point) {
    return transform_vector(matrix, point) + translation_of(matrix);
}

/* By the cofactors, which exist for a flattened transform too. Not of unit length, and reversed
 * by a mirroring transform. */
vec3 transform_normal(brume_matrix matrix, vec3 normal) {
    vec3 x = matrix.rows[0].xyz, y = matrix.rows[1].xyz, z = matrix.rows[2].xyz;
    return vec3(dot(cross(y, z), normal), dot(cross(z, x), normal), dot(cross(x, y), normal));
}

/* Columns: two tangents and the axis. Duff et al., "Building an Orthonormal Basis, Revisited". */
mat3 basis_around(vec3 axis) {
    float side = axis.z >= 0.0 ? 1.0 : -1.0;
    float a = -1.0 / (side + axis.z), b = axis.x * axis.y * a;
    return mat3(vec3(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x),
                vec3(b, side + axis.y * axis.y * a, -axis.y), axis);
}

vec2 sample_disc(vec2 random) {
    return sqrt(random.x) * vec2(cos(2.0 * PI * random.y), sin(2.0 * PI * random.y));
}

/* Around +Z, with a density of z / pi. */
vec3 sample_cosine(vec2 random) {
    return vec3(sample_disc(random), sqrt(1.0 - random.x));
}

vec2 fold_octahedron(vec2 point) {
    return (1.0 - abs(point.yx)) * mix(vec2(1), vec2(-1), lessThan(point, vec2(0)));
}

vec2 octahedron_from(vec3 direction) {
    direction /= dot(abs(direction), vec3(1));
    return direction.z < 0.0 ? fold_octahedron(direction.xy) : direction.xy;
}

vec3 direction_from_octahedron(vec2 point) {
    float z = 1.0 - abs(point.x) - abs(point.y);
    return normalize(vec3(z < 0.0 ? fold_octahedron(point) : point, z));
}

/* As format/mesh_layout.h describes. */
uint pack_direction(vec3 direction) {
    return packSnorm2x16(octahedron_from(direction));
}

vec3 unpack_direction(uint bits) {
    return direction_from_octahedron(unpackSnorm2x16(bits));
}

/* The PCG permutation, as in Jarzynski and Olano, "Hash Functions for GPU Rendering". */
uint hash(uint value) {
    uint state = value * 747796405u + 2891336453u;
    uint word = ((state >> ((state >> 28) + 4u)) ^ state) * 277803737u;
    return (word >> 22) ^ word;
}

float unit_from_bits(uint bits) {
    return float(bits >> 8) / 16777216.0;
}

#endif
