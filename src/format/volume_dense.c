#include "format/volume_dense.h"

#include "format/brick.h"
#include "format/brick_builder.h"
#include "format/volume_occlusion.h"

static bool check_grid(const brume_dense_grid *dense, brume_error *error) {
    if (dense->bits && !brume_brick_bits_are_valid(dense->bits))
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "bits is %u, not 2, 4 or 8", dense->bits);
    if (!brume_voxel_transform_is_valid(&dense->volume_from_voxel))
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "its transform is flat or out of range");
    brume_uvec3 cell_counts;
    for (int axis = 0; axis < 3; axis++) {
        if (dense->voxel_counts.raw[axis] == 0)
            return brume_fail(error, BRUME_ERROR_ARGUMENT, "it has no voxels along %c",
                              "xyz"[axis]);
        cell_counts.raw[axis] = dense->voxel_counts.raw[axis] / BRUME_BRICK_SPAN;
    }
    return brume_brick_grid_check_size(cell_counts, error);
}

/* A block is looked up once for each of its rows. */
static void copy_component(const float *values, brume_channel channel, brume_voxel_box box,
                           brume_voxel_grid *grid) {
    const size_t stride = brume_channel_component_count(channel);
    size_t next = 0;
    float *row = NULL;
    BRUME_FOR_EACH_INDEX(voxel, box) {
        const float value = values[stride * next++];
        const int32_t place = voxel.x % BRUME_BLOCK_SIDE;
        row = place ? row : NULL;
        if (value == 0 || !brume_voxel_is_valid(value, channel == BRUME_CHANNEL_VELOCITY))
            continue;
        row = row ? row : brume_voxel_grid_edit(grid, voxel) - place;
        row[place] = value;
    }
}

static bool copy_voxels(const brume_dense_grid *dense, brume_channel channel,
                        brume_voxel_channel *voxels, brume_error *error) {
    brume_voxel_box box = {0};
    for (int axis = 0; axis < 3; axis++)
        box.last.raw[axis] = (int32_t)dense->voxel_counts.raw[axis] - 1;
    voxels->volume_from_voxel = dense->volume_from_voxel;
    const uint32_t component_count = brume_channel_component_count(channel);
    for (uint32_t component = 0; component < component_count; component++) {
        brume_voxel_grid *grid = &voxels->components[component];
        if (!brume_voxel_grid_create(box, grid, error))
            return false;
        copy_component(dense->values + component, channel, box, grid);
    }
    return true;
}

static uint32_t bits_of(const brume_dense_grid *dense, brume_channel channel) {
    return dense->bits ? dense->bits : brume_channel_default_bits(channel);
}

static bool find_smoke(const brume_dense_grid *grids, brume_channel *smoke, brume_error *error) {
    for (*smoke = BRUME_CHANNEL_DENSITY; *smoke <= BRUME_CHANNEL_FLAME; ++*smoke)
        if (grids[*smoke].values)
            return true;
    return brume_fail(error, BRUME_ERROR_ARGUMENT,
                      "a volume needs a density, temperature or flame grid");
}

static bool build_channel(const brume_dense_grid *dense, brume_channel channel,
                          brume_voxel_channel *voxels, brume_volume_frame *frame,
                          brume_error *error) {
    const uint32_t bits = bits_of(dense, channel);
    brume_bounded_grid built;
    if (!check_grid(dense, error) || !copy_voxels(dense, channel, voxels, error) ||
        !brume_brick_grid_build(voxels, brume_channel_component_count(channel), bits, &built,
                                error))
        return brume_fail_within(error, "the %s grid", brume_channel_name(channel));
    frame->channels[channel] = built.grid;
    frame->bounds = brume_bounds_include_grid(frame->bounds, &built);
    return true;
}

bool brume_volume_frame_from_dense(const brume_dense_grid grids[BRUME_CHANNEL_COUNT],
                                   brume_volume_frame *frame, brume_error *error) {
    *frame = (brume_volume_frame){0};
    brume_channel smoke;
    if (!find_smoke(grids, &smoke, error))
        return false;
    *frame = (brume_volume_frame){.bounds = brume_box_empty(), .smoke_channel = smoke};
    brume_voxel_channel voxels[BRUME_CHANNEL_COUNT] = {0};
    bool built = true;
    for (brume_channel channel = 0; built && channel < BRUME_CHANNEL_COUNT; channel++)
        if (grids[channel].values)
            built = build_channel(&grids[channel], channel, &voxels[channel], frame, error);
    if (built)
        frame->occlusion = brume_occlusion_bake(&voxels[smoke], frame->bounds);
    else
        brume_volume_frame_free(frame);
    for (brume_channel channel = 0; channel < BRUME_CHANNEL_COUNT; channel++)
        brume_voxel_channel_free(&voxels[channel]);
    return built;
}

static bool append(void *packed, brume_bytes bytes, brume_error *error) {
    (void)error;
    brume_write_bytes(packed, bytes.data, bytes.size);
    return true;
}

bool brume_dense_frame_pack(const brume_dense_grid grids[BRUME_CHANNEL_COUNT],
                            brume_bvol_writer *writer, brume_error *error) {
    brume_voxel_channel voxels[BRUME_CHANNEL_COUNT] = {0};
    bool packed = true;
    for (brume_channel channel = 0; packed && channel < BRUME_CHANNEL_COUNT; channel++)
        packed = !grids[channel].values ||
                 copy_voxels(&grids[channel], channel, &voxels[channel], error);
    packed = packed && brume_bvol_writer_add(writer, voxels, 1, error);
    for (brume_channel channel = 0; channel < BRUME_CHANNEL_COUNT; channel++)
        brume_voxel_channel_free(&voxels[channel]);
    return packed;
}

bool brume_dense_animation_pack(const brume_dense_animation *animation, brume_writer *bytes,
                                brume_error *error) {
    const brume_dense_grid *grids = animation->grids;
    brume_bvol_writer_desc desc = {.write = append, .user = bytes};
    if (!find_smoke(grids, &desc.smoke_channel, error))
        return false;
    for (brume_channel channel = 0; channel < BRUME_CHANNEL_COUNT; channel++) {
        if (grids[channel].values && !check_grid(&grids[channel], error))
            return brume_fail_within(error, "the %s grid", brume_channel_name(channel));
        desc.channels[channel].bits = grids[channel].values ? bits_of(&grids[channel], channel) : 0;
    }
    brume_bvol_writer *writer = brume_bvol_writer_create(&desc);
    bool packed = true;
    for (uint32_t frame = 0; packed && frame < animation->frame_count; frame++) {
        animation->fill_frame(animation->user, frame);
        packed = brume_dense_frame_pack(grids, writer, error);
    }
    packed = packed && brume_bvol_writer_finish(writer, error);
    brume_bvol_writer_destroy(writer);
    return packed;
}
