#include "render/volume/extent.h"

#include "render/shared/convert.h"

brume_volume_extent brume_extent_of(const brume_affine *relative_from_voxel, brume_box box_voxels) {
    brume_volume_extent extent = {.bounds = brume_affine_box(relative_from_voxel, box_voxels),
                                  .voxel_m =
                                      cbrt(fabs(brume_affine_determinant(relative_from_voxel)))};
    for (int i = 0; i < 8; i++) {
        brume_dvec3 corner;
        for (int axis = 0; axis < 3; axis++)
            corner.raw[axis] = (i >> axis & 1 ? box_voxels.max : box_voxels.min).raw[axis];
        extent.corners[i] = brume_affine_point(relative_from_voxel, corner);
    }
    return extent;
}

brume_vec2 brume_extent_depths(const brume_volume_extent *extent, brume_dvec3 direction) {
    brume_vec2 depths = {{INFINITY, -INFINITY}};
    for (int i = 0; i < 8; i++) {
        const float depth = (float)brume_dvec3_dot(extent->corners[i], direction);
        depths = (brume_vec2){{BRUME_MIN(depths.x, depth), BRUME_MAX(depths.y, depth)}};
    }
    return depths;
}

brume_volume_entry brume_extent_entry(const brume_volume_extent *extent, uint32_t volume,
                                      double nearest) {
    const brume_dvec3 center = brume_box_center(extent->bounds);
    double radius_m = 0;
    /* The other four corners mirror these. */
    for (int i = 0; i < 4; i++)
        radius_m =
            fmax(radius_m, brume_dvec3_length(brume_dvec3_subtract(extent->corners[i], center)));
    return (brume_volume_entry){brume_vec3_from(center), (float)radius_m, (float)fmax(nearest, 0),
                                volume};
}

static int compare_entries(const void *a, const void *b) {
    const brume_volume_entry *first = a, *second = b;
    if (first->nearest != second->nearest)
        return first->nearest < second->nearest ? -1 : 1;
    return (int)first->volume - (int)second->volume;
}

void brume_sort_entries(brume_volume_entry *entries, size_t count) {
    if (count > 1)
        qsort(entries, count, sizeof *entries, compare_entries);
}
