/* Which cell of the image of unpacked values is this group's. */
#include "render/volume/bricks.glsl"

uniform unpacking_block {
    brume_unpacking_buffer jobs;
    brume_uint_output filled_cells; /* 0 for one whose texels are all 0 */
    uint job_count;
};

uniform writeonly image3D new_values;

/* False past the end of the work. */
bool find_cell(out brume_unpacking job, out uvec3 cell) {
    uint low = 0u, high = job_count;
    while (high - low > 1u) {
        uint middle = (low + high) / 2u;
        if (jobs.at[middle].first_cell <= group_index())
            low = middle;
        else
            high = middle;
    }
    job = jobs.at[low];
    uint index = group_index() - job.first_cell, row = index / job.cell_counts.x;
    cell = uvec3(index % job.cell_counts.x, row % job.cell_counts.y, row / job.cell_counts.y);
    return cell.z < job.cell_counts.z;
}

uvec3 own_voxel(uvec3 cell) {
    return CELL_VOXELS * cell + (uvec3(gl_LocalInvocationIndex) >> uvec3(0, 2, 4) & 3u);
}

void store_value(brume_unpacking job, uvec3 voxel, float value) {
    imageStore(new_values, ivec3(voxel.xy, voxel.z + job.first_layer), vec4(value));
}
