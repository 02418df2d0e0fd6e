#include "packing/fixture.h"

#include "base/sequence.h"
#include "transcode/volume/transcode_volume.h"

#include <math.h>

enum {
    DEPTH_STEPS = 500
};

const brume_bvol *try_pack(const char *path, const char *settings_json) {
    static brume_bvol volume;
    brume_sequence sequence;
    if (!brume_sequence_find(path, ".vdb", NULL, &sequence, &latest.error))
        return NULL;
    json_t *settings = json_loads(settings_json ? settings_json : "{}", 0, NULL);
    json_t *numbers = json_array();
    for (size_t i = 0; i < sequence.count; i++)
        json_array_append_new(numbers, json_integer(sequence.numbers[i]));
    json_object_set_new(settings, "numbers", numbers);
    char *text = json_dumps(settings, 0);
    run_transcoder(brume_transcode_volume, (const char *const *)sequence.paths, sequence.count,
                   text);
    free(text);
    json_decref(settings);
    brume_sequence_free(&sequence);
    if (!latest.succeeded)
        return NULL;
    assert_succeeds(brume_bvol_open(brume_writer_bytes(&latest.result), &volume, &latest.error),
                    latest.error);
    return &volume;
}

const brume_bvol *pack(test_path path, const char *settings_json) {
    const brume_bvol *volume = try_pack(path.text, settings_json);
    if (!volume)
        fail_msg("%s: %s", path.text, latest.error.message);
    return volume;
}

const brume_volume_frame *load(const brume_bvol *volume, uint32_t frame, uint32_t mip) {
    static brume_volume_frame loaded;
    brume_volume_frame_free(&loaded);
    brume_error error;
    assert_succeeds(brume_bvol_load(volume, frame, mip, BRUME_CHANNELS_ALL, &loaded, &error),
                    error);
    return &loaded;
}

double soft_ball(brume_dvec3 point) {
    return fmax(1 - brume_dvec3_dot(point, point) / 100, 0);
}

double value_at(const brume_brick_grid *grid, brume_dvec3 point, uint32_t component) {
    brume_affine voxel_from_volume;
    if (!brume_affine_invert(&grid->volume_from_voxel, &voxel_from_volume))
        return 0;
    return brume_brick_grid_sample(grid, brume_affine_point(&voxel_from_volume, point), component);
}

double smoke_at(const brume_volume_frame *frame, double x, double y, double z) {
    return value_at(&frame->channels[frame->smoke_channel], (brume_dvec3){{x, y, z}}, 0);
}

double smoke_depth(const brume_volume_frame *frame, brume_dvec3 point, int axis) {
    const brume_brick_grid *grid = &frame->channels[frame->smoke_channel];
    brume_affine voxel_from_volume;
    assert_true(brume_affine_invert(&grid->volume_from_voxel, &voxel_from_volume));
    const double step = brume_box_size(frame->bounds).raw[axis] / DEPTH_STEPS;
    double sum = 0;
    for (int i = 0; i < DEPTH_STEPS; i++) {
        point.raw[axis] = frame->bounds.min.raw[axis] + (i + 0.5) * step;
        sum += brume_brick_grid_sample(grid, brume_affine_point(&voxel_from_volume, point), 0);
    }
    return sum * step;
}
