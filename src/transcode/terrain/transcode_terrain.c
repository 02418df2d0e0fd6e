#include "transcode/terrain/transcode_terrain.h"

#include "base/file.h"
#include "base/json.h"
#include "transcode/terrain/tiles.h"

#include <meshoptimizer.h>
#include <stdio.h>

enum {
    FORMAT_VERSION = 3,
    MOST_DEFAULT_TRIANGLES = 1 << 20,
    MOST_TRIANGLES = 1 << 25
};

static const float DEFAULT_TOLERANCE_PIXELS = 1.0F / 64;

static brume_terrain_desc read_settings(const json_t *settings) {
    brume_terrain_desc desc = {
        .sea_floor_m = brume_json_number(settings, "sea_floor_m"),
        .tolerance_m = brume_json_number(settings, "tolerance_m"),
    };
    for (size_t index = 0; index < 2; index++) {
        desc.size_m[index] =
            json_number_value(json_array_get(json_object_get(settings, "size_m"), index));
        desc.heights_m[index] =
            json_number_value(json_array_get(json_object_get(settings, "heights_m"), index));
    }
    return desc;
}

static bool read_heightmap(const brume_transcode_job *job, const brume_terrain_desc *desc,
                           brume_heightmap *map, brume_error *error) {
    brume_bytes file;
    if (!brume_file_map(job->paths[0], &file, error))
        return false;
    const bool decoded = brume_heightmap_decode(file, desc, job->log, map, error);
    brume_file_unmap(file);
    return decoded;
}

static bool read_color(const char *path, brume_image *picture, brume_error *error) {
    brume_bytes file;
    if (!brume_file_map(path, &file, error))
        return false;
    const bool decoded = brume_image_decode(file, picture, error);
    brume_file_unmap(file);
    return decoded || brume_fail_within(error, "its colour picture %s", brume_path_name(path));
}

/* Finer than the heightmap's own precision, triangles would only trace its rounding. */
static float default_tolerance_m(const brume_heightmap *map,
                                 const brume_triangulation *triangulation) {
    float tolerance_m = fmaxf(map->step_m / 2, DEFAULT_TOLERANCE_PIXELS *
                                                   brume_ground_field_pitch_m(&map->heights_m));
    while (brume_triangulation_count(triangulation, tolerance_m) > MOST_DEFAULT_TRIANGLES)
        tolerance_m *= 1.25F;
    return tolerance_m;
}

static bool write_model(const brume_transcode_job *job, const brume_tiles_desc *tiles,
                        brume_error *error) {
    const size_t count = brume_triangulation_count(tiles->triangulation, tiles->tolerance_m);
    if (count > MOST_TRIANGLES)
        return brume_fail(error, BRUME_ERROR_LIMIT,
                          "a tolerance of %g m takes %zu triangles; the limit is %d",
                          tiles->tolerance_m, count, MOST_TRIANGLES);
    brume_model_source model = {0};
    brume_writer form = {0};
    const bool built = brume_tiles_build(tiles, &model, error);
    if (built)
        brume_model_encode(&model, &form);
    brume_model_source_free(&model);
    const bool succeeded = built && job->write(job->user, brume_writer_bytes(&form), error);
    free(form.items);
    return succeeded;
}

static bool build_terrain(const brume_transcode_job *job, const brume_terrain_desc *desc,
                          const brume_heightmap *map, const brume_image *picture,
                          brume_error *error) {
    const brume_ground ground = brume_ground_create(map, desc->sea_floor_m, job->log);
    const brume_triangulation triangulation = brume_triangulation_create(&ground);
    const brume_tiles_desc tiles = {
        .triangulation = &triangulation,
        .tolerance_m =
            desc->tolerance_m > 0 ? desc->tolerance_m : default_tolerance_m(map, &triangulation),
        .painter = brume_terrain_painter_create(&ground, picture),
        .log = job->log,
    };
    const bool succeeded = write_model(job, &tiles, error);
    free(triangulation.errors_m.values);
    free(ground.heights_m.values);
    return succeeded;
}

bool brume_transcode_terrain(const brume_transcode_job *job, brume_error *error) {
    const brume_terrain_desc desc = read_settings(job->settings);
    brume_heightmap map;
    if (!read_heightmap(job, &desc, &map, error))
        return false;
    const bool has_picture = job->path_count > 1;
    brume_image picture = {0};
    const bool succeeded = (!has_picture || read_color(job->paths[1], &picture, error)) &&
                           build_terrain(job, &desc, &map, has_picture ? &picture : NULL, error);
    free(picture.rgba);
    free(map.heights_m.values);
    return succeeded;
}

const char *brume_terrain_transcoder_version(void) {
    static char version[256];
    snprintf(version, sizeof version, "%d, meshoptimizer %d, %s, %s", FORMAT_VERSION,
             MESHOPTIMIZER_VERSION, brume_image_decoder_versions(),
             brume_float_image_decoder_versions());
    return version;
}
