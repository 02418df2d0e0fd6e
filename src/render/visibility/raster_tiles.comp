#version 460
/* A group draws one batch of pieces over one tile, each thread keeping the nearest fragments of a
 * row of four pixels. */
#include "gpu/dispatch.glsl"

#include "render/visibility/edges.glsl"
#include "render/visibility/fragment.glsl"

uniform tiles_block {
    brume_uvec4_buffer batches;
    brume_uint_buffer bins;
    brume_raster_piece_buffer pieces;
};

const int ROW_PIXELS = 4;

/* With x and y counted from the tile's first pixel. */
struct tile_piece {
    triangle_edges edges;
    vec3 nearness_plane;
    vec2 nearness_range;
    uint name, has_holes;
};

shared tile_piece batch_pieces[BRUME_BATCH_SIZE];

tile_piece place_in_tile(brume_raster_piece piece, ivec2 first_pixel) {
    vec3 plane = piece.nearness_plane;
    plane.z += dot(plane.xy, vec2(first_pixel) + 0.5);
    return tile_piece(edges_from(piece.x_subpixels, piece.y_subpixels, first_pixel), plane,
                      vec2(piece.least_nearness, piece.most_nearness), piece.name,
                      piece.view & BRUME_TRIANGLE_HAS_HOLES);
}

/* 0 for a pixel that it does not cover. */
uint64_t fragment_at(tile_piece piece, ivec2 place) {
    ivec3 values = piece.edges.start + piece.edges.per_x * place.x + piece.edges.per_y * place.y;
    float nearness = clamp(dot(piece.nearness_plane, vec3(place, 1)), piece.nearness_range.x,
                           piece.nearness_range.y);
    return is_covered(values) ? pack_fragment(nearness, piece.name) : 0ul;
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
        if (VARIANT != 0u && piece.has_holes != 0u) [[dont_unroll]]
            for (int x = 0; x < ROW_PIXELS; x++)
                if (row[x] > nearest[x] &&
                    !is_solid_at(piece.name, view, first_pixel + place + ivec2(x, 0)))
                    row[x] = 0ul;
        nearest = max(nearest, row);
    }
    [[unroll]] for (int x = 0; x < ROW_PIXELS; x++) {
        uvec2 pixel = uvec2(first_pixel + place + ivec2(x, 0));
        if (nearest[x] != 0ul && all(lessThan(pixel, views.at[view].size_px)))
            atomicMax(target.at[index_in_target(pixel + views.at[view].corner_px)], nearest[x]);
    }
}
