#version 460
/* At first, all the air moves with the wind. */
#include "gpu/dispatch.glsl"

#include "render/fluid/fluid.glsl"

uniform start_block {
    brume_float_output velocities;
};

void main() {
    int axis;
    ivec3 face;
    if (find_face(axis, face))
        velocities.at[thread_index()] =
            is_face_open(axis, face) ? clamp(fluid.wind[axis], -MOST_SPEED, MOST_SPEED) : 0.0;
}
