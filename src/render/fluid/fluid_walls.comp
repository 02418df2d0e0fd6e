#version 460
/* A group finds how far the cells of a block of 4x4x4 are from the scene. */
#include "gpu/dispatch.glsl"

#include "render/fluid/lattice.glsl"
#include "render/occlusion/search.glsl"

uniform walls_block {
    brume_gpu_position corner;
    brume_matrix offset_from_cell; /* to the world's axes, from `corner` */
    ivec3 counts;
    brume_uint_buffer nearby;
    brume_float_output wall_distances;
};

void main() {
    if (group_index() >= count_of(counts / 4))
        return;
    ivec3 first = 4 * cell_of(counts / 4, group_index());
    ivec3 cell = first + cell_of(ivec3(4), gl_LocalInvocationIndex);
    vec3 position = transform_vector(offset_from_cell, vec3(cell) + 0.5);
    float voxel_m = 0.0;
    [[unroll]] for (int axis = 0; axis < 3; axis++) voxel_m =
        max(voxel_m, length(transform_vector(offset_from_cell, vec3(unit_along(axis)))));

    brume_region block =
        brume_region(transform_vector(offset_from_cell, vec3(first) + 2.0), vec3(3.5 * voxel_m));
    occluder_search search =
        begin_search(nearby, 0u, occluder_count + 1u, corner, block, BRUME_WALL_BAND * voxel_m);
    float nearest_m = BRUME_WALL_BAND * voxel_m;
    brume_region bounds;
    for (uint index; find_next(search, index, bounds);) {
        float gap_m = gap_between(bounds, brume_region(position, vec3(0)));
        if (gap_m > max(nearest_m, 0.0))
            continue;
        occluder found = load_occluder(index, corner);
        float distance_m = distance_to(found, position) - skin_voxels(found) * found.voxel_m;
        nearest_m = min(nearest_m, gap_m > 0.0 ? max(distance_m, gap_m) : distance_m);
    }
    wall_distances.at[index_of(counts, cell)] = max(nearest_m / voxel_m, -BRUME_WALL_BAND);
}
