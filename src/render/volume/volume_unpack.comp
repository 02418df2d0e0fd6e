#version 460
/* Samples the bricks at each texel of a cell, and notes whether any has something. */
#include "gpu/dispatch.glsl"

#include "render/volume/unpacking.glsl"
#include "render/volume/volumes.glsl"

shared bool is_filled;

void main() {
    brume_unpacking job;
    uvec3 cell;
    if (!find_cell(job, cell))
        return;
    if (gl_LocalInvocationIndex == 0u)
        is_filled = false;
    barrier();
    /* Rounding must not put a sample on a face outside its grid. */
    vec3 point =
        clamp(vec3(own_voxel(cell)), vec3(0.01), vec3(CELL_VOXELS * (job.cell_counts - 1u)) - 0.01);
    vec3 position = transform_point(job.relative_from_voxel, point);
    float value = 0.0, clear_run;
    for (int i = 0; i < 2 && (i == 0 || job.weights.y > 0.0); i++)
        value +=
            job.weights[i] * value_in_bricks(job.sources[i], position, vec3(1), 0.5, clear_run);
    if (subgroupAny(value > 0.0) && subgroupElect())
        is_filled = true;
    barrier();
    if (is_filled)
        store_value(job, own_voxel(cell), min(value, 65504.0));
    if (gl_LocalInvocationIndex == 0u)
        filled_cells.at[group_index()] = uint(is_filled);
}
