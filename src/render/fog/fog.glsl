/* The fogs, and the grid of cells that their light is gathered in. */
#ifndef BRUME_FOG_GLSL
#define BRUME_FOG_GLSL

#include "render/fog/fog_layout.h"
#include "render/shared/frame.glsl"

uniform fog_block {
    brume_gpu_fog_buffer fogs;
    uint fog_count;
    brume_froxel_grid froxels;
};

float fog_thinning(brume_gpu_fog fog, float height_m) {
    return exp(-fog.falloff_per_m * max(height_m - fog.base_m, 0.0));
}

/* Its extinction, but never quite 0, so that a point just outside all fogs belongs to the nearest.
 */
float fog_presence(brume_gpu_fog fog, vec3 position) {
    float gap_m = distance(position, clamp(position, fog.low, fog.high));
    return fog.extinction_per_m * (fog_thinning(fog, position.y) + 1e-6) *
           (gap_m > 0.0 ? 1e-4 / (1.0 + gap_m) : 1.0);
}

/* The albedo and the anisotropy of the fogs at a point. */
vec4 mix_fogs(vec3 position) {
    vec4 total = vec4(0);
    float weight_sum = 0.0;
    for (uint i = 0u; i < fog_count; i++) {
        float weight = fog_presence(fogs.at[i], position);
        total += weight * vec4(fogs.at[i].albedo, fogs.at[i].anisotropy);
        weight_sum += weight;
    }
    return total / max(weight_sum, 1e-37);
}

/* The mean of the thinning between two heights: a level part, and an exponential one above it. */
float mean_thinning(brume_gpu_fog fog, float first_m, float second_m) {
    float low = min(first_m, second_m), high = max(first_m, second_m), start = max(low, fog.base_m);
    if (high <= fog.base_m || fog.falloff_per_m == 0.0)
        return 1.0;
    float drop = max(fog.falloff_per_m * (high - start), 1e-12);
    float above = fog_thinning(fog, start) * stopped_share(drop) / drop;
    return low < start ? mix(above, 1.0, (start - low) / (high - low)) : above;
}

vec2 span_in_fog(brume_gpu_fog fog, vec3 origin, vec3 direction, float length_m) {
    return clamp(box_interval(origin, safe_reciprocal(direction), fog.low, fog.high), 0.0,
                 length_m);
}

/* The optical depth along a unit direction. */
float depth_of_fog(brume_gpu_fog fog, vec3 origin, vec3 direction, float length_m) {
    vec2 inside = span_in_fog(fog, origin, direction, length_m),
         heights = origin.y + direction.y * inside;
    return inside.x < inside.y ? fog.extinction_per_m * (inside.y - inside.x) *
                                     mean_thinning(fog, heights.x, heights.y)
                               : 0.0;
}

float fog_optical_depth(vec3 origin, vec3 direction, float length_m, bool towards_sun) {
    float total = 0.0;
    for (uint i = 0u; i < fog_count; i++)
        total += depth_of_fog(fogs.at[i], origin, direction,
                              towards_sun ? fogs.at[i].sun_reach_m : length_m);
    return total;
}

/* How far from that height a ray has crossed as much as `column_m` of the fog at its thickest. */
float run_for_column(brume_gpu_fog fog, float height_m, float rise, float column_m) {
    float thinning = max(fog_thinning(fog, height_m), 1e-30), rate = fog.falloff_per_m * abs(rise);
    if (rate * column_m < 1e-3 * thinning)
        return column_m / thinning;
    float to_base_m = max((fog.base_m - height_m) / rise, 0.0);
    if (rise > 0.0)
        return column_m < to_base_m
                   ? column_m
                   : to_base_m -
                         log(max(1.0 - (column_m - to_base_m) * rate / thinning, 1e-6)) / rate;
    float sloped_m = (1.0 - thinning) / rate;
    return column_m < sloped_m ? log(1.0 + column_m * rate / thinning) / rate
                               : to_base_m + column_m - sloped_m;
}

/* To where a ray has crossed that share of all that it crosses of one fog. */
float distance_to_share(brume_gpu_fog fog, vec3 origin, vec3 direction, float length_m,
                        float share) {
    vec2 inside = span_in_fog(fog, origin, direction, length_m),
         heights = origin.y + direction.y * inside;
    float column_m = share * (inside.y - inside.x) * mean_thinning(fog, heights.x, heights.y);
    return min(inside.x + run_for_column(fog, heights.x, direction.y, column_m), inside.y);
}

/* From the camera to a planar depth. */
float fog_depth_before(camera_ray ray, float depth_m) {
    float metres_per_depth = length(ray.direction);
    return fog_optical_depth(ray.origin, ray.direction / metres_per_depth,
                             depth_m * metres_per_depth, false);
}

float passed_by_fog(ivec2 pixel, float depth_m) {
    return fog_count > 0u ? exp(-fog_depth_before(ray_through(frame.camera, pixel), depth_m)) : 1.0;
}

float slice_depth(brume_froxel_grid grid, float slice) {
    return grid.first_m * exp2(slice * grid.growth) - grid.shift_m;
}

float slice_at(brume_froxel_grid grid, float depth_m) {
    return log2(max(depth_m + grid.shift_m, 1e-30) / grid.first_m) / grid.growth;
}

uint froxel_index(uvec3 cell) {
    return (cell.z * froxels.counts.y + cell.y) * froxels.counts.x + cell.x;
}

/* Trilinear, with cell n at n. */
#define DEFINE_FROXEL_READER(name, cells)                                                          \
    vec4 name(vec3 place) {                                                                        \
        place = clamp(place, vec3(0), vec3(froxels.counts - 1u));                                  \
        uvec3 first = uvec3(place), last = min(first + 1u, froxels.counts - 1u);                   \
        vec4 total = vec4(0);                                                                      \
        [[unroll]] for (uint i = 0u; i < 8u; i++) {                                                \
            bvec3 is_last = bvec3(i & 1u, i & 2u, i & 4u);                                         \
            vec3 shares = mix(1.0 - fract(place), fract(place), is_last);                          \
            total += shares.x * shares.y * shares.z *                                              \
                     cells.at[froxel_index(mix(first, last, is_last))];                            \
        }                                                                                          \
        return total;                                                                              \
    }

#endif
