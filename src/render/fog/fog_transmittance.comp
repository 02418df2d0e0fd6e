#version 460
/* The share of a column's view that ends in each cell's fog, behind whatever layers lie before it.
 * It is negative for a cell that no pixel reads. */
#include "gpu/dispatch.glsl"

#include "render/fog/fog.glsl"
#include "render/transparency/transmittance.glsl"

uniform weights_block {
    brume_fog_column_buffer columns;
    brume_float_output weights;
};

/* Pixels blend the columns around them. */
float farthest_around(ivec2 column) {
    float farthest_m = 0.0;
    [[unroll]] for (int i = 0; i < 9; i++) {
        ivec2 at = clamp(column + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(froxels.counts.xy) - 1);
        farthest_m = max(farthest_m, columns.at[froxel_index(uvec3(at, 0))].farthest_m);
    }
    return farthest_m;
}

void main() {
    uvec3 cell = uvec3(thread_pixel(), gl_WorkGroupID.z);
    if (any(greaterThanEqual(cell, froxels.counts)))
        return;
    vec2 depths =
        vec2(slice_depth(froxels, float(cell.z)), slice_depth(froxels, float(cell.z + 1u)));
    if (cell.z > 0u && depths.x > farthest_around(ivec2(cell.xy))) {
        weights.at[froxel_index(cell)] = -1.0;
        return;
    }
    camera_ray ray = ray_at(frame.camera, (vec2(cell.xy) + 0.5) * float(froxels.tile_px));
    float before = fog_depth_before(ray, depths.x),
          own = max(fog_depth_before(ray, depths.y) - before, 0.0);
    brume_fog_column column = columns.at[froxel_index(uvec3(cell.xy, 0))];
    float absorbed = 0.0;
    if (column.absorbance > 0.0)
        absorbed = column.absorbance * share_before(fit_moments(column.moments),
                                                    warp_depth(0.5 * (depths.x + depths.y)));
    /* A column that just misses the fog still has to give its neighbours' pixels some light. */
    weights.at[froxel_index(cell)] = exp(-before - absorbed) * (stopped_share(own) + 1e-12);
}
