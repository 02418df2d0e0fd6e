#include "import/vdb/frustum.h"

/* A frustum fills about a third of its box, and its near voxels are its smallest. */
#define VOXELS_PER_SOURCE_VOXEL 8.0
#define MAX_VOXELS 0x1p26

/* A frustum keeps a box's faces flat, so its corners bound it. */
static brume_box bounds_of(const brume_vdb_grid *grid, const brume_voxel_channel *voxels,
                           brume_voxel_box box) {
    brume_box bounds = brume_box_empty();
    for (int corner = 0; corner < 8; corner++) {
        brume_dvec3 point;
        for (int axis = 0; axis < 3; axis++)
            point.raw[axis] = corner >> axis & 1 ? box.last.raw[axis] + 1 : box.first.raw[axis] - 1;
        point = brume_affine_point(&voxels->volume_from_voxel, point);
        bounds = brume_box_include(bounds, brume_vdb_volume_from_voxel(grid, point));
    }
    return bounds;
}

static void resample(const brume_vdb_grid *grid, const brume_voxel_channel *source,
                     brume_voxel_box box, brume_voxel_channel *target) {
    brume_affine voxel_from_index;
    brume_affine_invert(&source->volume_from_voxel, &voxel_from_index);
    BRUME_FOR_EACH_INDEX(voxel, box) {
        brume_dvec3 point = {{voxel.x, voxel.y, voxel.z}};
        point = brume_affine_point(&target->volume_from_voxel, point);
        point = brume_affine_point(&voxel_from_index, brume_vdb_voxel_from_volume(grid, point));
        for (int component = 0; component < 3 && source->components[component].table; component++) {
            const float value = brume_voxel_grid_sample(&source->components[component], point);
            if (value != 0)
                *brume_voxel_grid_edit(&target->components[component], voxel) = value;
        }
    }
}

bool brume_vdb_resample_frustum(const brume_vdb_grid *grid, brume_voxel_channel *voxels,
                                brume_error *error) {
    const brume_voxel_box source_box = brume_voxel_channel_extent(voxels).box;
    const brume_uvec3 counts = brume_voxel_box_counts(source_box);
    const brume_box bounds = bounds_of(grid, voxels, source_box);
    const brume_dvec3 size = brume_box_size(bounds), origin = bounds.min;
    const double wanted =
        VOXELS_PER_SOURCE_VOXEL * (counts.x + 2) * (counts.y + 2) * (counts.z + 2);
    const double side = fmax(cbrt(size.x * size.y * size.z / fmin(wanted, MAX_VOXELS)),
                             brume_dvec3_length(size) / BRUME_MAX_CELLS_ALONG_AXIS);
    brume_voxel_channel cubic = {
        .volume_from_voxel = {
            {{side, 0, 0, origin.x}, {0, side, 0, origin.y}, {0, 0, side, origin.z}}}};
    if (!isfinite(brume_dvec3_length(size)) ||
        !brume_voxel_transform_is_valid(&cubic.volume_from_voxel))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "its frustum is flat or out of range");
    brume_voxel_box box = {0};
    for (int axis = 0; axis < 3; axis++)
        box.last.raw[axis] = (int32_t)ceil(size.raw[axis] / side);
    bool fits = true;
    for (int component = 0; fits && component < 3 && voxels->components[component].table;
         component++)
        fits = brume_voxel_grid_create(box, &cubic.components[component], error);
    if (fits)
        resample(grid, voxels, box, &cubic);
    brume_voxel_channel_free(voxels);
    *voxels = cubic;
    return fits;
}
