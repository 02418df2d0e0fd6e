#version 460
/* Turns the cells into an exposure. Every step is a ratio, so brighter lights change nothing but
 * the scale. */
#define GROUP_SIZE 128
#include "gpu/dispatch.glsl"

#include "render/post/post_layout.h"
#include "render/shared/frame.glsl"
#include "render/shared/group_sum.glsl"

uniform adapt_block {
    brume_vec2_buffer cells;
    brume_gpu_exposure_output new_exposure;
    brume_meter_settings meter;
};

/* A third of a stop over a grey card, since most things are lighter than one. */
const float MIDDLE_GREY = 0.23;
const uint CELLS_A_THREAD = BRUME_METER_COLUMNS * BRUME_METER_ROWS / GROUP_SIZE;

vec2 own_cells[CELLS_A_THREAD];

/* The log2 of the cells' mean, after clamping each to `range` stops around `center`. The mean is of
 * their square roots, which lets neither deep shadows nor a few highlights decide. */
float clamped_mean(float center, vec2 range) {
    vec2 total = vec2(0);
    [[unroll]] for (uint i = 0u; i < CELLS_A_THREAD; i++) total +=
        own_cells[i].y * vec2(exp2(0.5 * clamp(own_cells[i].x - center, range.x, range.y)), 1);
    total = group_sum(total);
    return center + 2.0 * log2(total.x / total.y);
}

void main() {
    vec2 total = vec2(0);
    [[unroll]] for (uint i = 0u; i < CELLS_A_THREAD; i++) {
        own_cells[i] = cells.at[i * GROUP_SIZE + gl_LocalInvocationIndex];
        total += own_cells[i].y * vec2(own_cells[i].x, 1);
    }
    total = group_sum(total);
    float log2_nits = clamped_mean(clamped_mean(total.x / total.y, vec2(-8, 8)), vec2(-3, 4));
    if (gl_LocalInvocationIndex != 0u)
        return;

    brume_gpu_exposure state = new_exposure.at[0];
    log2_nits = total.y > 0.0 ? clamp(log2_nits, -80.0, 80.0) : state.adapted_log2_nits;
    if (meter.is_rehearsal == 0u)
        state.picture_scale = pre_exposure();
    state.adapted_log2_nits = mix(log2_nits, state.adapted_log2_nits, meter.kept_share);
    float metered = MIDDLE_GREY * exp2(-state.adapted_log2_nits);
    state.display_per_nit =
        meter.gain * (meter.fixed_per_nit > 0.0 ? meter.fixed_per_nit : metered);
    state.next_scale = total.y > 0.0 ? MIDDLE_GREY * exp2(-log2_nits) : state.display_per_nit;
    state.sensitivity_per_nit = total.y > 0.0 ? max(state.next_scale, state.display_per_nit) : 0.0;
    new_exposure.at[0] = state;
}
