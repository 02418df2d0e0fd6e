/* The blocks of the image of unpacked values. */
#include "render/volume/bricks.glsl"

uniform unpacking_block {
    brume_unpacking_buffer jobs;
    brume_uint_output
        filled_cells; /* for each layer of a block, a bit for each cell that is not 0 */
    uint job_count;
};

uniform writeonly image3D new_values;

const uint BLOCK_CELLS = 4u; /* along a side */

uvec3 block_counts_of(brume_unpacking job) {
    return (job.cell_counts + BLOCK_CELLS - 1u) / BLOCK_CELLS;
}

/* False past the end of the work. */
bool find_block(uint index, out brume_unpacking job, out uvec3 first_cell) {
    uint low = 0u, high = job_count;
    while (high - low > 1u) {
        uint middle = (low + high) / 2u;
        if (jobs.at[middle].first_block <= index)
            low = middle;
        else
            high = middle;
    }
    job = jobs.at[low];
    uvec3 counts = block_counts_of(job);
    uint own = index - job.first_block, row = own / counts.x;
    first_cell = BLOCK_CELLS * uvec3(own % counts.x, row % counts.y, row / counts.y);
    return first_cell.z < job.cell_counts.z;
}

/* Of a texel in its cell, or a cell in its block. */
uvec3 place_in_cube(uint index) {
    return uvec3(index) >> uvec3(0, 2, 4) & 3u;
}

uvec3 own_voxel(uvec3 cell) {
    return CELL_VOXELS * cell + place_in_cube(gl_LocalInvocationIndex);
}

void store_value(brume_unpacking job, uvec3 cell, float value) {
    imageStore(new_values, ivec3(own_voxel(cell) + uvec3(0, 0, job.first_layer)), vec4(value));
}
