#version 460
/* Carries matter along the flow by MacCormack's method, as Selle and others (2008) made it stable:
 * a step forward, and then half the error that a step back from there reveals. */
#define GROUP_SIZE 256
#include "gpu/dispatch.glsl"

#include "render/fluid/fluid.glsl"
#include "render/fluid/totals.glsl"

uniform carry_block {
    brume_float_buffer velocities;
    brume_vec4_buffer matter, forward;
    brume_vec4_output carried;
    brume_total_output smoke_totals;
};

/* Gives the smoke that should be left of the cell's, and the smoke that it has now. */
vec2 carry(uint index) {
    ivec3 cell = cell_of(fluid.counts, index);
    if (is_wall(cell)) {
        carried.at[index] = vec4(0);
        return vec2(matter.at[index].x, 0);
    }
    vec4 flow = flow_in(velocities, cell);
    vec3 source = vec3(cell) + 0.5, target = source;
    bool is_free = move_freely(source, -flow.xyz);
    matter_sample found = sample_matter(matter, source);
    vec3 value = found.mean * (1.0 - share_outside(source));
    if (VARIANT == BRUME_CARRY_FORWARD) {
        carried.at[index] = vec4(value, 1);
        return vec2(0);
    }
    vec3 own = matter.at[index].xyz;
    is_free = move_freely(target, flow.xyz) && is_free;
    if (is_free && share_outside(source) + share_outside(target) == 0.0)
        value = min(max(value + 0.5 * (own - sample_matter(forward, target).mean), found.least),
                    found.greatest);
    carried.at[index] = vec4(value, 1);
    return vec2(own.x * (1.0 + flow.w) * (1.0 - share_outside(target)), value.x);
}

void main() {
    vec2 smoke = thread_index() < count_of(fluid.counts) ? carry(thread_index()) : vec2(0);
    if (VARIANT == BRUME_CARRY_CORRECT)
        add_to_totals(smoke_totals, vec4(smoke, 0, 0), 1048576.0);
}
