/* A path's random numbers: each pair is a Sobol sequence over the frames, shuffled and scrambled on
 * its own. After Burley, "Practical Hash-based Owen Scrambling", 2020. */
#ifndef BRUME_RANDOM_GLSL
#define BRUME_RANDOM_GLSL

#include "render/shared/math.glsl"

uint sequence_seed, sequence_place;

void begin_sequence(uint seed, uint place) {
    sequence_seed = seed;
    sequence_place = bitfieldReverse(place);
}

/* Each bit comes to depend on those below it, so the result is reversed into a fraction. */
uint scramble(uint bits, uint seed) {
    bits ^= bits * 0x3d20adeau;
    bits = (bits + seed) * (seed >> 16 | 1u);
    bits ^= bits * 0x05526c56u;
    return bitfieldReverse(bits ^ bits * 0x53a22864u);
}

/* Sobol's second dimension multiplies by Pascal's triangle, modulo 2. */
uint times_pascal(uint bits) {
    bits ^= bits >> 1 & 0x55555555u;
    bits ^= bits >> 2 & 0x33333333u;
    bits ^= bits >> 4 & 0x0f0f0f0fu;
    bits ^= bits >> 8 & 0x00ff00ffu;
    return bits ^ bits >> 16;
}

vec2 next_pair() {
    sequence_seed = hash(sequence_seed);
    uint place = scramble(sequence_place, sequence_seed);
    return vec2(unit_from_bits(scramble(place, sequence_seed * 0x9e3779b9u)),
                unit_from_bits(scramble(times_pascal(place), sequence_seed * 0x85ebca6bu)));
}

/* Takes a choice of that chance, and leaves `random` uniform for the next. */
bool choose(float chance, inout float random) {
    bool is_taken = random < chance;
    random = min(is_taken ? random / chance : (random - chance) / (1.0 - chance), 0.9999999);
    return is_taken;
}

/* One step of picking from a stream by weight. True if the new item replaces the pick. */
bool prefer(float weight, inout float total, inout float random) {
    if (!(weight > 0.0))
        return false;
    total += weight;
    return choose(weight / total, random);
}

#endif
