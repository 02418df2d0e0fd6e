#include "cli/demo/noise.h"

static uint32_t scramble(int x, int y, int z) {
    uint32_t bits =
        (uint32_t)x * 0x8da6b343u ^ (uint32_t)y * 0xd8163841u ^ (uint32_t)z * 0xcb1ab31fu;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du + 0x9e3779b9u;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return bits ^ bits >> 15;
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

float demo_noise(vec3s point, int period) {
    int cell[3];
    float within[3], fade[3], sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = (int)floorf(point.raw[axis]);
        const float t = within[axis] = point.raw[axis] - (float)cell[axis];
        fade[axis] = t * t * t * (t * (6 * t - 15) + 10);
    }
    for (int corner = 0; corner < 8; corner++) {
        const int step[3] = {corner & 1, corner >> 1 & 1, corner >> 2};
        const uint32_t bits = scramble(wrap(cell[0] + step[0], period),
                                       wrap(cell[1] + step[1], period), cell[2] + step[2]);
        float slope = 0, weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            slope += ((float)(bits >> 10 * axis & 1023) - 511.5f) * (within[axis] - step[axis]);
            weight *= step[axis] ? fade[axis] : 1 - fade[axis];
        }
        sum += weight * slope;
    }
    return sum / 320;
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
