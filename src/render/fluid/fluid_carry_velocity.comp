#version 460
/* Carries velocity along itself, in the same way as matter. */
#include "gpu/dispatch.glsl"

#include "render/fluid/fluid.glsl"

uniform carry_block {
    brume_float_buffer velocities, forward;
    brume_float_output carried;
};

/* The mean, the least and the greatest of the eight faces around a point. */
vec3 sample_component(brume_float_buffer field, int axis, vec3 point) {
    ivec3 last = fluid.counts - 1 + unit_along(axis);
    vec3 place = clamp(point - 0.5 * vec3(1 - unit_along(axis)), vec3(0), vec3(last));
    ivec3 first = min(ivec3(place), last - 1);
    vec3 found = vec3(0, FAR_AWAY, -FAR_AWAY);
    [[unroll]] for (int corner = 0; corner < 8; corner++) {
        float value = field.at[face_index(axis, first + corner_of(corner))];
        found = vec3(found.x + corner_weight(corner, place - vec3(first)) * value,
                     min(found.y, value), max(found.z, value));
    }
    return found;
}

/* Each component but its own is the mean of that in the cells on both sides. */
vec3 velocity_at_face(int axis, ivec3 face) {
    ivec3 before = max(face - unit_along(axis), 0), after = min(face, fluid.counts - 1);
    vec3 mean = 0.5 * (flow_in(velocities, before).xyz + flow_in(velocities, after).xyz);
    return mix(mean, vec3(velocities.at[thread_index()]), bvec3(unit_along(axis)));
}

void main() {
    int axis;
    ivec3 face;
    if (!find_face(axis, face))
        return;
    float own = velocities.at[thread_index()];
    if (!is_face_open(axis, face)) {
        carried.at[thread_index()] = own;
        return;
    }
    vec3 velocity = velocity_at_face(axis, face);
    vec3 source = vec3(face) + 0.5 * vec3(1 - unit_along(axis)), target = source;
    bool is_free = move_freely(source, -velocity);
    vec3 found = sample_component(velocities, axis, source);
    float outside = saturate(share_outside(source) - share_outside(target));
    if (VARIANT == BRUME_CARRY_CORRECT && move_freely(target, velocity) && is_free &&
        share_outside(source) + share_outside(target) == 0.0)
        found.x = clamp(found.x + 0.5 * (own - sample_component(forward, axis, target).x), found.y,
                        found.z);
    carried.at[thread_index()] = mix(found.x, fluid.wind[axis], outside);
}
