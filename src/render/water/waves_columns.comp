#version 460
/* Transforms along the tile's second axis, and keeps either the waves or where they fold. */
#define GROUP_SIZE 128
#include "gpu/dispatch.glsl"

#include "render/water/fft.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer signals_buffer {
    mat3x2 at[];
};

uniform columns_block {
    signals_buffer rows;
    uint job_count;
};
uniform writeonly image2DArray new_fields, new_births;

void store(brume_wave_job job, ivec2 texel, mat3x2 signals) {
    if (job.tick != BRUME_NONE) {
        float jacobian = 1.0 - settings.folding * signals[0].y;
        imageStore(new_births, ivec3(texel, job.tick),
                   vec4(1.0 - smoothstep(0.45, 0.65, jacobian)));
        return;
    }
    /* To the second order, this is the height that moving the water by `shift_m` leaves here. */
    vec2 shift_m = settings.choppiness * signals[1];
    float rise_m = signals[0].x + settings.choppiness * settings.lifts_m[job.cascade] -
                   dot(shift_m, signals[2]);
    imageStore(new_fields, ivec3(texel, job.cascade), vec4(rise_m, signals[0].y, shift_m));
}

void main() {
    uint job = group_index() / BRUME_WAVE_SIDE, column = group_index() % BRUME_WAVE_SIDE;
    if (job >= job_count)
        return;
    uint thread = gl_LocalInvocationIndex;
    transform_line(thread < uint(BRUME_WAVE_MODES) ? rows.at[index_in_rows(job, thread, column)]
                                                   : mat3x2(0));
    for (uint row = thread; row < BRUME_WAVE_SIDE; row += GROUP_SIZE)
        store(jobs.at[job], ivec2(column, row), line[row]);
}
