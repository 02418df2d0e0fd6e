#version 460
/* Lists the occluders that are within reach of the view, with the bins that they may shade. */
#include "gpu/dispatch.glsl"

#include "render/occlusion/cells.glsl"
#include "render/occlusion/fields.glsl"

uniform cull_block {
    brume_candidate_output candidates;
    brume_uint_output candidate_count;
};

void main() {
    uint index = thread_index();
    if (index >= occluder_count)
        return;
    brume_region bounds = bounds_of(index, frame.camera.position);
    vec3 half_size_m =
        bounds.half_size_m +
        object_reach_m(largest(abs(bounds.center) + bounds.half_size_m) + clipmaps.max_distance_m);
    float depth_m = dot(bounds.center, frame.camera.forward);
    vec2 depths_m = depth_m + vec2(-1, 1) * dot(half_size_m, abs(frame.camera.forward));
    if (largest(bounds.half_size_m) < 1.5 * cell_width_m(max(depth_m, 0.0)) || depths_m.y < 0.0)
        return;

    /* Across the view, a box's extremes are at its nearest or its farthest depth. */
    vec2 across_m =
        vec2(dot(bounds.center, frame.camera.right), dot(bounds.center, frame.camera.down));
    vec2 half_m =
        vec2(dot(half_size_m, abs(frame.camera.right)), dot(half_size_m, abs(frame.camera.down)));
    vec2 scales =
        frame.camera.orthographic != 0u ? vec2(1) : 1.0 / max(depths_m, frame.camera.near_m);
    vec2 low = across_m - half_m, high = across_m + half_m;
    vec4 box_px = vec4(min(low * scales.x, low * scales.y), max(high * scales.x, high * scales.y)) *
                      frame.camera.focal_px.xyxy +
                  frame.camera.center_px.xyxy;
    vec2 size_px = vec2(frame.camera.size_px);
    if (any(lessThan(box_px.zw, vec2(0))) || any(greaterThan(box_px.xy, size_px)))
        return;
    uvec4 bins = uvec4(clamp(box_px, vec4(0), size_px.xyxy)) / (cells.side_px * cells.bin_side);
    candidates.at[atomicAdd(candidate_count.at[0], 1u)] =
        brume_candidate(bins.x | bins.y << 8 | bins.z << 16 | bins.w << 24, index, depths_m);
}
