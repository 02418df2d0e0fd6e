#include "transcode/aggregate/transcode_aggregate.h"

#include "transcode/aggregate/bake.h"
#include "transcode/aggregate/glow.h"
#include "transcode/aggregate/hidden.h"
#include "transcode/aggregate/levels.h"
#include "transcode/aggregate/weld.h"

#include <meshoptimizer.h>
#include <stdio.h>

enum {
    FORMAT_VERSION = 6
};

static bool read_settings(const json_t *object, brume_aggregate_settings *settings,
                          brume_error *error) {
    const json_t *keeps_hidden = json_object_get(object, "keeps_hidden");
    const json_t *triangles = json_object_get(object, "triangles");
    const json_int_t count = json_integer_value(triangles);
    if (keeps_hidden && !json_is_boolean(keeps_hidden))
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "keeps_hidden must be true or false");
    if (triangles && (!json_is_integer(triangles) || count < 0 || count > UINT32_MAX))
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "triangles must be a count");
    *settings = (brume_aggregate_settings){json_is_true(keeps_hidden), (uint32_t)count};
    return true;
}

static bool write_piece(const brume_transcode_job *job, brume_bytes piece, brume_error *error) {
    brume_writer array = {0};
    brume_write_array(&array, piece.data, piece.size, 1);
    const bool succeeded = job->write(job->user, brume_writer_bytes(&array), error);
    free(array.items);
    return succeeded;
}

static bool write_levels(const brume_transcode_job *job, const brume_levels *levels,
                         brume_error *error) {
    bool succeeded = write_piece(job, BRUME_BYTES(levels->table), error);
    for (uint32_t level = 0; succeeded && level < levels->table.level_count; level++)
        succeeded = write_piece(job, brume_writer_bytes(&levels->meshes[level]), error);
    return succeeded;
}

static bool build_aggregate(const brume_transcode_job *job, brume_aggregate_settings settings,
                            brume_surface *surface, brume_error *error) {
    brume_ray_device *device;
    if (!brume_ray_device_create(&device, error))
        return false;
    brume_levels levels = {.table.source_triangle_count = surface->faces.count};
    if (!settings.keeps_hidden)
        brume_remove_hidden(device, surface, job->log);
    brume_weld_borders(surface);
    brume_favor_glow(surface);
    levels.table.hidden_triangle_count = levels.table.source_triangle_count - surface->faces.count;
    levels.table.area =
        (float)(brume_surface_area(surface) * surface->space.unit * surface->space.unit);
    const brume_levels_desc desc = {surface, device, settings.triangle_count, job->log};
    const bool succeeded =
        brume_levels_build(&desc, &levels, error) && write_levels(job, &levels, error);
    brume_levels_free(&levels);
    brume_ray_device_destroy(device);
    return succeeded;
}

static bool transcode_group(const brume_transcode_job *job, brume_aggregate_settings settings,
                            const brume_unpacked_group *group, brume_error *error) {
    brume_palette palette = brume_palette_create(group);
    brume_surface surface;
    const bool succeeded = brume_bake_group(group, &palette, &surface, error) &&
                           build_aggregate(job, settings, &surface, error);
    brume_surface_free(&surface);
    brume_palette_free(&palette);
    return succeeded;
}

bool brume_transcode_aggregate(const brume_transcode_job *job, brume_error *error) {
    brume_aggregate_settings settings;
    if (!read_settings(job->settings, &settings, error))
        return false;
    brume_unpacked_group group;
    const bool succeeded = brume_group_unpack(job->input, &group, error) &&
                           transcode_group(job, settings, &group, error);
    brume_unpacked_group_free(&group);
    return succeeded;
}

const char *brume_aggregate_transcoder_version(void) {
    static char version[128];
    snprintf(version, sizeof version, "%d, meshoptimizer %d, %s", FORMAT_VERSION,
             MESHOPTIMIZER_VERSION, brume_ray_device_version());
    return version;
}
