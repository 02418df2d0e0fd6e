#version 460
/* A group takes one cluster: a thread projects a vertex, then draws a triangle if it is small and
 * queues it if not. */
#include "gpu/dispatch.glsl"

#include "render/visibility/edges.glsl"
#include "render/visibility/fragment.glsl"

uniform clusters_block {
    brume_uvec2_buffer clusters_to_draw;
    brume_large_triangle_output large_triangles;
};

/* Products of two such sides, in subpixels, fit 32 bits. */
const int MAX_SMALL_SIDE_PX = 64;
const int MAX_SMALL_AREA_PX = 36;

shared vec4 corners_clip[BRUME_CLUSTER_SIZE];
/* x and y in subpixels, the bits of the nearness, and a bit for each plane that cuts it off. */
shared ivec4 corners_screen[BRUME_CLUSTER_SIZE];

void project_vertex(brume_gpu_camera camera, brume_matrix matrix, vec3 position) {
    precise vec4 clip = clip_from_relative(camera, vec4(transform_point(matrix, position), 1));
    int outside = 0;
    [[unroll]] for (int plane = 0; plane < CLIP_PLANE_COUNT; plane++) outside |=
        int(height_over(clip_plane(plane, vec2(camera.size_px)), clip) < 0.0) << plane;
    corners_clip[gl_LocalInvocationIndex] = clip;
    corners_screen[gl_LocalInvocationIndex] =
        ivec4(snap_corner(clip), floatBitsToInt(clip.z / clip.w), outside);
}

void queue_large(uvec3 corners, uint name, uint view, bool two_sided) {
    vec4 a = corners_clip[corners.x], b = corners_clip[corners.y], c = corners_clip[corners.z];
    uint index;
    if (reserve_item(BRUME_QUEUE_LARGE_TRIANGLES, index))
        large_triangles.at[index] = brume_large_triangle(
            vec4[3](a, b, c), name, view | (WITH(HOLES) ? BRUME_TRIANGLE_HAS_HOLES : 0u),
            uint(two_sided), 0u);
}

void draw_small(ivec3 x, ivec3 y, vec3 nearness, int area, ivec4 bounds, uint name, uint view) {
    ivec3 per_x = y.zxy - y.yzx, per_y = x.yzx - x.zxy, ties = tie_breaks(per_x, per_y);
    ivec2 origin = bounds.xy << SUBPIXEL_BITS;
    ivec3 row = per_x * (origin.x - x.yzx) + per_y * (origin.y - y.yzx) - ties, values = row;
    per_x <<= SUBPIXEL_BITS;
    per_y <<= SUBPIXEL_BITS;
    vec2 slopes = (nearness.yz - nearness.x) / float(area);
    uvec2 corner_px = views.at[view].corner_px;

    for (ivec2 pixel = bounds.xy; pixel.y <= bounds.w;) {
        if (is_covered(values)) {
            uint index = index_in_target(corner_px + uvec2(pixel));
            uint64_t fragment =
                pack_fragment(nearness.x + dot(vec2(values.yz + ties.yz), slopes), name);
            if (!WITH(HOLES) || (is_nearest(index, fragment) && is_solid_at(name, view, pixel)))
                write_fragment(index, fragment);
        }
        values += per_x;
        if (++pixel.x > bounds.z) {
            pixel = ivec2(bounds.x, pixel.y + 1);
            values = row += per_y;
        }
    }
}

void draw_triangle(uvec3 corners, uint name, uint view, uvec2 size_px, bool two_sided) {
    ivec4 a = corners_screen[corners.x], b = corners_screen[corners.y];
    ivec4 c = corners_screen[corners.z];
    if ((a.w & b.w & c.w) != 0)
        return;
    ivec3 x = ivec3(a.x, b.x, c.x), y = ivec3(a.y, b.y, c.y);
    ivec4 bounds = pixel_bounds(x, y, size_px);
    ivec2 size = bounds.zw - bounds.xy + 1;
    bool clipped = (a.w | b.w | c.w) != 0;
    int64_t area =
        int64_t(c.x - a.x) * int64_t(b.y - a.y) - int64_t(b.x - a.x) * int64_t(c.y - a.y);
    if (!clipped && (min(size.x, size.y) <= 0 || area == 0l || (area < 0l && !two_sided)))
        return;
    ivec3 sides = max(abs(x - x.yzx), abs(y - y.yzx));
    if (WITH(BINS_ONLY) || clipped || size.x * size.y > MAX_SMALL_AREA_PX ||
        max(sides.x, max(sides.y, sides.z)) > MAX_SMALL_SIDE_PX << SUBPIXEL_BITS) {
        queue_large(corners, name, view, two_sided);
        return;
    }
    vec3 nearness = intBitsToFloat(ivec3(a.z, b.z, c.z));
    bool back = area < 0l;
    draw_small(back ? x.xzy : x, back ? y.xzy : y, back ? nearness.xzy : nearness, abs(int(area)),
               bounds, name, view);
}

void main() {
    const uint queue = WITH(HOLES) ? BRUME_QUEUE_HOLED_CLUSTERS : BRUME_QUEUE_SOLID_CLUSTERS;
    if (group_index() >= queue_length(queue))
        return;
    uvec2 entry = clusters_to_draw.at[group_index()], place = locate_cluster(entry.x);
    brume_gpu_camera camera = views.at[entry.y];
    brume_gpu_instance instance = instances.at[place.x];
    brume_gpu_geometry geometry = geometries.at[instance.geometry];
    brume_cluster cluster = geometry.clusters.at[place.y];

    uint lane = gl_LocalInvocationIndex;
    uint vertex =
        geometry.cluster_vertices.at[cluster.first_vertex + min(lane, cluster.vertex_count - 1u)];
    uint bytes = geometry.cluster_triangles
                     .at[cluster.first_triangle + min(lane, cluster.triangle_count - 1u)];
    uint flags = materials.at[material_slots.at[instance.first_material_slot + cluster.part]].flags;
    if (lane < cluster.vertex_count)
        project_vertex(camera, relative_from_mesh(instance.transform, camera.position),
                       geometry.positions.at[vertex]);
    barrier();

    uvec3 corners = (uvec3(bytes) >> uvec3(0, 8, 16)) & 0xffu;
    if (lane < cluster.triangle_count)
        draw_triangle(is_mirrored(instance.transform) ? corners.xzy : corners,
                      entry.x * BRUME_CLUSTER_SIZE + lane, entry.y, camera.size_px,
                      ((flags & BRUME_MATERIAL_DOUBLE_SIDED) |
                       (camera.flags & BRUME_CAMERA_SEES_BACKS)) != 0u);
}
