#version 460
/* A group samples the bricks for one layer of a block, and notes which cells have something. */
#include "gpu/dispatch.glsl"

#include "render/volume/unpacking.glsl"
#include "render/volume/volumes.glsl"

shared uint filled_bits;

float sample_sources(brume_unpacking job, uvec3 voxel) {
    /* Rounding must not put a sample on a face outside its grid. */
    vec3 point = clamp(vec3(voxel), vec3(0.01), vec3(CELL_VOXELS * (job.cell_counts - 1u)) - 0.01);
    vec3 position = transform_point(job.relative_from_voxel, point);
    float value = 0.0, clear_run;
    for (int i = 0; i < 2 && (i == 0 || job.weights.y > 0.0); i++)
        value += (i == 0 ? job.weights.x : job.weights.y) *
                 value_in_bricks(i == 0 ? job.sources.x : job.sources.y, position, vec3(1), 0.5,
                                 clear_run);
    return min(value, 65504.0);
}

void main() {
    brume_unpacking job;
    uvec3 first_cell;
    if (!find_block(group_index() / BLOCK_CELLS, job, first_cell))
        return;
    first_cell.z += group_index() % BLOCK_CELLS;
    if (gl_LocalInvocationIndex == 0u)
        filled_bits = 0u;
    barrier();
    uint own_bits = 0u;
    for (uint index = 0u; index < BLOCK_CELLS * BLOCK_CELLS; index++) {
        uvec3 cell = first_cell + place_in_cube(index);
        if (any(greaterThanEqual(cell, job.cell_counts)))
            continue;
        float value = sample_sources(job, own_voxel(cell));
        store_value(job, cell, value);
        own_bits |= uint(value > 0.0) << index;
    }
    own_bits = subgroupOr(own_bits);
    if (subgroupElect())
        atomicOr(filled_bits, own_bits);
    barrier();
    if (gl_LocalInvocationIndex == 0u)
        filled_cells.at[group_index()] = filled_bits;
}
