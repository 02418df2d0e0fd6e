/* Visits every see-through fragment of a pixel, in no particular order. A group takes a square of
 * 8x8 pixels. Its threads first find which pieces of a batch cover them and only then visit those,
 * so that they stay in step even where each pixel shows another triangle. */
#include "render/scene/scene.glsl"
#include "render/visibility/pieces.glsl"

uniform layers_block {
    brume_uvec2_buffer tiles;
    brume_uint_buffer bins;
    brume_raster_piece_buffer pieces;
};

/* The shader that includes this defines it. */
void visit_layer(placed_triangle layer);

shared tile_piece square_pieces[BRUME_BATCH_SIZE];
/* Placing each triangle once pays, unless the shader needs the cache that this takes memory from.
 */
#ifndef PLACES_LAYERS_ONCE
#define PLACES_LAYERS_ONCE true
#endif
shared placed_triangle square_triangles[PLACES_LAYERS_ONCE ? BRUME_BATCH_SIZE : 1u];
shared uint square_piece_count;

void keep_if_in_square(uint index, ivec2 first_pixel, brume_gpu_position eye) {
    tile_piece piece = place_in_tile(pieces.at[index], first_pixel);
    ivec3 best_steps = max(piece.edges.per_x, 0) + max(piece.edges.per_y, 0);
    if (!is_covered(piece.edges.start + best_steps * int(BRUME_GROUP_SIDE - 1u)))
        return;
    uint slot = atomicAdd(square_piece_count, 1u);
    square_pieces[slot] = piece;
    if (PLACES_LAYERS_ONCE)
        square_triangles[slot] = place_named_triangle(piece.name, eye);
}

struct layer_visitor {
    brume_gpu_position eye;
    ivec2 place;           /* in the square */
    float opaque_nearness; /* which hides whatever is not nearer */
    /* Threads that have one place take turns with its fragments. */
    uint turn, turn_count;
};

/* Drops the first `count` bits that are set. */
uint64_t skip_bits(uint64_t bits, uint count) {
    [[unroll]] for (uint i = 0u; i < 4u; i++) bits = i < count ? bits & (bits - 1ul) : bits;
    return bits;
}

/* The start and the length of the bin that holds a pixel of the target. */
uvec2 bin_at(uvec2 pixel, uint target_width_px) {
    uvec2 tile = pixel / BRUME_TILE_SIDE;
    return tiles.at[tile.y * ((target_width_px - 1u) / BRUME_TILE_SIDE + 1u) + tile.x];
}

/* Every thread of the group must call it. The square starts at `first_pixel` of a view whose
 * viewport starts at `corner_px`. */
void visit_layers(ivec2 first_pixel, uvec2 corner_px, uint target_width_px, layer_visitor visitor) {
    uvec2 bin = bin_at(corner_px + uvec2(first_pixel), target_width_px);
    ivec2 place = visitor.place;
    for (uint done = 0u; done < bin.y; done += BRUME_BATCH_SIZE) {
        barrier();
        if (gl_LocalInvocationIndex == 0u)
            square_piece_count = 0u;
        barrier();
        if (done + gl_LocalInvocationIndex < bin.y)
            keep_if_in_square(bins.at[bin.x + done + gl_LocalInvocationIndex], first_pixel,
                              visitor.eye);
        barrier();

        uint64_t covering = 0ul;
        for (uint i = 0u; i < square_piece_count; i++)
            if (covers(square_pieces[i], place) &&
                nearness_at(square_pieces[i], place) > visitor.opaque_nearness)
                covering |= 1ul << i;
        for (covering = skip_bits(covering, visitor.turn); covering != 0ul;
             covering = skip_bits(covering, visitor.turn_count)) {
            uvec2 halves = unpackUint2x32(covering);
            int slot = halves.x != 0u ? findLSB(halves.x) : 32 + findLSB(halves.y);
            visit_layer(PLACES_LAYERS_ONCE
                            ? square_triangles[slot]
                            : place_named_triangle(square_pieces[slot].name, visitor.eye));
        }
    }
}
