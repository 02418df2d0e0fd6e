#version 460
/* A thread tests one tile of a block against the block's piece, and takes a place in its bin. */
#define GROUP_SIZE 256
#include "gpu/dispatch.glsl"

#include "render/visibility/edges.glsl"

uniform bin_block {
    brume_raster_piece_buffer pieces;
    brume_uvec2_buffer blocks;
    brume_uvec4_output binned; /* the piece, the tile, and its place in that tile's bin */
    brume_uvec2_output tiles;  /* the start and the length of each bin */
};

shared uint kept_count, first_index;

/* False if this thread's tile is not covered. */
bool find_tile(out uint piece, out uint tile_index) {
    const uint block_threads = BRUME_BLOCK_TILES * BRUME_BLOCK_TILES;
    if (thread_index() / block_threads >= queue_length(BRUME_QUEUE_BLOCKS))
        return false;
    uvec2 block = blocks.at[thread_index() / block_threads];
    uvec2 tile = uvec2(block.y & 0xffffu, block.y >> 16) +
                 uvec2(thread_index(), thread_index() / BRUME_BLOCK_TILES) % BRUME_BLOCK_TILES;
    piece = block.x;
    ivec3 x = pieces.at[piece].x_subpixels, y = pieces.at[piece].y_subpixels;
    uint view = pieces.at[piece].view & ~BRUME_TRIANGLE_HAS_HOLES;
    ivec4 bounds = pixel_bounds(x, y, views.at[view].size_px);
    ivec2 first = max(ivec2(tile * BRUME_TILE_SIDE), bounds.xy);
    ivec2 extent = min(ivec2((tile + 1u) * BRUME_TILE_SIDE) - 1, bounds.zw) - first;
    if (min(extent.x, extent.y) < 0)
        return false;
    tile += views.at[view].corner_px / BRUME_TILE_SIDE;
    tile_index = tile.y * target_size_tiles().x + tile.x;
    triangle_edges edges = edges_from(x, y, first);
    return is_covered(edges.start + max(edges.per_x, 0) * extent.x +
                      max(edges.per_y, 0) * extent.y);
}

/* The queue's one counter is the bottleneck, so a large group adds to it once. */
void main() {
    if (gl_LocalInvocationIndex == 0u)
        kept_count = 0u;
    barrier();
    uint piece, tile_index;
    bool is_kept = find_tile(piece, tile_index);
    uint place = is_kept ? atomicAdd(kept_count, 1u) : 0u;
    barrier();
    if (gl_LocalInvocationIndex == 0u && kept_count > 0u)
        first_index = reserve_alone(BRUME_QUEUE_BINNED, kept_count);
    barrier();
    if (is_kept && first_index + place < queue_capacity(BRUME_QUEUE_BINNED))
        binned.at[first_index + place] =
            uvec4(piece, tile_index, atomicAdd(tiles.at[tile_index].y, 1u), 0);
}
