#version 460
/* A group draws one batch of pieces over one tile, each thread keeping the nearest fragments of a
 * row of four pixels. */
#include "gpu/dispatch.glsl"

#include "render/visibility/fragment.glsl"
#include "render/visibility/pieces.glsl"

uniform tiles_block {
    brume_uvec4_buffer batches;
    brume_uint_buffer bins;
    brume_raster_piece_buffer pieces;
};

const int ROW_PIXELS = 4;

shared tile_piece batch_pieces[BRUME_BATCH_SIZE];

/* 0 for a pixel that it does not cover. */
uint64_t fragment_at(tile_piece piece, ivec2 place) {
    return covers(piece, place) ? pack_fragment(nearness_at(piece, place), piece.name) : 0ul;
}

void main() {
    if (group_index() >= queue_length(BRUME_QUEUE_BATCHES))
        return;
    uvec4 batch = batches.at[group_index()];
    uint lane = gl_LocalInvocationIndex;
    brume_raster_piece own = pieces.at[bins.at[batch.z + min(lane, batch.w - 1u)]];
    uint view = own.view & ~BRUME_TRIANGLE_HAS_HOLES;
    ivec2 first_pixel = ivec2(batch.xy * BRUME_TILE_SIDE - views.at[view].corner_px);
    if (lane < batch.w)
        batch_pieces[lane] = place_in_tile(own, first_pixel);
    barrier();

    const uint rows_across = BRUME_TILE_SIDE / ROW_PIXELS;
    ivec2 place = ivec2(lane % rows_across * ROW_PIXELS, lane / rows_across);
    u64vec4 nearest = u64vec4(0);
    for (uint i = 0u; i < batch.w; i++) {
        tile_piece piece = batch_pieces[i];
        u64vec4 row;
        [[unroll]] for (int x = 0; x < ROW_PIXELS; x++) row[x] =
            fragment_at(piece, place + ivec2(x, 0));
        if (WITH(HOLES) && piece.has_holes != 0u) [[dont_unroll]]
            for (int x = 0; x < ROW_PIXELS; x++)
                if (row[x] > nearest[x] &&
                    !is_solid_at(piece.name, view, first_pixel + place + ivec2(x, 0)))
                    row[x] = 0ul;
        nearest = max(nearest, row);
    }
    [[unroll]] for (int x = 0; x < ROW_PIXELS; x++) {
        uvec2 pixel = uvec2(first_pixel + place + ivec2(x, 0));
        if (nearest[x] != 0ul && all(lessThan(pixel, views.at[view].size_px)))
            write_fragment(index_in_target(pixel + views.at[view].corner_px), nearest[x]);
    }
}
