#version 460
/* A thread tests one tile of a block against the block's piece, and takes a place in its bin. */
#include "gpu/dispatch.glsl"

#include "render/visibility/edges.glsl"

uniform bin_block {
    brume_raster_piece_buffer pieces;
    brume_uvec2_buffer blocks;
    brume_uvec4_output binned; /* the piece, the tile, and its place in that tile's bin */
    brume_uvec2_output tiles;  /* the start and the length of each bin */
};

void main() {
    const uint block_threads = BRUME_BLOCK_TILES * BRUME_BLOCK_TILES;
    if (thread_index() / block_threads >= queue_length(BRUME_QUEUE_BLOCKS))
        return;
    uvec2 block = blocks.at[thread_index() / block_threads];
    uvec2 tile = uvec2(block.y & 0xffffu, block.y >> 16) +
                 uvec2(thread_index(), thread_index() / BRUME_BLOCK_TILES) % BRUME_BLOCK_TILES;
    ivec3 x = pieces.at[block.x].x_subpixels, y = pieces.at[block.x].y_subpixels;
    uint view = pieces.at[block.x].view & ~BRUME_TRIANGLE_HAS_HOLES;

    ivec4 bounds = pixel_bounds(x, y, views.at[view].size_px);
    ivec2 first = max(ivec2(tile * BRUME_TILE_SIDE), bounds.xy);
    ivec2 extent = min(ivec2((tile + 1u) * BRUME_TILE_SIDE) - 1, bounds.zw) - first;
    if (min(extent.x, extent.y) < 0)
        return;
    triangle_edges edges = edges_from(x, y, first);
    uint index;
    if (!is_covered(edges.start + max(edges.per_x, 0) * extent.x +
                    max(edges.per_y, 0) * extent.y) ||
        !reserve_item(BRUME_QUEUE_BINNED, index))
        return;
    tile += views.at[view].corner_px / BRUME_TILE_SIDE;
    uint tile_index = tile.y * target_size_tiles().x + tile.x;
    binned.at[index] = uvec4(block.x, tile_index, atomicAdd(tiles.at[tile_index].y, 1u), 0);
}
