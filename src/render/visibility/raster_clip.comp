#version 460
/* Clips each large triangle to the guard band and the near plane, and queues the blocks of tiles
 * under each piece. */
#include "gpu/dispatch.glsl"

#include "render/visibility/edges.glsl"

uniform clip_block {
    brume_large_triangle_buffer large_triangles;
    brume_raster_piece_output pieces;
    brume_uvec2_output blocks; /* the piece, and the first tile's x below its y */
};

const int MAX_CORNERS = 3 + CLIP_PLANE_COUNT;

vec4 polygon[MAX_CORNERS];
int corner_count;

/* Always from the kept end, so that both triangles on an edge get the same point. */
vec4 cut_edge(vec4 kept, float kept_height, vec4 lost, float lost_height) {
    precise vec4 cut = kept + (lost - kept) * (kept_height / (kept_height - lost_height));
    return cut;
}

void clip_polygon(vec4 plane) {
    vec4 corners[MAX_CORNERS] = polygon;
    int count = corner_count;
    corner_count = 0;
    vec4 from = corners[max(count - 1, 0)];
    for (int i = 0; i < count; i++) {
        vec4 to = corners[i];
        float from_height = height_over(plane, from), to_height = height_over(plane, to);
        if ((from_height < 0.0) != (to_height < 0.0) && corner_count < MAX_CORNERS)
            polygon[corner_count++] = from_height < 0.0
                                          ? cut_edge(to, to_height, from, from_height)
                                          : cut_edge(from, from_height, to, to_height);
        if (to_height >= 0.0 && corner_count < MAX_CORNERS)
            polygon[corner_count++] = to;
        from = to;
    }
}

/* From the whole triangle, since thin pieces would give it badly. */
vec3 nearness_plane(vec4 a, vec4 b, vec4 c) {
    vec4 first = b - a, second = c - a;
    vec3 normal = cross(first.xyw, second.xyw);
    return (a.z * normal + first.z * cross(second.xyw, a.xyw) +
            second.z * cross(a.xyw, first.xyw)) /
           dot(normal, a.xyw);
}

void queue_blocks(uint piece, ivec4 bounds) {
    uvec4 tiles = uvec4(bounds) / BRUME_TILE_SIDE;
    uvec2 counts = (tiles.zw - tiles.xy) / BRUME_BLOCK_TILES + 1u;
    uint index = reserve_items(BRUME_QUEUE_BLOCKS, counts.x * counts.y);
    uint end = min(index + counts.x * counts.y, queue_capacity(BRUME_QUEUE_BLOCKS));
    for (uvec2 tile = tiles.xy; index < end; index++) {
        blocks.at[index] = uvec2(piece, tile.x | tile.y << 16);
        tile.x += BRUME_BLOCK_TILES;
        if (tile.x > tiles.z)
            tile = uvec2(tiles.x, tile.y + BRUME_BLOCK_TILES);
    }
}

void queue_piece(brume_large_triangle triangle, vec3 plane, uvec2 size_px, int last) {
    vec4 first = polygon[0], second = polygon[last - 1], third = polygon[last];
    ivec2 a = snap_corner(first), b = snap_corner(second), c = snap_corner(third);
    int64_t area =
        int64_t(c.x - a.x) * int64_t(b.y - a.y) - int64_t(b.x - a.x) * int64_t(c.y - a.y);
    ivec3 x = ivec3(a.x, b.x, c.x), y = ivec3(a.y, b.y, c.y);
    ivec4 bounds = pixel_bounds(x, y, size_px);
    bool back = area < 0l;
    uint index;
    if (area == 0l || (back && triangle.two_sided == 0u) ||
        any(greaterThan(bounds.xy, bounds.zw)) || !reserve_item(BRUME_QUEUE_PIECES, index))
        return;
    vec3 nearness = vec3(first.z / first.w, second.z / second.w, third.z / third.w);
    pieces.at[index] =
        brume_raster_piece(back ? x.xzy : x, triangle.name, back ? y.xzy : y, triangle.view, plane,
                           smallest(nearness), largest(nearness), uvec3(0));
    queue_blocks(index, bounds);
}

void main() {
    if (thread_index() >= queue_length(BRUME_QUEUE_LARGE_TRIANGLES))
        return;
    brume_large_triangle triangle = large_triangles.at[thread_index()];
    uvec2 size_px = views.at[triangle.view & ~BRUME_TRIANGLE_HAS_HOLES].size_px;
    vec4 a = triangle.corners_clip[0], b = triangle.corners_clip[1], c = triangle.corners_clip[2];
    polygon[0] = a;
    polygon[1] = b;
    polygon[2] = c;
    corner_count = 3;
    for (int i = 0; i < CLIP_PLANE_COUNT; i++) {
        vec4 plane = clip_plane(i, vec2(size_px));
        if (smallest(vec3(height_over(plane, a), height_over(plane, b), height_over(plane, c))) <
            0.0)
            clip_polygon(plane);
    }
    vec3 plane = nearness_plane(a, b, c);
    for (int last = 2; last < corner_count; last++)
        queue_piece(triangle, plane, size_px, last);
}
