/* The inverse Fourier transform of one line of a cascade, by one group. It carries three complex
 * signals, each of which stands for two real ones. */
#include "render/shared/math.glsl"
#include "render/water/water_layout.h"

uniform fft_block {
    brume_wave_job_buffer jobs;
    brume_wave_settings settings;
};

layout(buffer_reference, scalar, buffer_reference_align = 8) buffer signals_output {
    mat3x2 at[];
};

shared mat3x2 line[BRUME_WAVE_SIDE];

/* Multiplying by it multiplies by that complex number. */
mat2 times(vec2 number) {
    return mat2(number.x, number.y, -number.y, number.x);
}

mat2 turn_by(float radians) {
    return times(vec2(cos(radians), sin(radians)));
}

/* Each thread gives the term of its own index, counted from the most negative number of cycles. */
void transform_line(mat3x2 term) {
    uint thread = gl_LocalInvocationIndex, cycles = thread - uint(BRUME_WAVE_CYCLES);
    line[bitfieldReverse(cycles << 32 - BRUME_WAVE_SIDE_BITS)] = term;
    line[bitfieldReverse(cycles + GROUP_SIZE << 32 - BRUME_WAVE_SIDE_BITS)] = mat3x2(0);
    barrier();
    [[unroll]] for (uint span = 1u; span < BRUME_WAVE_SIDE; span *= 2u) {
        uint place = thread & (span - 1u), first = 2u * thread - place;
        mat3x2 even = line[first];
        mat3x2 odd = turn_by(PI * float(place) / float(span)) * line[first + span];
        line[first] = even + odd;
        line[first + span] = even - odd;
        barrier();
    }
}

uint index_in_rows(uint job, uint row, uint column) {
    return (job * BRUME_WAVE_SIDE + column) * uint(BRUME_WAVE_MODES) + row;
}
