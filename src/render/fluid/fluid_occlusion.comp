#version 460
/* A group finds one node of the occlusion grid, by a ray from each thread through the bricks'
 * means.
 */
#include "gpu/dispatch.glsl"

#include "render/fluid/lattice.glsl"
#include "render/shared/group_sum.glsl"

uniform occlusion_block {
    ivec3 counts;
    float voxel_length;
    brume_brick_summary_buffer summaries;
    brume_vec2_output optical_depths;
};

/* A spherical Fibonacci set. */
vec3 own_direction() {
    float lane = float(gl_LocalInvocationIndex), height = 1.0 - (2.0 * lane + 1.0) / GROUP_SIZE;
    vec2 around = sqrt(1.0 - height * height) * vec2(cos(2.39996 * lane), sin(2.39996 * lane));
    return vec3(around.x, height, around.y);
}

void main() {
    const ivec3 node_counts = ivec3(BRUME_FLUID_NODES);
    ivec3 brick_counts = counts / 4 + 1;
    vec3 share = vec3(cell_of(node_counts, group_index())) / vec3(node_counts - 1);
    vec3 direction = own_direction(), point = (share * vec3(counts) + 1.0) / 4.0 + 0.5 * direction;
    float sum = 0.0;
    for (; is_within(brick_counts, ivec3(floor(point))); point += direction)
        sum += summaries.at[index_of(brick_counts, ivec3(point))].sum;
    float depth = sum / 64.0 * 4.0 * voxel_length;
    vec2 means = group_sum(vec2(depth, depth * depth)) / GROUP_SIZE;
    if (gl_LocalInvocationIndex == 0u)
        optical_depths.at[group_index()] =
            vec2(means.x, sqrt(max(means.y - means.x * means.x, 0.0)));
}
