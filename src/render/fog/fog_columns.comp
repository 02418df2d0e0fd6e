#version 460
/* Reduces each tile of pixels to its farthest depth and to a mip of its layers' moments. */
#include "gpu/dispatch.glsl"

#include "render/fog/fog.glsl"
#include "render/surface/surface.glsl"
#include "render/transparency/transmittance.glsl"

uniform columns_block {
    brume_fog_column_output columns;
};

shared brume_fog_column parts[GROUP_SIZE];

void add_to(inout brume_fog_column total, brume_fog_column part) {
    total.farthest_m = max(total.farthest_m, part.farthest_m);
    total.absorbance += part.absorbance;
    [[unroll]] for (int i = 0; i < 6; i++) total.moments[i] += part.moments[i];
}

brume_fog_column column_of_pixel(ivec2 pixel) {
    brume_fog_column column =
        brume_fog_column(load_surface_depth(pixel), 0.0, float[6](0, 0, 0, 0, 0, 0));
    column.absorbance =
        mean_of(load_layer_totals(pixel).rgb) / float(froxels.tile_px * froxels.tile_px);
    if (column.absorbance > 0.0) [[unroll]]
        for (int i = 0; i < 6; i++)
            column.moments[i] =
                column.absorbance * layer_moments.at[index_of_pixel(pixel)].powers[i];
    return column;
}

void main() {
    uint index = thread_index() / BRUME_COLUMN_THREADS,
         member = thread_index() % BRUME_COLUMN_THREADS;
    uvec2 corner = uvec2(index % froxels.counts.x, index / froxels.counts.x) * froxels.tile_px;
    brume_fog_column total = brume_fog_column(0.0, 0.0, float[6](0, 0, 0, 0, 0, 0));
    for (uint i = member; i < froxels.tile_px * froxels.tile_px; i += BRUME_COLUMN_THREADS) {
        uvec2 pixel = corner + uvec2(i % froxels.tile_px, i / froxels.tile_px);
        add_to(total, column_of_pixel(ivec2(min(pixel, frame.camera.size_px - 1u))));
    }
    parts[gl_LocalInvocationIndex] = total;
    barrier();
    if (member != 0u || index >= froxels.counts.x * froxels.counts.y)
        return;
    [[unroll]] for (uint i = 1u; i < BRUME_COLUMN_THREADS; i++)
        add_to(total, parts[gl_LocalInvocationIndex + i]);
    [[unroll]] for (int i = 0; i < 6; i++) total.moments[i] /= max(total.absorbance, 1e-30);
    columns.at[index] = total;
}
