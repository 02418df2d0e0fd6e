/* Lists the grids of every frame first, since any of them may be missing from some, then packs one
 * frame at a time. */
#include "transcode/volume/transcode_volume.h"

#include "base/file.h"
#include "format/brick.h"
#include "format/bvol_writer.h"
#include "format/velocity_fit.h"
#include "format/velocity_spread.h"
#include "import/vdb/catalog.h"
#include "import/vdb/voxels.h"

#include <inttypes.h>
#include <stdio.h>
#include <zstd.h>

enum {
    FORMAT_VERSION = 4,
    /* A leaf becomes eight bricks, and more along the surface. */
    MAX_LEAVES = BRUME_MAX_BRICKS / 16
};

typedef struct volume_settings {
    const char *grid;
    int bits;
    double fps;
    json_t *numbers;
} volume_settings;

typedef struct volume_packer {
    const brume_transcode_job *job;
    volume_settings settings;
    brume_vdb_catalog catalog;
    brume_grid_choice choice;
    char *labels[BRUME_CHANNEL_COUNT];
    brume_vdb_repairs repairs[BRUME_CHANNEL_COUNT];
    brume_bvol_writer *writer;
    brume_velocity_fit *velocity_fit;
} volume_packer;

static double frame_duration(const volume_packer *packer, size_t frame) {
    const json_t *numbers = packer->settings.numbers;
    if (frame + 1 >= json_array_size(numbers))
        return 1;
    return json_number_value(json_array_get(numbers, frame + 1)) -
           json_number_value(json_array_get(numbers, frame));
}

static bool read_settings(volume_packer *packer, brume_error *error) {
    volume_settings *settings = &packer->settings;
    json_error_t fault;
    if (json_unpack_ex((json_t *)packer->job->settings, &fault, JSON_STRICT, "{s?s s?i s?F s?o}",
                       "grid", &settings->grid, "bits", &settings->bits, "fps", &settings->fps,
                       "numbers", &settings->numbers) != 0)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "bad settings: %s", fault.text);
    if (settings->bits && !brume_brick_bits_are_valid(settings->bits))
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "bits is %d, not 2, 4 or 8", settings->bits);
    double frame_count = 0;
    for (size_t frame = 0; frame < packer->job->path_count; frame++) {
        if (frame_duration(packer, frame) < 1)
            return brume_fail(error, BRUME_ERROR_ARGUMENT, "the frames' numbers must rise");
        frame_count += frame_duration(packer, frame);
    }
    return frame_count <= BRUME_BVOL_MAX_FRAMES ||
           brume_fail(error, BRUME_ERROR_LIMIT, "the sequence spans %.0f frames; the limit is %u",
                      frame_count, BRUME_BVOL_MAX_FRAMES);
}

typedef bool frame_function(volume_packer *packer, size_t frame, brume_vdb_file *file,
                            brume_error *error);

static bool for_each_frame(volume_packer *packer, frame_function *function, brume_error *error) {
    const brume_transcode_job *job = packer->job;
    for (size_t frame = 0; frame < job->path_count; frame++) {
        brume_vdb_file *file = brume_vdb_open(job->paths[frame], error);
        const bool succeeded = file && function(packer, frame, file, error);
        brume_vdb_close(file);
        if (succeeded)
            continue;
        if (job->path_count > 1)
            brume_error_prefix(error, "%s", brume_path_name(job->paths[frame]));
        return false;
    }
    return true;
}

static bool list_frame(volume_packer *packer, size_t frame, brume_vdb_file *file,
                       brume_error *error) {
    (void)frame;
    return brume_vdb_catalog_add(&packer->catalog, file, error);
}

static bool read_channel(volume_packer *packer, brume_vdb_file *file, brume_channel channel,
                         brume_voxel_channel *voxels, brume_error *error) {
    size_t index;
    if (!packer->choice.grids[channel] ||
        !brume_vdb_find(file, packer->choice.grids[channel], &index))
        return true;
    const brume_vdb_entry entry = brume_vdb_entry_at(file, index);
    const brume_vdb_conversion conversion = {
        .channel = channel,
        .is_level_set =
            entry.is_level_set && entry.kind == BRUME_VDB_REAL && channel == BRUME_CHANNEL_DENSITY,
        .max_leaves = MAX_LEAVES / brume_channel_component_count(channel),
    };
    brume_vdb_grid *grid = brume_vdb_grid_read(file, index, error);
    const bool succeeded =
        grid && brume_vdb_convert(grid, &conversion, voxels, &packer->repairs[channel], error);
    brume_vdb_grid_free(grid);
    return succeeded || brume_fail_within(error, "grid \"%s\"", packer->labels[channel]);
}

static bool pack_frame(volume_packer *packer, size_t frame, brume_vdb_file *file,
                       brume_error *error) {
    brume_voxel_channel channels[BRUME_CHANNEL_COUNT] = {0};
    bool succeeded = true;
    for (brume_channel channel = 0; succeeded && channel < BRUME_CHANNEL_COUNT; channel++)
        succeeded = read_channel(packer, file, channel, &channels[channel], error);
    if (succeeded) {
        brume_velocity_spread(&channels[BRUME_CHANNEL_VELOCITY]);
        brume_velocity_fit_add(packer->velocity_fit, &channels[packer->choice.smoke_channel],
                               &channels[BRUME_CHANNEL_VELOCITY],
                               frame_duration(packer, frame) == 1);
    }
    succeeded = succeeded && brume_bvol_writer_add(packer->writer, channels,
                                                   (uint32_t)frame_duration(packer, frame), error);
    for (brume_channel channel = 0; channel < BRUME_CHANNEL_COUNT; channel++)
        brume_voxel_channel_free(&channels[channel]);
    brume_log_progress(packer->job->log, "frames",
                       (float)(frame + 1) / (float)packer->job->path_count);
    return succeeded;
}

static void report_repairs(const brume_log *log, const char *label,
                           const brume_vdb_repairs *repairs) {
    if (repairs->was_level_set)
        brume_log_print(log, BRUME_LOG_NOTE, "grid \"%s\" is a level set; its inside becomes fog",
                        label);
    if (repairs->was_frustum)
        brume_log_print(log, BRUME_LOG_NOTE,
                        "grid \"%s\" has a frustum transform; it is resampled to cubic voxels",
                        label);
    if (repairs->halving_count)
        brume_log_print(log, BRUME_LOG_WARNING,
                        "grid \"%s\" has too many voxels; it is packed at 1/%u of its resolution",
                        label, 1U << repairs->halving_count);
    if (repairs->negative_count || repairs->invalid_count || repairs->huge_count)
        brume_log_print(log, BRUME_LOG_WARNING,
                        "grid \"%s\" has values that are taken as 0: %" PRIu64 " negative, %" PRIu64
                        " NaN or infinite, %" PRIu64 " huge",
                        label, repairs->negative_count, repairs->invalid_count,
                        repairs->huge_count);
}

static bool pack(volume_packer *packer, brume_error *error) {
    brume_bvol_writer_desc desc = {.frames_per_second = packer->settings.fps,
                                   .smoke_channel = packer->choice.smoke_channel,
                                   .solver = packer->choice.solver,
                                   .write = packer->job->write,
                                   .user = packer->job->user};
    for (brume_channel channel = 0; channel < BRUME_CHANNEL_COUNT; channel++) {
        if (!packer->choice.grids[channel])
            continue;
        packer->labels[channel] =
            brume_vdb_catalog_label(&packer->catalog, packer->choice.grids[channel]);
        desc.channels[channel].grid_name = packer->labels[channel];
        desc.channels[channel].bits = brume_channel_default_bits(channel);
    }
    if (packer->settings.bits)
        desc.channels[desc.smoke_channel].bits = packer->settings.bits;
    packer->writer = brume_bvol_writer_create(&desc);
    packer->velocity_fit = brume_velocity_fit_create();
    bool succeeded = for_each_frame(packer, pack_frame, error);
    brume_bvol_writer_set_velocity_length(packer->writer,
                                          brume_velocity_fit_result(packer->velocity_fit));
    succeeded = succeeded && brume_bvol_writer_finish(packer->writer, error);
    free(packer->velocity_fit);
    brume_bvol_writer_destroy(packer->writer);
    for (brume_channel channel = 0; channel < BRUME_CHANNEL_COUNT; channel++) {
        if (succeeded)
            report_repairs(packer->job->log, packer->labels[channel], &packer->repairs[channel]);
        free(packer->labels[channel]);
    }
    return succeeded;
}

bool brume_transcode_volume(const brume_transcode_job *job, brume_error *error) {
    volume_packer packer = {.job = job};
    const bool succeeded = read_settings(&packer, error) &&
                           for_each_frame(&packer, list_frame, error) &&
                           brume_vdb_catalog_choose(&packer.catalog, packer.settings.grid, job->log,
                                                    &packer.choice, error) &&
                           pack(&packer, error);
    brume_vdb_catalog_free(&packer.catalog);
    return succeeded;
}

const char *brume_volume_transcoder_version(void) {
    static char version[128];
    snprintf(version, sizeof version, "%d, OpenVDB %s, zstd %s", FORMAT_VERSION,
             brume_vdb_version(), ZSTD_versionString());
    return version;
}
