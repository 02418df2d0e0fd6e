#version 460
#include "gpu/dispatch.glsl"

#include "base/debug_views.h"
#include "render/occlusion/cells.glsl"
#include "render/occlusion/fields.glsl"
#include "render/occlusion/occluded.glsl"

uniform debug_block {
    brume_uint_buffer bins;
    uint view;
};
uniform writeonly image2D picture;

const int MOST_STEPS = 160;
const vec3 CORNERS[4] = {{1, -1, -1}, {-1, -1, 1}, {-1, 1, -1}, {1, 1, 1}};

/* The colour, and the distance. */
vec4 shade_hit(vec3 color, vec3 gradient, vec3 direction, float distance_m) {
    return vec4(color * (0.15 + 0.85 * abs(dot(normalize_or(gradient, direction), direction))),
                distance_m);
}

void march_occluder(uint index, vec3 origin, vec3 direction, inout vec4 nearest) {
    brume_region bounds = bounds_of(index, frame.camera.position);
    vec3 half_m = bounds.half_size_m + occluders.at[index].voxel_m;
    vec2 span = box_interval(origin, safe_reciprocal(direction), bounds.center - half_m,
                             bounds.center + half_m);
    span = vec2(max(span.x, 0.0), min(span.y, nearest.w));
    occluder found = load_occluder(index, frame.camera.position);
    for (int step = 0; step < MOST_STEPS && span.x < span.y; step++) {
        vec3 position = origin + span.x * direction, gradient = vec3(0);
        float gap_m = distance_to(found, position) - skin_voxels(found) * found.voxel_m;
        span.x += gap_m;
        if (gap_m > 0.05 * min(found.voxel_m, cell_width_m(span.x) * 10.0))
            continue;
        for (int i = 0; i < 4; i++)
            gradient +=
                CORNERS[i] * distance_to(found, position + 0.5 * found.voxel_m * CORNERS[i]);
        nearest =
            shade_hit(0.3 + 0.6 * unpackUnorm4x8(hash(index)).rgb, gradient, direction, span.x);
        return;
    }
}

vec4 march_occluders(ivec2 pixel, vec3 origin, vec3 direction) {
    uvec2 bin = uvec2(pixel) / (cells.side_px * cells.bin_side);
    uint first = (bin.y * cells.bin_counts.x + bin.x) * BRUME_BIN_WORDS;
    vec4 nearest = vec4(0, 0, 0, FAR_AWAY);
    for (uint i = 1u; i < min(1u + bins.at[first], BRUME_BIN_WORDS); i++)
        march_occluder(bins.at[first + i], origin, direction, nearest);
    return nearest;
}

vec4 march_global_field(vec3 origin, vec3 direction) {
    const vec3 colors[BRUME_CLIPMAPS] = {
        {0.9, 0.2, 0.15}, {0.9, 0.7, 0.1}, {0.2, 0.8, 0.25}, {0.2, 0.35, 0.9}};
    float at_m = 0.0;
    for (int step = 0; step < 2 * MOST_STEPS && clipmaps.radius_m > 0.0; step++) {
        vec3 position = origin + at_m * direction, gradient = vec3(0);
        int clipmap = clipmap_at(position, 0.0);
        if (clipmap >= int(BRUME_CLIPMAPS))
            break;
        float gap = read_clipmap(clipmap, position).x;
        at_m += gap * voxel_m_of(clipmap);
        if (gap > 0.1)
            continue;
        for (int i = 0; i < 4; i++)
            gradient += CORNERS[i] *
                        read_clipmap(clipmap, position + 0.5 * voxel_m_of(clipmap) * CORNERS[i]).x;
        return shade_hit(colors[clipmap], gradient, direction, at_m);
    }
    return vec4(0);
}

vec3 color_of(ivec2 pixel) {
    camera_ray ray = ray_through(frame.camera, pixel);
    if (view == BRUME_VIEW_MESH_FIELDS)
        return march_occluders(pixel, ray.origin, normalize(ray.direction)).rgb;
    if (view == BRUME_VIEW_GLOBAL_FIELD)
        return march_global_field(ray.origin, normalize(ray.direction)).rgb;
    surface_point point;
    if (!load_surface_point(pixel, point))
        return vec3(view == BRUME_VIEW_OCCLUSION);
    open_cone open = load_open_cone(pixel, point.normal);
    return view == BRUME_VIEW_OCCLUSION ? vec3(open.share)
                                        : pow(max(0.5 + 0.5 * open.bent_normal, 1e-6), vec3(2.2));
}

void main() {
    ivec2 pixel = thread_pixel();
    if (is_in_picture(pixel))
        imageStore(picture, pixel, vec4(color_of(pixel), 1));
}
