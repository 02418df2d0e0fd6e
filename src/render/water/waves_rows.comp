#version 460
/* Brings a row of modes to their moment, and transforms it along the tile's first axis. */
#define GROUP_SIZE 128
#include "gpu/dispatch.glsl"

#include "render/water/fft.glsl"

uniform rows_block {
    brume_wave_mode_buffer modes;
    signals_output rows;
    uint job_count;
};

/* The height, with its rate or its compression; the water's shift; and the slope. */
mat3x2 term_of(brume_wave_job job, uint row, uint column) {
    const uint count = uint(BRUME_WAVE_MODES * BRUME_WAVE_MODES);
    uint index = row * uint(BRUME_WAVE_MODES) + column;
    brume_wave_mode mode = modes.at[job.cascade * count + index];
    vec2 opposite = modes.at[job.cascade * count + count - 1u - index].amplitude_m;
    mat2 turn = turn_by(-PI * float(int(mode.turns * job.clock)) / 2147483648.0);
    vec2 forwards = 0.5 * turn * mode.amplitude_m, backwards = vec2(0.5, -0.5) * (turn * opposite);

    vec2 wave_vector =
        (vec2(column, row) - float(BRUME_WAVE_CYCLES)) * (2.0 * PI / settings.sizes_m[job.cascade]);
    float per_m = max(length(wave_vector), 1e-12);
    vec2 height = forwards + backwards, slope = times(vec2(-wave_vector.y, wave_vector.x)) * height;
    vec2 second = job.tick == BRUME_NONE ? sqrt(9.81 * per_m) * (forwards - backwards)
                                         : times(vec2(0, per_m)) * height;
    return mat3x2(height + second, slope / per_m, slope);
}

void main() {
    uint job = group_index() / uint(BRUME_WAVE_MODES), row = group_index() % uint(BRUME_WAVE_MODES);
    if (job >= job_count)
        return;
    uint thread = gl_LocalInvocationIndex;
    transform_line(thread < uint(BRUME_WAVE_MODES) ? term_of(jobs.at[job], row, thread)
                                                   : mat3x2(0));
    for (uint column = thread; column < BRUME_WAVE_SIDE; column += GROUP_SIZE)
        rows.at[index_in_rows(job, row, column)] = line[column];
}
