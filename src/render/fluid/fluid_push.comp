#version 460
/* Accelerates the open faces, and gives the closed ones the speed of their walls. */
#include "gpu/dispatch.glsl"

#include "render/fluid/fluid.glsl"

uniform push_block {
    brume_float_buffer carried;
    brume_vec4_buffer pushes;
    brume_float_buffer earlier_distances;
    float per_elapsed_step; /* since those; 0 if the walls have not moved */
    brume_float_output velocities;
};

/* A wall moves along its normal as fast as the distance to it falls. So anything that has a field
 * pushes the gas, however it is animated. */
float wall_speed(uint before, uint after) {
    if (per_elapsed_step == 0.0)
        return 0.0;
    vec2 now = vec2(wall_distances.at[before], wall_distances.at[after]);
    vec2 then = vec2(earlier_distances.at[before], earlier_distances.at[after]);
    bool has_appeared = max(then.x, then.y) > 0.99 * BRUME_WALL_BAND;
    return has_appeared ? 0.0 : dot(then - now, vec2(0.5)) * per_elapsed_step * (now.y - now.x);
}

void main() {
    int axis;
    ivec3 face;
    if (!find_face(axis, face))
        return;
    uint before = cell_index(face - unit_along(axis)), after = cell_index(face);
    float speed =
        is_face_open(axis, face)
            ? carried.at[thread_index()] +
                  0.5 * dot(pushes.at[before].xyz + pushes.at[after].xyz, vec3(unit_along(axis)))
            : wall_speed(before, after);
    velocities.at[thread_index()] = clamp(speed, -MOST_SPEED, MOST_SPEED);
}
