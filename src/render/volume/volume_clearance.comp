#version 460
/* An empty cell gets minus the voxels for which all is empty along every axis, so that one read of
 * the image also says how far a ray may skip. A cell beside a filled one gets 0, which keeps the
 * filter from mixing the two signs. */
#include "gpu/dispatch.glsl"

#include "render/volume/unpacking.glsl"

const int REACH_CELLS = 3, SIDE = 2 * REACH_CELLS + 1;

shared int nearest_cells;

/* To the nearest filled cell of one of the rows around. */
int search_row(brume_unpacking job, uvec3 cell, int row) {
    int nearest = REACH_CELLS + 1;
    [[unroll]] for (int x = -REACH_CELLS; x <= REACH_CELLS; x++) {
        ivec3 offset = ivec3(x, row % SIDE - REACH_CELLS, row / SIDE - REACH_CELLS);
        uvec3 other = uvec3(clamp(ivec3(cell) + offset, ivec3(0), ivec3(job.cell_counts) - 1));
        if (filled_cells.at[job.first_cell + index_in(job.cell_counts, other)] != 0u)
            nearest = min(nearest, max(abs(x), max(abs(offset.y), abs(offset.z))));
    }
    return nearest;
}

void main() {
    brume_unpacking job;
    uvec3 cell;
    if (!find_cell(job, cell) || filled_cells.at[group_index()] != 0u)
        return;
    if (gl_LocalInvocationIndex == 0u)
        nearest_cells = REACH_CELLS + 1;
    barrier();
    int nearest =
        subgroupMin(search_row(job, cell, min(int(gl_LocalInvocationIndex), SIDE * SIDE - 1)));
    if (subgroupElect())
        atomicMin(nearest_cells, nearest);
    barrier();
    /* The filter reaches a voxel beyond this texel, and as far beyond the filled one. */
    int gap_voxels = int(CELL_VOXELS) * (nearest_cells - 1) + 1;
    store_value(job, own_voxel(cell), float(min(2 - gap_voxels, 0)));
}
