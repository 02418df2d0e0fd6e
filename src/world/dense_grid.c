#include "world/dense_grid.h"

#include "format/volume_dense.h"
#include "world/fields.h"
#include "world/sources.h"

static bool describe_channels(brume_grid_desc desc, brume_dense_grid *dense, brume_error *error) {
    brume_field_default(desc.voxel_size, 3, false, 1);
    const brume_field_range ranges[] = {
        BRUME_RANGE_OF(&desc, voxel_size, 1 / BRUME_MAX_MAGNITUDE, BRUME_MAX_MAGNITUDE),
        BRUME_SIGNED(&desc, origin),
    };
    const float *const values[BRUME_CHANNEL_COUNT] = {
        [BRUME_CHANNEL_DENSITY] = desc.values,      [BRUME_CHANNEL_TEMPERATURE] = desc.temperatures,
        [BRUME_CHANNEL_FLAME] = desc.flames,        [BRUME_CHANNEL_COLOR] = desc.colors,
        [BRUME_CHANNEL_VELOCITY] = desc.velocities,
    };
    for (brume_channel channel = 0; channel < BRUME_CHANNEL_COUNT; channel++)
        dense[channel] = (brume_dense_grid){
            .values = values[channel],
            .voxel_counts = {{desc.counts[0], desc.counts[1], desc.counts[2]}},
            .volume_from_voxel =
                brume_affine_compose(brume_dvec3_from(desc.origin), (const double[]){0, 0, 0, 1},
                                     brume_dvec3_from(desc.voxel_size)),
            .bits = channel == BRUME_CHANNEL_DENSITY ? desc.bits : 0,
        };
    return brume_fields_check(ranges, BRUME_COUNT(ranges), error) &&
           brume_volume_bits_check(desc.bits, error);
}

bool brume_dense_grid_build(const brume_grid_desc *desc, brume_volume_frame *frame,
                            brume_bvol_description *description, brume_error *error) {
    brume_dense_grid dense[BRUME_CHANNEL_COUNT];
    if (!describe_channels(*desc, dense, error) ||
        !brume_volume_frame_from_dense(dense, frame, error))
        return false;
    *description = (brume_bvol_description){
        .frame_count = 1,
        .mip_count = 1,
        .frames_per_second = 24,
        .bounds = frame->bounds,
        .smoke_channel = frame->smoke_channel,
    };
    for (brume_channel channel = 0; channel < BRUME_CHANNEL_COUNT; channel++)
        description->channels[channel] = (brume_bvol_channel){
            .bits = frame->channels[channel].bits,
            .volume_from_voxel = dense[channel].volume_from_voxel,
            .statistics = brume_brick_grid_measure(&frame->channels[channel]),
        };
    return true;
}

bool brume_dense_grid_pack(const brume_grid_desc *desc, brume_writer *bytes, brume_error *error) {
    if (!desc->fill_frame)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "an animation needs fill_frame");
    if (desc->frame_count > BRUME_BVOL_MAX_FRAMES)
        return brume_fail(error, BRUME_ERROR_LIMIT, "frame_count is %u; the limit is %u",
                          desc->frame_count, BRUME_BVOL_MAX_FRAMES);
    brume_dense_grid dense[BRUME_CHANNEL_COUNT];
    const brume_dense_animation animation = {.grids = dense,
                                             .frame_count = BRUME_MAX(desc->frame_count, 1),
                                             .fill_frame = desc->fill_frame,
                                             .user = desc->user};
    return describe_channels(*desc, dense, error) &&
           brume_dense_animation_pack(&animation, bytes, error);
}
