#include "cli/demo/noise.h"

static const uint32_t AXIS_PRIMES[3] = {0x8da6b343u, 0xd8163841u, 0xcb1ab31fu};

static uint32_t mix_bits(uint32_t bits) {
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du + 0x9e3779b9u;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return bits ^ bits >> 15;
}

static uint32_t scramble(int x, int y, int z) {
    return mix_bits((uint32_t)x * AXIS_PRIMES[0] ^ (uint32_t)y * AXIS_PRIMES[1] ^
                    (uint32_t)z * AXIS_PRIMES[2]);
}

float demo_hash(int x, int y, int z) {
    return (float)(scramble(x, y, z) >> 8) * 0x1p-24f;
}

float demo_random(int *state, float low, float high) {
    return glm_lerp(low, high, demo_hash(++*state, 1, 2));
}

static int wrap(int cell, int period) {
    return period ? (cell % period + period) % period : cell;
}

/* The ramp that rises through one corner of a cell, at an offset from that corner. */
static inline float ramp_at(uint32_t corner, float x, float y, float z) {
    const int bits = (int)(mix_bits(corner) & 0x3fffffff);
    return ((float)(bits & 1023) - 511.5f) * x + ((float)(bits >> 10 & 1023) - 511.5f) * y +
           ((float)(bits >> 20) - 511.5f) * z;
}

float demo_noise(vec3s point, int period) {
    uint32_t ends[3][2];
    float within[3], fade[3], rows[4];
    for (int axis = 0; axis < 3; axis++) {
        const int cell = (int)point.raw[axis] - (point.raw[axis] < 0);
        const float t = within[axis] = point.raw[axis] - (float)cell;
        const int first = axis < 2 ? wrap(cell, period) : cell;
        fade[axis] = t * t * t * (t * (6 * t - 15) + 10);
        ends[axis][0] = (uint32_t)first * AXIS_PRIMES[axis];
        ends[axis][1] = axis < 2 && first + 1 == period ? 0 : ends[axis][0] + AXIS_PRIMES[axis];
    }
    for (int row = 0; row < 4; row++) {
        const uint32_t across = ends[1][row & 1] ^ ends[2][row >> 1];
        const float y = within[1] - (float)(row & 1), z = within[2] - (float)(row >> 1);
        rows[row] = glm_lerp(ramp_at(ends[0][0] ^ across, within[0], y, z),
                             ramp_at(ends[0][1] ^ across, within[0] - 1, y, z), fade[0]);
    }
    return glm_lerp(glm_lerp(rows[0], rows[1], fade[1]), glm_lerp(rows[2], rows[3], fade[1]),
                    fade[2]) /
           320;
}

float demo_fractal(vec3s point, int octave_count, int period) {
    float sum = 0;
    for (int octave = 0; octave < octave_count; octave++) {
        const float frequency = (float)(1 << octave);
        vec3s scaled = glms_vec3_scale(point, frequency);
        scaled.z += 7.3f * (float)octave;
        sum += demo_noise(scaled, period << octave) / frequency;
    }
    return sum;
}

float demo_billows(vec3s point, int octave_count) {
    float sum = 0;
    for (int octave = 0; octave < octave_count; octave++) {
        sum += fabsf(demo_noise(point, 0)) / (float)(1 << octave);
        point = glms_vec3_adds(glms_vec3_scale(point, 2.13f), 3.7f);
    }
    return sum;
}

float demo_puffs(vec3s point, int period) {
    const int home[3] = {(int)floorf(point.x), (int)floorf(point.y), (int)floorf(point.z)};
    float nearest_squared = 1;
    for (int neighbor = 0; neighbor < 27; neighbor++) {
        const int cell[3] = {home[0] + neighbor % 3 - 1, home[1] + neighbor / 3 % 3 - 1,
                             home[2] + neighbor / 9 - 1};
        const uint32_t bits = scramble(wrap(cell[0], period), wrap(cell[1], period), cell[2]);
        float squared = 0;
        for (int axis = 0; axis < 3; axis++)
            squared += glm_pow2((float)cell[axis] + (float)(bits >> 10 * axis & 1023) / 1024 -
                                point.raw[axis]);
        nearest_squared = glm_min(nearest_squared, squared);
    }
    return 1 - nearest_squared;
}
