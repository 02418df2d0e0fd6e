/* The cells that cones start from, and what they find. */
#ifndef BRUME_CELLS_GLSL
#define BRUME_CELLS_GLSL

#include "render/occlusion/global.glsl"
#include "render/surface/surface.glsl"

uniform cells_block {
    brume_occlusion_cells cells;
};

struct occlusion_cell {
    /* The mean of the cones' directions, each times the share of it that is hidden; and the mean of
     * those shares. Both are 0 in the open, whatever the noise. */
    vec4 hidden;
    float depth_m;
    vec3 normal;
    float confidence; /* how many frames it is worth */
};

uvec4 pack_cell(occlusion_cell cell) {
    return uvec4(packSnorm2x16(cell.hidden.xy), packSnorm2x16(cell.hidden.zw),
                 floatBitsToUint(cell.depth_m),
                 packSnorm4x8(vec4(cell.normal, cell.confidence / 16.0)));
}

occlusion_cell unpack_cell(uvec4 bits) {
    vec4 bytes = unpackSnorm4x8(bits.w);
    return occlusion_cell(vec4(unpackSnorm2x16(bits.x), unpackSnorm2x16(bits.y)),
                          uintBitsToFloat(bits.z), bytes.xyz, 16.0 * bytes.w);
}

bool is_cell(ivec2 cell) {
    return all(lessThan(uvec2(cell), cells.counts));
}

uint index_of_cell(ivec2 cell) {
    return uint(cell.y) * cells.counts.x + uint(cell.x);
}

ivec2 nearest_cell(ivec2 cell) {
    return clamp(cell, ivec2(0), ivec2(cells.counts) - 1);
}

/* A cell's pixels take turns, so that nothing thin is missed for long. */
ivec2 pixel_within_cell(uint frame_index) {
    uint turn = frame_index * 7u;
    return ivec2(uvec2(turn, turn + turn / cells.side_px) % cells.side_px);
}

ivec2 pixel_of_cell(ivec2 cell) {
    return min(cell * int(cells.side_px) + pixel_within_cell(frame.sample_index),
               ivec2(frame.camera.size_px) - 1);
}

float cell_width_m(float depth_m) {
    return float(cells.side_px) * pixel_width_m(frame.camera, depth_m);
}

/* The plane of a surface, as the depths that it would have in the pixels around. */
struct depth_plane {
    float depth_m;
    vec2 slope_m_per_px;
    vec3 normal;
    float per_m; /* of straying from it */
};

depth_plane plane_at(ivec2 pixel, float depth_m, vec3 normal) {
    float facing = min(dot(normal, ray_through(frame.camera, pixel).direction), -0.02);
    vec2 across = vec2(dot(normal, frame.camera.right), dot(normal, frame.camera.down));
    return depth_plane(depth_m, across * (pixel_width_m(frame.camera, depth_m) / -facing), normal,
                       -facing / (2.0 * cell_width_m(depth_m)));
}

/* From 1 for a cell on that plane to 0 for one beyond an edge. */
float likeness(depth_plane plane, vec2 offset_px, occlusion_cell cell) {
    float off_m = abs(plane.depth_m + dot(plane.slope_m_per_px, offset_px) - cell.depth_m);
    return saturate(1.0 - off_m * plane.per_m) *
           saturate(2.0 * dot(plane.normal, cell.normal) - 0.8);
}

/* How far cones go through the occluders' own fields: until the global field's voxels are small
 * beside their length, or all the way where it does not reach. */
float object_reach_m(float distance_m) {
    float max_m = clipmaps.max_distance_m;
    if (clipmaps.radius_m == 0.0)
        return max_m;
    float reach_m = 5.0 * clipmaps.voxel_m * max(0.7 * distance_m / clipmaps.radius_m, 1.0);
    return mix(min(reach_m, max_m), max_m,
               saturate((distance_m - global_radius_m()) / max_m + 2.0));
}

#endif
