/* Writing packed volumes. */
#include "api/arguments.h"
#include "base/file.h"
#include "base/jobs.h"
#include "format/bvol.h"
#include "world/sources.h"

#include <inttypes.h>

/* Those of the cells that are not empty, at the finest mip. */
static uint64_t count_grid_voxels(const brume_bvol *bvol, uint32_t index, brume_channel channel) {
    enum {
        CELL_VOXELS = 4 * 4 * 4
    };
    brume_volume_frame frame;
    brume_bvol_load(bvol, index, 0, BRUME_CHANNEL_BIT(channel), &frame, &(brume_error){0});
    const brume_brick_grid *grid = &frame.channels[channel];
    const size_t group_count = brume_brick_grid_group_count(grid);
    uint64_t cell_count = 0;
    for (size_t group = 0; group < group_count; group++)
        cell_count += (uint64_t)__builtin_popcount(grid->occupancy[group]);
    brume_volume_frame_free(&frame);
    return cell_count * CELL_VOXELS;
}

static uint64_t count_voxels(brume_bytes bytes) {
    brume_bvol bvol;
    if (!brume_bvol_open(bytes, &bvol, &(brume_error){0}))
        return 0;
    uint64_t count = 0;
    for (uint32_t frame = 0; frame < bvol.description.frame_count; frame++)
        for (brume_channel channel = 0; channel < BRUME_CHANNEL_COUNT; channel++)
            if (bvol.description.channels[channel].bits &&
                brume_bvol_stored_frame(&bvol, frame) == frame)
                count += count_grid_voxels(&bvol, frame, channel);
    return count;
}

static void report_speed(const brume_log *log, const char *path, brume_bytes bytes,
                         double seconds) {
    const uint64_t count = count_voxels(bytes);
    brume_log_print(log, BRUME_LOG_NOTE,
                    "%s: packed %" PRIu64 " voxels in %.2f s, %.1f million voxels a second", path,
                    count, seconds, (double)count / seconds / 1e6);
}

static bool write_packed(brume_context *context, const brume_volume_source *source,
                         const char *path) {
    brume_error *error = &context->error;
    brume_store *store = brume_world_store(context->world);
    const uint32_t earlier_transcodes = brume_store_transcode_count(store);
    const double start_seconds = brume_clock_seconds();
    brume_fetch *fetch = brume_fetch_volume(store, source, &context->log, error);
    brume_bytes bytes;
    const bool packed = fetch && brume_fetch_result(fetch, true, &bytes, error) == BRUME_OK &&
                        brume_file_write(path, bytes, error);
    if (packed && brume_store_transcode_count(store) == earlier_transcodes)
        brume_log_print(&context->log, BRUME_LOG_NOTE, "%s: copied from the store", path);
    else if (packed)
        report_speed(&context->log, path, bytes, brume_clock_seconds() - start_seconds);
    brume_fetch_release(fetch);
    return packed;
}

static bool pack(brume_context *context, const brume_pack_desc *desc) {
    brume_error *error = &context->error;
    if (!BRUME_REQUIRE(context, desc->input_path) || !BRUME_REQUIRE(context, desc->output_path))
        return false;
    if (!brume_path_has_extension(desc->output_path, ".bvol"))
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "%s: a packed volume's name must end in .bvol", desc->output_path);
    if (brume_path_has_extension(desc->input_path, ".bvol"))
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: it is packed already",
                          desc->input_path);
    const brume_volume_source source = {.path = desc->input_path,
                                        .grid_name = desc->grid_name,
                                        .bits = desc->bits,
                                        .fps = desc->fps};
    return write_packed(context, &source, desc->output_path);
}

brume_result brume_pack(brume_context *context, const brume_pack_desc *desc) {
    brume_pack_desc whole;
    return BRUME_CALL(context, BRUME_READ(context, desc, &whole) && pack(context, &whole));
}
