/* The frame's volumes, and what each has at a point. */
#ifndef BRUME_VOLUMES_GLSL
#define BRUME_VOLUMES_GLSL

#include "render/shared/frame.glsl"
#include "render/volume/bricks.glsl"

uniform volumes_block {
    brume_gpu_volume_buffer volumes;
    brume_vec3_buffer glow_steps;
    brume_march_settings march;
};

uniform sampler3D unpacked_values;

bool is_advected(uint volume) {
    return WITH(ADVECTION) && volumes.at[volume].grid.margin_voxels > 0.0;
}

/* In voxels, at a `moment` of the shutter from 0 to 1. It stays 0 for `still_run`. */
vec3 displacement_at(uint volume, vec3 position, vec3 direction, float moment,
                     out float still_run) {
    brume_gpu_grid grid = volumes.at[volume].velocity;
    vec3 point = transform_point(grid.voxel_from_relative, position);
    vec3 reciprocal = safe_reciprocal(transform_vector(grid.voxel_from_relative, direction));
    if (is_outside(grid, point, reciprocal, still_run))
        return vec3(0);
    float seconds =
        volumes.at[volume].advection_seconds + volumes.at[volume].blur_seconds * (moment - 0.5);
    return seconds * transform_vector(volumes.at[volume].voxels_from_velocity,
                                      read_vector(grid, point, reciprocal, still_run));
}

float value_in_bricks(uint volume, vec3 position, vec3 direction, float moment,
                      out float clear_run) {
    brume_gpu_grid grid = volumes.at[volume].grid;
    vec3 point = transform_point(grid.voxel_from_relative, position);
    vec3 reciprocal = 1.0 / (transform_vector(grid.voxel_from_relative, direction) + 1e-25);
    float still_run = FAR_AWAY, value = 0.0;
    if (is_advected(volume))
        point -= displacement_at(volume, position, direction, moment, still_run);
    if (!is_outside(grid, point, reciprocal, clear_run))
        value = read_scalar(grid, point, reciprocal, clear_run);
    clear_run = min(clear_run, still_run);
    return value;
}

/* For a point in the grid's box. It stays 0 for `clear_voxels` along every axis. */
float read_unpacked(vec3 point, float first_layer, out float clear_voxels) {
    /* The layer before the first may hold anything. */
    vec3 texel = vec3(point.xy, max(point.z, 0.01) + first_layer) + 0.5;
    float value = textureLod(unpacked_values, texel * march.per_unpacked_size, 0.0).r;
    clear_voxels = max(-value, 0.0);
    return max(value, 0.0);
}

/* In the units of its bricks. It stays 0 for `clear_run` times `direction`. */
float value_at(uint volume, vec3 position, vec3 direction, float moment, out float clear_run) {
    if (!WITH(UNPACKED))
        return value_in_bricks(volume, position, direction, moment, clear_run);
    brume_matrix matrix = volumes.at[volume].grid.voxel_from_relative;
    vec3 point = transform_point(matrix, position);
    float value = 0.0,
          clear_voxels = largest(max(-point, point - size_voxels(volumes.at[volume].grid)));
    if (clear_voxels <= 0.0)
        value = read_unpacked(point, volumes.at[volume].first_layer, clear_voxels);
    clear_run =
        clear_voxels > 0.0 ? clear_voxels / largest(abs(transform_vector(matrix, direction))) : 0.0;
    return value;
}

/* In nits a metre. */
vec3 glow_of(uint volume, float value) {
    uint first = volumes.at[volume].first_glow;
    float place = dot(volumes.at[volume].glow_from_value, vec2(value, 1));
    if (first == BRUME_NONE || place < 0.0)
        return vec3(0);
    uint below = uint(min(place, float(BRUME_GLOW_INTERVALS - 1u)));
    return volumes.at[volume].glow_scale * mix(glow_steps.at[first + below],
                                               glow_steps.at[first + below + 1u],
                                               saturate(place - float(below)));
}

vec3 albedo_at(uint volume, vec3 position) {
    vec3 albedo = volumes.at[volume].albedo;
    if (!WITH(MANY_VOLUMES) || volumes.at[volume].color.cell_counts.x == 0u)
        return albedo;
    brume_gpu_grid grid = volumes.at[volume].color;
    float clear_run;
    vec3 color =
        read_vector(grid, transform_point(grid.voxel_from_relative, position), vec3(1), clear_run);
    return albedo * clamp(color * grid.value_scale, 0.0, 1.0);
}

vec2 read_surroundings(brume_gpu_surroundings grid, vec3 position) {
    uvec3 counts = grid.node_counts;
    vec3 point =
        clamp(transform_point(grid.node_from_relative, position), vec3(0), vec3(counts - 1u));
    uvec3 node = min(uvec3(point), counts - 2u);
    vec3 blend = point - vec3(node);
    vec2 rows[4];
    [[unroll]] for (uint i = 0u; i < 4u; i++) {
        uint index = index_in(counts, node + uvec3(0, i & 1u, i >> 1));
        rows[i] = mix(grid.nodes.at[index], grid.nodes.at[index + 1u], blend.x);
    }
    return grid.scale *
           mix(mix(rows[0], rows[1], blend.y), mix(rows[2], rows[3], blend.y), blend.z);
}

/* The mean and the standard deviation of the optical depth from a point outwards. */
vec2 surrounding_optical_depth(uint volume, vec3 position) {
    vec2 sum = vec2(0);
    [[dont_unroll]] for (int i = 0; i < 2; i++) if (volumes.at[volume].surroundings[i].scale != 0.0)
        sum += read_surroundings(volumes.at[volume].surroundings[i], position);
    return sum;
}

/* The mean of exp(-depth), taking depths to follow a gamma distribution. */
float mean_transmittance(vec2 mean_and_deviation) {
    float mean = max(mean_and_deviation.x, 1e-6);
    float scale = max(mean_and_deviation.y * mean_and_deviation.y / mean, 1e-2);
    return exp(-mean / scale * log(1.0 + scale));
}

#endif
