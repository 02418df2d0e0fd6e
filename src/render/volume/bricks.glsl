/* Reading a channel's bricks. Points and directions are in its voxel space. */
#ifndef BRUME_BRICKS_GLSL
#define BRUME_BRICKS_GLSL

#include "render/shared/math.glsl"
#include "render/volume/volume_layout.h"

const uint CELL_VOXELS = 4u;
const uvec3 GROUP_CELLS = uvec3(4, 4, 2);

/* The 32 bits from a bit of a brick's samples onwards. */
uint sample_bits(brume_uint_buffer brick, uint bit) {
    brume_uint_buffer words = brume_uint_buffer(uint64_t(brick) + bit / 32u * 4u);
    return uint(packUint2x32(uvec2(words.at[1], words.at[2])) >> (bit % 32u));
}

/* The samples (0, 0), (1, 0), (0, 1) and (1, 1) from a slot. Up to 4 bits, one window holds all.
 * Each comes as 1 + q / 2^bits, which takes no conversion to a float. */
vec4 sample_square(brume_uint_buffer brick, uint bits, uint slot) {
    uint near = sample_bits(brick, slot * bits);
    uint far = bits <= 4u ? near >> (5u * bits) : sample_bits(brick, (slot + 5u) * bits);
    uvec4 mantissas = uvec4(near, near, far, far) << (23u - uvec4(1, 2, 1, 2) * bits);
    return uintBitsToFloat((mantissas & ((1u << bits) - 1u) << (23u - bits)) |
                           floatBitsToUint(1.0));
}

struct grid_place {
    uvec3 cell;
    uint slot; /* of the first of its eight samples */
    vec3 blend;
};

/* `index` counts each component of a brick. */
float sample_brick(brume_uint_buffer bricks, uint bits, uint index, grid_place place) {
    brume_uint_buffer brick =
        brume_uint_buffer(uint64_t(bricks) + uint64_t(index) * (4u + 16u * bits));
    vec2 range = unpackHalf2x16(brick.at[0]);
    vec4 square = mix(sample_square(brick, bits, place.slot),
                      sample_square(brick, bits, place.slot + 25u), place.blend.z);
    vec2 edge = mix(square.xy, square.zw, place.blend.y);
    float top = float(1u << bits);
    return mix(range.x, range.y, (mix(edge.x, edge.y, place.blend.x) - 1.0) * (top / (top - 1.0)));
}

uint index_in(uvec3 counts, uvec3 place) {
    return place.x + counts.x * (place.y + counts.y * place.z);
}

vec3 size_voxels(brume_gpu_grid grid) {
    return vec3(grid.cell_counts * CELL_VOXELS);
}

grid_place place_in_grid(brume_gpu_grid grid, vec3 point) {
    /* Adding this rounds to a whole number and leaves it in the mantissa, faster than a conversion.
     */
    const float rounder = 12582912.0;
    point = clamp(point, vec3(1e-3), size_voxels(grid) * 0.999999);
    precise vec3 rounded = (point - 0.5) + rounder, blend = point - (rounded - rounder);
    uvec3 voxel = floatBitsToUint(rounded) - floatBitsToUint(rounder);
    return grid_place(voxel / CELL_VOXELS, index_in(uvec3(5), voxel % CELL_VOXELS), blend);
}

bool is_group_empty(brume_gpu_grid grid, uvec3 cell) {
    uvec3 group_counts = (grid.cell_counts - 1u) / GROUP_CELLS + 1u;
    return grid.occupancy.at[index_in(group_counts, cell / GROUP_CELLS)] == 0u;
}

/* How far a ray runs in a cell, or in its whole group. */
float run_in(uvec3 cell, bool whole_group, vec3 point, vec3 reciprocal_direction) {
    uvec3 inner = whole_group ? GROUP_CELLS - 1u : uvec3(0);
    uvec3 far = mix((cell | inner) + 1u, cell & ~inner, lessThan(reciprocal_direction, vec3(0)));
    return max(smallest((vec3(far * CELL_VOXELS) - point) * reciprocal_direction), 0.0);
}

/* For a point in the grid's box. Where there is no brick, `clear_run` says how far along the ray
 * there is none. */
uint find_brick(brume_gpu_grid grid, grid_place place, vec3 point, vec3 reciprocal_direction,
                out float clear_run) {
    uint brick = grid.indices.at[index_in(grid.cell_counts, place.cell)];
    clear_run = 0.0;
    if (brick == BRUME_NONE)
        clear_run =
            run_in(place.cell, is_group_empty(grid, place.cell), point, reciprocal_direction);
    return brick;
}

/* Values come without the grid's `value_scale`. */
float read_scalar(brume_gpu_grid grid, vec3 point, vec3 reciprocal_direction, out float clear_run) {
    grid_place place = place_in_grid(grid, point);
    uint brick = find_brick(grid, place, point, reciprocal_direction, clear_run);
    if (brick == BRUME_NONE)
        return 0.0;
    /* The usual depth gets code of its own, with constant shifts. */
    return grid.bits == 4u ? sample_brick(grid.bricks, 4u, brick, place)
                           : sample_brick(grid.bricks, grid.bits, brick, place);
}

vec3 read_vector(brume_gpu_grid grid, vec3 point, vec3 reciprocal_direction, out float clear_run) {
    grid_place place = place_in_grid(grid, point);
    uint brick = find_brick(grid, place, point, reciprocal_direction, clear_run);
    vec3 value = vec3(0);
    if (brick != BRUME_NONE) {
        [[unroll]] for (uint i = 0u; i < 3u; i++) value[i] =
            sample_brick(grid.bricks, grid.bits, 3u * brick + i, place);
    }
    return value;
}

/* If the point is outside the grid's box, `clear_run` says how far the ray stays so. */
bool is_outside(brume_gpu_grid grid, vec3 point, vec3 reciprocal_direction, out float clear_run) {
    clear_run = 0.0;
    if (smallest(min(point, size_voxels(grid) - point)) >= 0.0)
        return false;
    vec2 inside = box_interval(point, reciprocal_direction, vec3(0), size_voxels(grid));
    clear_run = inside.y > max(inside.x, 0.0) ? max(inside.x, 0.0) : FAR_AWAY;
    return true;
}

/* The first depth in `span` at which a ray is in a group with bricks, or one before that. */
float skip_empty_groups(brume_gpu_grid grid, vec3 origin, vec3 direction, vec2 span) {
    vec3 reciprocal = safe_reciprocal(direction);
    float nudge = 0.02 * smallest(abs(reciprocal));
    for (uint i = 0u; i < 64u && span.x < span.y; i++) {
        vec3 point = origin + span.x * direction;
        uvec3 cell = place_in_grid(grid, point).cell;
        if (!is_group_empty(grid, cell))
            break;
        span.x += run_in(cell, true, point, reciprocal) + nudge;
    }
    return span.x;
}

#endif
