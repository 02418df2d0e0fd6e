/* Trilinear samples of a NanoVDB tree, with its accessor's cache and its empty nodes skipped. */
#include "render/volume/bricks.glsl"

uniform nanovdb_block {
    brume_uint_buffer nanovdb_tree; /* starts with the root */
};

#define PNANOVDB_GLSL
#define pnanovdb_buf_data nanovdb_tree.at
#include <nanovdb/PNanoVDB.h>

const uint FP4 = PNANOVDB_GRID_TYPE_FP4;
const pnanovdb_buf_t TREE = pnanovdb_buf_t(0u);

pnanovdb_readaccessor_t accessor;
bool has_accessor = false;

/* A word holds a whole row along z. Columns of `weights` are for `voxel` and for those after it. */
float sum_in_leaf(uint table, ivec3 voxel, mat2x3 weights) {
    uvec3 low = uvec3(voxel & 7), high = min(low + 1u, 7u);
    uvec4 rows = table / 4u + 8u * uvec4(low.x, high.x, low.x, high.x) + uvec4(low.yy, high.yy);
    uvec4 words = uvec4(nanovdb_tree.at[rows.x], nanovdb_tree.at[rows.y], nanovdb_tree.at[rows.z],
                        nanovdb_tree.at[rows.w]) >>
                  4u * low.z;
    vec4 square = vec4(words & 15u) * weights[0].z + vec4(words >> 4 & 15u) * weights[1].z;
    vec2 edge = square.xy * weights[0].y + square.zw * weights[1].y;
    vec3 totals = weights[0] + weights[1];
    float minimum =
        pnanovdb_read_float(TREE, pnanovdb_address_t(table - PNANOVDB_LEAF_TABLE_NEG_OFF_MINIMUM));
    float quantum =
        pnanovdb_read_float(TREE, pnanovdb_address_t(table - PNANOVDB_LEAF_TABLE_NEG_OFF_QUANTUM));
    return minimum * totals.x * totals.y * totals.z +
           quantum * (edge.x * weights[0].x + edge.y * weights[1].x);
}

/* The last layer of an empty node blends with its neighbours, so the run ends before it. */
float run_in_empty_node(ivec3 voxel, uint level, vec3 point, vec3 reciprocal_direction) {
    int last = level == 1u ? 7 : level == 2u ? 127 : 4095;
    ivec3 far = mix(voxel | last, voxel & ~last, lessThan(reciprocal_direction, vec3(0)));
    return max(smallest((vec3(far) - point) * reciprocal_direction), 0.0);
}

/* It asks the accessor once for each leaf that holds any of the eight samples. */
float read_nanovdb(brume_gpu_grid grid, vec3 point, vec3 reciprocal_direction,
                   out float clear_run) {
    if (!has_accessor)
        pnanovdb_readaccessor_init(accessor, pnanovdb_root_handle_t(pnanovdb_address_t(0u)));
    has_accessor = true;
    point = max(point, 0.0);
    ivec3 voxel = ivec3(point);
    vec3 blend = fract(point);
    bvec3 crosses = equal(voxel & 7, ivec3(7));
    int axes = int(crosses.x) | int(crosses.y) << 1 | int(crosses.z) << 2, taken = 0;
    float value = clear_run = 0.0;
    do {
        ivec3 beyond = ivec3(taken, taken >> 1, taken >> 2) & 1;
        uint level;
        pnanovdb_address_t address = pnanovdb_readaccessor_get_value_address_and_level(
            FP4, TREE, accessor, voxel + beyond, level);
        if (level == 0u)
            value += sum_in_leaf(
                address.byte_offset, voxel + beyond,
                mat2x3(mix(1.0 - blend, blend, bvec3(beyond)), mix(blend, vec3(0), crosses)));
        else if (axes == 0)
            clear_run = run_in_empty_node(voxel, level, point, reciprocal_direction);
        taken = (taken - axes) & axes;
    } while (taken != 0);
    return value;
}
