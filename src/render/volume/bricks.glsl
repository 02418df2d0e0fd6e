/* Reading one volume's bricks and occlusion grid. */
#ifndef BRUME_BRICKS_GLSL
#define BRUME_BRICKS_GLSL

#include "render/shared/math.glsl"
#include "render/volume/volume_layout.h"

uniform march_block {
    brume_gpu_volume_buffer volumes;
    brume_march_settings march;
};

const uint CELL_VOXELS = 4u;
const uvec3 GROUP_CELLS = uvec3(4, 4, 2);

/* The 32 bits from a bit of a brick's samples onwards. */
uint sample_bits(brume_uint_buffer bricks, uint first_word, uint bit) {
    uint word = first_word + bit / 32u;
    return uint(packUint2x32(uvec2(bricks.at[word], bricks.at[word + 1u])) >> (bit % 32u));
}

/* The samples (0, 0), (1, 0), (0, 1) and (1, 1) from a slot. Up to 4 bits, one window holds all.
 * Each comes as 1 + q / 2^bits, which takes no conversion to a float. */
vec4 sample_square(brume_gpu_volume volume, uint first_word, uint slot) {
    uint bits = volume.bits, near = sample_bits(volume.bricks, first_word, slot * bits);
    uint far = bits <= 4u ? near >> (5u * bits)
                          : sample_bits(volume.bricks, first_word, (slot + 5u) * bits);
    uvec4 mantissas = uvec4(near, near, far, far) << (23u - uvec4(1, 2, 1, 2) * bits);
    return uintBitsToFloat((mantissas & ((1u << bits) - 1u) << (23u - bits)) |
                           floatBitsToUint(1.0));
}

float sample_brick(brume_gpu_volume volume, uint brick, uvec3 corner, vec3 blend) {
    uint start = brick * (1u + 4u * volume.bits), slot = corner.x + 5u * corner.y + 25u * corner.z;
    vec2 range = unpackHalf2x16(volume.bricks.at[start]);
    vec4 square = mix(sample_square(volume, start + 1u, slot),
                      sample_square(volume, start + 1u, slot + 25u), blend.z);
    vec2 edge = mix(square.xy, square.zw, blend.y);
    float top = float(1u << volume.bits);
    return mix(range.x, range.y, (mix(edge.x, edge.y, blend.x) - 1.0) * (top / (top - 1.0)));
}

uint index_in(uvec3 counts, uvec3 place) {
    return place.x + counts.x * (place.y + counts.y * place.z);
}

/* The extinction per metre at a point in voxel space. Where there is no brick, `clear_run` says how
 * far along the ray it stays 0. */
float extinction_at(brume_gpu_volume volume, vec3 point, vec3 reciprocal_direction,
                    out float clear_run) {
    /* Adding this rounds to a whole number and leaves it in the mantissa, faster than a conversion.
     */
    const float rounder = 12582912.0;
    point = clamp(point, vec3(1e-3), vec3(volume.cell_counts * CELL_VOXELS) * 0.999999);
    precise vec3 rounded = (point - 0.5) + rounder, blend = point - (rounded - rounder);
    uvec3 voxel = floatBitsToUint(rounded) - floatBitsToUint(rounder), cell = voxel / CELL_VOXELS;
    uvec3 group = cell / GROUP_CELLS, group_counts = (volume.cell_counts - 1u) / GROUP_CELLS + 1u;
    uint occupied = volume.occupancy.at[index_in(group_counts, group)];
    clear_run = 0.0;
    if ((occupied & (1u << index_in(GROUP_CELLS, cell % GROUP_CELLS))) != 0u) {
        uint brick = volume.indices.at[index_in(volume.cell_counts, cell)];
        float value = sample_brick(volume, brick, voxel % CELL_VOXELS, blend);
        return max(value, 0.0) * volume.extinction_per_m;
    }
    uvec3 low = occupied == 0u ? group * GROUP_CELLS : cell;
    uvec3 high = low + (occupied == 0u ? GROUP_CELLS : uvec3(1));
    clear_run =
        box_interval(point, reciprocal_direction, vec3(low * CELL_VOXELS), vec3(high * CELL_VOXELS))
            .y;
    return 0.0;
}

/* The mean and the standard deviation of the optical depth from a point outwards. */
vec2 surrounding_optical_depth(brume_gpu_volume volume, vec3 position) {
    uvec3 counts = volume.node_counts;
    vec3 point =
        clamp(transform_point(volume.node_from_relative, position), vec3(0), vec3(counts - 1u));
    uvec3 node = min(uvec3(point), counts - 2u);
    vec3 blend = point - vec3(node);
    vec2 rows[4];
    [[unroll]] for (uint i = 0u; i < 4u; i++) {
        uint index = index_in(counts, node + uvec3(0, i & 1u, i >> 1));
        rows[i] = mix(volume.occlusion.at[index], volume.occlusion.at[index + 1u], blend.x);
    }
    return volume.occlusion_scale *
           mix(mix(rows[0], rows[1], blend.y), mix(rows[2], rows[3], blend.y), blend.z);
}

/* The mean of exp(-depth), taking depths to follow a gamma distribution. */
float mean_transmittance(vec2 mean_and_deviation) {
    float mean = max(mean_and_deviation.x, 1e-6);
    float scale = max(mean_and_deviation.y * mean_and_deviation.y / mean, 1e-2);
    return exp(-mean / scale * log(1.0 + scale));
}

#endif
