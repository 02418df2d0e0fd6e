/* Going through the lights that can reach a part of the view. */
#ifndef BRUME_CLUSTERS_GLSL
#define BRUME_CLUSTERS_GLSL

#include "render/light/lights.glsl"

uniform light_clusters_block {
    brume_uint_buffer light_clusters;
    brume_cluster_grid cluster_grid;
};

uint cluster_slice(float depth_m) {
    float slice = log2(max(depth_m, 1e-30)) * cluster_grid.slice_scale + cluster_grid.slice_offset;
    return uint(clamp(slice, 0.0, float(BRUME_CLUSTER_SLICES - 1u)));
}

uint cluster_tile_start(uvec2 tile) {
    return (tile.y * cluster_grid.tile_counts.x + tile.x) * cluster_grid.tile_words;
}

uint cluster_mask_start(uint tile_start, uint use, uint slice) {
    return tile_start + cluster_grid.mask_start +
           (use * BRUME_CLUSTER_SLICES + slice) * cluster_grid.mask_words;
}

struct light_cursor {
    uint use;
    uint next_unsorted, unsorted_count; /* the suns, or all lights if there are no clusters */
    uint next_word, end_word, first_entry, mask;
};

light_cursor find_lights(ivec2 pixel, float depth_m, uint use) {
    if (!WITH(CLUSTERS) || cluster_grid.is_used == 0u)
        return light_cursor(use, 0u, light_counts.in_view, 0u, 0u, 0u, 0u);
    uint tile = cluster_tile_start(uvec2(pixel) >> cluster_grid.tile_shift);
    uint words = cluster_mask_start(tile, use, cluster_slice(depth_m));
    return light_cursor(use, 0u, light_counts.suns, words,
                        words + (light_clusters.at[tile] + 31u) / 32u, tile + 1u - 32u, 0u);
}

bool next_unsorted(inout light_cursor cursor, out uint light) {
    while (cursor.next_unsorted < cursor.unsorted_count) {
        light = cursor.next_unsorted++;
        if (light_has(light, 1u << cursor.use))
            return true;
    }
    return false;
}

/* False if the mask still has lamps, or was the last. */
bool load_mask(inout light_cursor cursor, bool in_step) {
    if (cursor.mask != 0u || cursor.next_word >= cursor.end_word)
        return false;
    cursor.mask = light_clusters.at[cursor.next_word++];
    cursor.first_entry += 32u;
    if (in_step)
        cursor.mask = subgroupOr(cursor.mask);
    return true;
}

/* That of the lowest bit. */
uint light_of_bit(light_cursor cursor, uint bits) {
    return light_clusters.at[cursor.first_entry + uint(findLSB(bits))] % BRUME_MAX_LIGHTS_IN_VIEW;
}

bool take_from_mask(inout light_cursor cursor, out uint light) {
    if (cursor.mask == 0u)
        return false;
    light = light_of_bit(cursor, cursor.mask);
    cursor.mask &= cursor.mask - 1u;
    return true;
}

bool next_light(inout light_cursor cursor, out uint light) {
    if (next_unsorted(cursor, light))
        return true;
    while (load_mask(cursor, false)) {
    }
    return take_from_mask(cursor, light);
}

#endif
