/* The distance to one occluder. */
#ifndef BRUME_FIELDS_GLSL
#define BRUME_FIELDS_GLSL

#include "render/occlusion/occlusion_layout.h"
#include "render/shared/camera.glsl"

uniform fields_block {
    brume_gpu_occluder_buffer occluders;
    brume_gpu_field_buffer fields;
    uint occluder_count;
    vec3 atlas_scale; /* one over its size */
};
uniform sampler3D field_atlas;

const uint SHAPE_BRICKS = 0u, SHAPE_HEIGHTS = 1u, SHAPE_CAPSULE = 2u;

struct occluder {
    uint shape;
    brume_gpu_field field;
    brume_matrix voxels_from_space;
    vec3 axis_voxels;
    float voxel_m;
};

/* In a space with the world's axes and that origin. */
brume_region bounds_of(uint index, brume_gpu_position origin) {
    return brume_region(offset_between(origin, occluders.at[index].center),
                        occluders.at[index].half_size_m);
}

/* A free slot is far from everything. */
float gap_between(brume_region a, brume_region b) {
    return length(max(abs(a.center - b.center) - a.half_size_m - b.half_size_m, 0.0));
}

occluder load_occluder(uint index, brume_gpu_position origin) {
    brume_gpu_occluder stored = occluders.at[index];
    occluder loaded;
    loaded.shape = SHAPE_CAPSULE;
    loaded.field.opacity = 1.0;
    loaded.field.low = min(stored.axis_voxels, 0.0) - BRUME_CAPSULE_RADIUS_VOXELS;
    loaded.field.high = max(stored.axis_voxels, 0.0) + BRUME_CAPSULE_RADIUS_VOXELS;
    if (stored.field != BRUME_NONE) {
        loaded.field = fields.at[stored.field];
        loaded.shape = loaded.field.first_brick == BRUME_NONE ? SHAPE_HEIGHTS : SHAPE_BRICKS;
    }
    loaded.voxels_from_space = stored.voxels_from_world;
    vec3 shift = transform_vector(stored.voxels_from_world, offset_between(stored.center, origin));
    [[unroll]] for (int row = 0; row < 3; row++) loaded.voxels_from_space.rows[row].w += shift[row];
    loaded.axis_voxels = stored.axis_voxels;
    loaded.voxel_m = stored.voxel_m;
    return loaded;
}

uvec3 corner_in_atlas(uint brick) {
    const uint side = BRUME_ATLAS_SIDE_BRICKS;
    return uvec3(brick % side, brick / side % side, brick / (side * side)) * BRUME_FIELD_BRICK_SIDE;
}

vec3 cells_within(brume_gpu_field field, vec3 voxels) {
    return clamp(voxels * (1.0 / float(BRUME_FIELD_CELL_VOXELS)), vec3(0), field.last_cells);
}

uint entry_at(brume_gpu_field field, vec3 cells) {
    const uint side = BRUME_FIELD_BLOCK_CELLS;
    uvec3 block = uvec3(cells) / side, cell = uvec3(cells) % side;
    uint entry = field.table.at[(block.z * field.counts.y + block.y) * field.counts.x + block.x];
    return entry < BRUME_FIELD_PAGE
               ? entry
               : field.table
                     .at[entry - BRUME_FIELD_PAGE + (cell.z * side + cell.y) * side + cell.x];
}

uint level_of_entry(uint entry) {
    return entry % (1u << BRUME_FIELD_LEVEL_BITS);
}

/* Without ldexp's care for extremes. */
float two_to_minus(uint power) {
    return uintBitsToFloat((127u - power) << 23);
}

/* Outside the bounds, the way to them is the least that the distance can be. */
float read_bricks(brume_gpu_field field, vec3 voxels) {
    vec3 cells = cells_within(field, voxels);
    uint entry = entry_at(field, cells);
    vec3 texel =
        vec3(corner_in_atlas(field.first_brick + (entry >> BRUME_FIELD_LEVEL_BITS))) + 0.5 +
        float(BRUME_FIELD_CELL_VOXELS) * fract(cells * two_to_minus(level_of_entry(entry)));
    float stored = textureLod(field_atlas, texel * atlas_scale, 0.0).r;
    float gap = distance(voxels, clamp(voxels, field.low, field.high));
    return gap > 0.0 ? max(stored, gap) : stored;
}

/* To the plane that touches the ground below. */
float read_heights(brume_gpu_field field, vec3 voxels) {
    vec2 place = clamp(voxels.xz, vec2(0), vec2(field.counts.xz - 1u) - 1e-3),
         shares = fract(place);
    uint first = uint(place.y) * field.counts.x + uint(place.x), next = first + field.counts.x;
    vec4 heights = uintBitsToFloat(uvec4(field.table.at[first], field.table.at[first + 1u],
                                         field.table.at[next], field.table.at[next + 1u]));
    vec2 rows = mix(heights.xz, heights.yw, shares.x),
         columns = mix(heights.xy, heights.zw, shares.y);
    vec3 normal = vec3(columns.x - columns.y, 1, rows.x - rows.y);
    float above = (voxels.y - mix(rows.x, rows.y, shares.y)) / length(normal);
    float outside = distance(voxels.xz, place);
    return outside < 0.01 ? above : length(vec2(max(above, 0.0), outside));
}

float read_capsule(vec3 axis, vec3 voxels) {
    float along = saturate(dot(voxels, axis) / (dot(axis, axis) + 1e-12));
    return distance(voxels, along * axis) - BRUME_CAPSULE_RADIUS_VOXELS;
}

/* Negative inside. */
float distance_in_voxels(occluder from, vec3 voxels) {
    if (from.shape == SHAPE_BRICKS)
        return read_bricks(from.field, voxels);
    return from.shape == SHAPE_HEIGHTS ? read_heights(from.field, voxels)
                                       : read_capsule(from.axis_voxels, voxels);
}

float distance_to(occluder from, vec3 position) {
    return from.voxel_m *
           distance_in_voxels(from, transform_point(from.voxels_from_space, position));
}

/* Between the samples that a point is read from. */
float spacing_in_voxels(occluder of, vec3 voxels) {
    return of.shape == SHAPE_BRICKS
               ? float(1u << level_of_entry(entry_at(of.field, cells_within(of.field, voxels))))
               : 1.0;
}

float skin_voxels(occluder of) {
    return of.shape == SHAPE_BRICKS ? BRUME_FIELD_SKIN_VOXELS : 0.0;
}

#endif
