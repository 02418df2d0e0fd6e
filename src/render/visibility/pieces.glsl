/* A piece of a triangle, made ready for the pixels of one tile. */
#include "render/visibility/edges.glsl"

/* With x and y counted from the tile's first pixel. */
struct tile_piece {
    triangle_edges edges;
    vec3 nearness_plane;
    vec2 nearness_range;
    uint name, has_holes;
};

tile_piece place_in_tile(brume_raster_piece piece, ivec2 first_pixel) {
    vec3 plane = piece.nearness_plane;
    plane.z += dot(plane.xy, vec2(first_pixel) + 0.5);
    return tile_piece(edges_from(piece.x_subpixels, piece.y_subpixels, first_pixel), plane,
                      vec2(piece.least_nearness, piece.most_nearness), piece.name,
                      piece.view & BRUME_TRIANGLE_HAS_HOLES);
}

bool covers(tile_piece piece, ivec2 place) {
    return is_covered(piece.edges.start + piece.edges.per_x * place.x +
                      piece.edges.per_y * place.y);
}

float nearness_at(tile_piece piece, ivec2 place) {
    return clamp(dot(piece.nearness_plane, vec3(place, 1)), piece.nearness_range.x,
                 piece.nearness_range.y);
}
