#version 460
/* A group lists the lamps that touch one tile, in their own order, with the slices that they span.
 */
#include "gpu/dispatch.glsl"

#include "render/light/clusters.glsl"

uniform lists_block {
    brume_uint_output new_clusters;
};

shared uint touching[GROUP_SIZE / 32];

/* The planar depths between which a tile may be inside a lamp's sphere: the tile's central ray
 * against that sphere, grown by the tile's radius. */
vec2 depths_inside(uint light, camera_ray ray, float tile_radius_px) {
    vec3 center = lights.at[light].bounds_center_relative;
    float radius_m = lights.at[light].bounds_radius_m, depth_m = dot(center, frame.camera.forward);
    float spread = tile_radius_px / min(frame.camera.focal_px.x, frame.camera.focal_px.y);
    float grown_m =
        radius_m + spread * (frame.camera.orthographic != 0u ? 1.0 : depth_m + radius_m);
    float per_square = 1.0 / dot(ray.direction, ray.direction);
    float nearest = dot(center - ray.origin, ray.direction) * per_square;
    vec3 miss = ray.origin + nearest * ray.direction - center;
    float inside = grown_m * grown_m - dot(miss, miss), reach = sqrt(max(inside, 0.0) * per_square);
    return inside < 0.0 ? vec2(1, 0)
                        : vec2(max(nearest - reach, max(depth_m - radius_m, 0.0)),
                               min(nearest + reach, depth_m + radius_m));
}

void main() {
    uint lane = gl_LocalInvocationIndex, start = cluster_tile_start(gl_WorkGroupID.xy), count = 0u;
    float side_px = float(1u << cluster_grid.tile_shift);
    camera_ray ray = ray_at(frame.camera, (vec2(gl_WorkGroupID.xy) + 0.5) * side_px);
    for (uint first = light_counts.suns; first < light_counts.in_view; first += GROUP_SIZE) {
        barrier();
        if (lane < touching.length())
            touching[lane] = 0u;
        barrier();
        uint light = first + lane;
        vec2 depths =
            light < light_counts.in_view ? depths_inside(light, ray, 0.71 * side_px) : vec2(1, 0);
        if (depths.x <= depths.y)
            atomicOr(touching[lane / 32u], 1u << lane % 32u);
        barrier();
        ivec2 before = bitCount(
            unpackUint2x32(packUint2x32(uvec2(touching[0], touching[1])) & ((1ul << lane) - 1ul)));
        if (depths.x <= depths.y)
            new_clusters.at[start + 1u + count + uint(before.x + before.y)] =
                light | cluster_slice(depths.x) << 19 | cluster_slice(depths.y) << 24 |
                lights.at[light].flags << 29;
        count += uint(bitCount(touching[0]) + bitCount(touching[1]));
    }
    if (lane == 0u)
        new_clusters.at[start] = count;
}
