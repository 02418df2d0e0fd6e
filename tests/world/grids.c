#include "grids.h"

#include "format/bvol_writer.h"

#include <stdio.h>

brume_grid add_grid(brume_grid_desc desc) {
    brume_grid grid;
    MUST(brume_world_add_grid(world, &desc, &grid, &error));
    MUST(brume_world_poll(world, grid.id, true, &error));
    return grid;
}

brume_grid add_grid_file(test_path path) {
    return add_grid((brume_grid_desc){.path = path.text});
}

brume_volume add_volume(brume_volume_desc desc) {
    brume_volume volume;
    MUST(brume_world_add_volume(world, &desc, &volume, &error));
    return volume;
}

static bool append(void *file, brume_bytes bytes, brume_error *unused) {
    (void)unused;
    return fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
}

/* The noise keeps bricks from being shared or compressed away. */
static void write_cube(brume_bvol_writer *writer, int frame, int side) {
    brume_voxel_channel channels[BRUME_CHANNEL_COUNT] = {
        {.volume_from_voxel = brume_affine_identity()}};
    const brume_voxel_box box = {.last = {{side - 1, side - 1, side - 1}}};
    uint64_t random = 1;
    MUST(brume_voxel_grid_create(box, channels->components, &error));
    BRUME_FOR_EACH_INDEX(voxel, box) {
        *brume_voxel_grid_edit(channels->components, voxel) = frame + 1 - random_unit(&random) / 2;
    }
    MUST(brume_bvol_writer_add(writer, channels, 1, &error));
    brume_voxel_channel_free(channels);
}

test_path write_counting_file(const char *name, int frame_count, int side, double fps) {
    const test_path path = scratch_path(name);
    FILE *file = fopen(path.text, "wb");
    brume_bvol_writer *writer = brume_bvol_writer_create(
        &(brume_bvol_writer_desc){.frames_per_second = fps,
                                  .channels[BRUME_CHANNEL_DENSITY].bits = 8,
                                  .write = append,
                                  .user = file});
    for (int frame = 0; frame < frame_count; frame++)
        write_cube(writer, frame, side);
    MUST(brume_bvol_writer_finish(writer, &error));
    brume_bvol_writer_destroy(writer);
    fclose(file);
    return path;
}

int counted_frame(const brume_snapshot_volume *medium) {
    return (int)(medium->frame->channels[BRUME_CHANNEL_DENSITY].max_value - 0.25);
}

double transmittance_between(brume_dvec3 from, brume_dvec3 to) {
    const brume_transmittance_desc desc = {.from = {from.x, from.y, from.z},
                                           .to = {to.x, to.y, to.z}};
    double transmittance = 0;
    MUST(brume_world_transmittance(world, &desc, &transmittance, &error));
    return transmittance;
}
