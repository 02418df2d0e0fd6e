#version 460
/* Applies the pressure, which leaves the flow free of divergence. */
#include "gpu/dispatch.glsl"

#include "render/fluid/fluid.glsl"

uniform project_block {
    brume_float_buffer pressures;
    brume_float_output velocities;
};

/* Beyond an open side it is mirrored, so that it is 0 at the side. */
float pressure_in(ivec3 cell) {
    return (is_within(fluid.counts, cell) ? 1.0 : -1.0) * pressures.at[cell_index(cell)];
}

void main() {
    int axis;
    ivec3 face;
    if (!find_face(axis, face) || !is_face_open(axis, face))
        return;
    float fall = pressure_in(face - unit_along(axis)) - pressure_in(face);
    velocities.at[thread_index()] =
        clamp(velocities.at[thread_index()] + fall, -2.0 * MOST_SPEED, 2.0 * MOST_SPEED);
}
