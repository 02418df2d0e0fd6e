/* The state of a fluid, on a staggered grid. Lengths are in voxels, and times in steps.
 *
 * A cell's matter is its smoke, heat and fuel, and a fourth number that is 0 in walls and 1
 * elsewhere. Each component of velocity has a plane of its own, of the faces that it crosses. */
#ifndef BRUME_FLUID_GLSL
#define BRUME_FLUID_GLSL

#include "render/fluid/lattice.glsl"

uniform fluid_block {
    brume_fluid_physics fluid;
    brume_float_buffer wall_distances;
    brume_uint_buffer openings;
};

/* Half a cell's diagonal. The cells that near to any sheet leave no gap, even at their corners. */
const float WALL_REACH = 0.87;
const float MOST_SPEED = 12.0;

uint cell_index(ivec3 cell) {
    return index_of(fluid.counts, clamp(cell, ivec3(0), fluid.counts - 1));
}

bool is_wall(ivec3 cell) {
    return wall_distances.at[cell_index(cell)] < WALL_REACH;
}

/* A face has the place of the cell after it. */
uint face_index(int axis, ivec3 face) {
    return uint(axis) * count_of(fluid.counts + 1) + index_of(fluid.counts + 1, face);
}

/* For a thread to each entry of the three planes. False for those that are no face. */
bool find_face(out int axis, out ivec3 face) {
    uint plane = count_of(fluid.counts + 1);
    axis = int(thread_index() / plane);
    face = cell_of(fluid.counts + 1, thread_index() % plane);
    return axis < 3 && is_within(fluid.counts + unit_along(axis), face);
}

bool is_face_open(int axis, ivec3 face) {
    bool is_last = !is_within(fluid.counts, face);
    return opening_of(openings.at[cell_index(face)], 2 * axis + int(is_last)) != 0u;
}

/* The velocity at a cell's centre, and in w its divergence. */
vec4 flow_in(brume_float_buffer velocities, ivec3 cell) {
    vec4 flow = vec4(0);
    [[unroll]] for (int axis = 0; axis < 3; axis++) {
        float before = velocities.at[face_index(axis, cell)];
        float after = velocities.at[face_index(axis, cell + unit_along(axis))];
        flow[axis] = 0.5 * (before + after);
        flow.w += after - before;
    }
    return flow;
}

/* The share of a cell around that point that lies beyond the open sides. */
float share_outside(vec3 point) {
    vec3 low = vec3((uvec3(~fluid.closed_sides) >> uvec3(0, 2, 4)) & 1u);
    vec3 high = vec3((uvec3(~fluid.closed_sides) >> uvec3(1, 3, 5)) & 1u);
    vec3 inside = 1.0 - low * clamp(0.5 - point, 0.0, 1.0) -
                  high * clamp(point + 0.5 - vec3(fluid.counts), 0.0, 1.0);
    return 1.0 - inside.x * inside.y * inside.z;
}

/* Moves a point, but stops before a wall, and then gives false. */
bool move_freely(inout vec3 point, vec3 way) {
    float slack = wall_distances.at[cell_index(ivec3(floor(point)))] - length(way);
    int stride_count = slack > 3.0 * WALL_REACH ? 0 : int(ceil(1.5 * largest(abs(way))));
    for (int stride = 1; stride <= stride_count; stride++)
        if (is_wall(ivec3(floor(point + way * (float(stride) / float(stride_count)))))) {
            point += way * (float(stride - 1) / float(stride_count));
            return false;
        }
    point += way;
    return true;
}

struct matter_sample {
    vec3 mean, least, greatest;
};

/* Walls are left out, or they would soak up the smoke beside them. */
matter_sample sample_matter(brume_vec4_buffer matter, vec3 point) {
    vec3 first = floor(point - 0.5), blend = point - 0.5 - first;
    matter_sample found = matter_sample(vec3(0), vec3(FAR_AWAY), vec3(0));
    float total = 1e-20;
    [[unroll]] for (int corner = 0; corner < 8; corner++) {
        vec4 cell = matter.at[cell_index(ivec3(first) + corner_of(corner))];
        float weight = corner_weight(corner, blend) * cell.w;
        found.mean += weight * cell.xyz;
        found.least = min(found.least, cell.xyz + (1.0 - cell.w) * FAR_AWAY);
        found.greatest = max(found.greatest, cell.xyz);
        total += weight;
    }
    found.mean /= total;
    return found;
}

/* The share of a cell's fuel that is hot enough to burn. */
float lit_share(float heat) {
    return smoothstep(0.5 * fluid.ignition_heat - 2e-6, fluid.ignition_heat - 1e-6, heat);
}

#endif
