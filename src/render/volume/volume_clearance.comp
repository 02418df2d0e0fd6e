#version 460
/* An empty cell gets minus the voxels for which all is empty along every axis, so that one read of
 * the image also says how far a ray may skip. A cell beside a filled one stays 0, which keeps the
 * filter from mixing the two signs. */
#include "gpu/dispatch.glsl"

#include "render/volume/unpacking.glsl"

const int REACH_CELLS = 3, SIDE = int(BLOCK_CELLS) + 2 * REACH_CELLS;

/* The block and its surroundings: a bit for each cell of a row along x, from the block before. */
shared uint rows[SIDE * SIDE];
shared int gaps_cells[GROUP_SIZE];

uint load_row(brume_unpacking job, ivec3 first_cell) {
    uvec3 counts = block_counts_of(job);
    uvec2 within = uvec2(first_cell.yz) % BLOCK_CELLS;
    uint bits = 0u;
    [[unroll]] for (int i = 0; i < 3; i++) {
        uvec3 block = uvec3((first_cell >> 2) + ivec3(i - 1, 0, 0));
        if (all(lessThan(block, counts)))
            bits |= (filled_cells.at[BLOCK_CELLS * (job.first_block + index_in(counts, block)) +
                                     within.y] >>
                         4u * within.x &
                     15u)
                    << 4 * i;
    }
    return bits;
}

/* To the nearest filled cell, along the axis on which that is farthest. */
int find_gap_cells(ivec3 place) {
    uvec4 within = uvec4(0); /* the rows that lie within 0 to 3 cells, joined */
    [[unroll]] for (int i = 0; i < 49; i++) {
        ivec2 offset = ivec2(i % 7, i / 7) - REACH_CELLS, at = place.yz + offset + REACH_CELLS;
        within[max(abs(offset.x), abs(offset.y))] |= rows[at.y * SIDE + at.x];
    }
    uint joined = 0u;
    [[unroll]] for (int gap = 0; gap <= REACH_CELLS; gap++) {
        joined |= within[gap];
        if (bitfieldExtract(joined, place.x + int(BLOCK_CELLS) - gap, 2 * gap + 1) != 0u)
            return gap;
    }
    return REACH_CELLS + 1;
}

void main() {
    brume_unpacking job;
    uvec3 first_cell;
    if (!find_block(group_index(), job, first_cell))
        return;
    for (int row = int(gl_LocalInvocationIndex); row < SIDE * SIDE; row += GROUP_SIZE)
        rows[row] = load_row(job, ivec3(first_cell) +
                                      ivec3(0, ivec2(row % SIDE, row / SIDE) - REACH_CELLS));
    barrier();
    gaps_cells[gl_LocalInvocationIndex] =
        find_gap_cells(ivec3(place_in_cube(gl_LocalInvocationIndex)));
    barrier();
    for (uint index = 0u; index < GROUP_SIZE; index++) {
        uvec3 cell = first_cell + place_in_cube(index);
        /* The filter reaches a voxel beyond this texel, and as far beyond the filled one. */
        int clear_voxels = int(CELL_VOXELS) * (gaps_cells[index] - 1) - 1;
        if (clear_voxels > 0 && all(lessThan(cell, job.cell_counts)))
            store_value(job, cell, float(-clear_voxels));
    }
}
