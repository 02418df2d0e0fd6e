#version 460
/* The curl of the flow at each cell, and its length. */
#include "gpu/dispatch.glsl"

#include "render/fluid/fluid.glsl"

uniform curl_block {
    brume_float_buffer velocities;
    brume_vec4_output curls;
};

float component_in(int axis, ivec3 cell) {
    cell = clamp(cell, ivec3(0), fluid.counts - 1);
    return 0.5 * (velocities.at[face_index(axis, cell)] +
                  velocities.at[face_index(axis, cell + unit_along(axis))]);
}

float slope(int component, int axis, ivec3 cell) {
    return 0.5 * (component_in(component, cell + unit_along(axis)) -
                  component_in(component, cell - unit_along(axis)));
}

void main() {
    if (thread_index() >= count_of(fluid.counts))
        return;
    ivec3 cell = cell_of(fluid.counts, thread_index());
    vec3 curl = vec3(slope(2, 1, cell) - slope(1, 2, cell), slope(0, 2, cell) - slope(2, 0, cell),
                     slope(1, 0, cell) - slope(0, 1, cell));
    curls.at[thread_index()] = vec4(curl, length(curl));
}
