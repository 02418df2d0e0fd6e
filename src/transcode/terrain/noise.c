#include "transcode/terrain/noise.h"

static const uint32_t LONGEST_PERIOD = 1U << 31;

static float corner_ramp(uint32_t column, uint32_t row, uint32_t seed, float x, float y) {
    uint32_t bits = column * 0x8da6b343U ^ row * 0xd8163841U ^ seed * 0xcb1ab31fU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 13) * 0x297a2d39U;
    return ((float)(bits >> 22) - 511.5F) * x + ((float)(bits >> 12 & 1023) - 511.5F) * y;
}

static float ease(float share) {
    return share * share * share * (share * (6 * share - 15) + 10);
}

static int64_t round_down(float value) {
    const int64_t whole = (int64_t)value;
    return whole - (value < (float)whole);
}

float brume_tiling_noise(brume_vec2 point, uint32_t period, uint32_t seed) {
    const int64_t column = round_down(point.x), row = round_down(point.y);
    const float x = point.x - (float)column, y = point.y - (float)row;
    const uint32_t left = column & (period - 1), right = (column + 1) & (period - 1);
    const uint32_t top = row & (period - 1), bottom = (row + 1) & (period - 1);
    const float above = glm_lerp(corner_ramp(left, top, seed, x, y),
                                 corner_ramp(right, top, seed, x - 1, y), ease(x));
    const float below = glm_lerp(corner_ramp(left, bottom, seed, x, y - 1),
                                 corner_ramp(right, bottom, seed, x - 1, y - 1), ease(x));
    return glm_lerp(above, below, ease(y)) / 320;
}

float brume_fractal_noise(brume_vec2 point_m, brume_noise_band band, float spacing_m) {
    /* Each octave is turned as well as shrunk, so that no lattice lines up with another. */
    const brume_vec2 turn = {{1.92F, 1.44F}};
    const float shrinkage = glms_vec2_norm(turn);
    brume_vec2 point = glms_vec2_divs(point_m, band.longest_m * shrinkage);
    float sum = 0, strength = 1, size_m = band.longest_m;
    for (uint32_t octave = 0; size_m >= band.shortest_m && size_m > spacing_m; octave++) {
        point = (brume_vec2){
            {point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x}};
        sum += strength * glm_min(size_m / spacing_m - 1, 1) *
               brume_tiling_noise(point, LONGEST_PERIOD, band.seed << 8 | octave);
        strength *= band.gain;
        size_m /= shrinkage;
    }
    return sum;
}
