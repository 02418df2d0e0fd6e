#include "transcode/terrain/heightmap.h"

#include "image/image.h"
#include "transcode/terrain/nearest.h"

enum {
    MOST_CELLS_A_SIDE = 8192
};

static const double DEFAULT_HEIGHT_PER_LENGTH = 0.1;
/* Surveys mark a void with -32767, -32768 or the most negative float. */
static const float HIGHEST_VOID_MARK = -32767;

static brume_vec2 find_spacing_m(const brume_grey_image *image, const double size_m[2]) {
    const double along_x = size_m[0] / (image->width - 1);
    const double along_z = size_m[1] / (image->height - 1);
    const double square = along_x + along_z > 0 ? along_x + along_z : 1;
    return (brume_vec2){{along_x > 0 ? along_x : square, along_z > 0 ? along_z : square}};
}

static void copy_nearest(brume_ground_field *field, const bool *is_known) {
    brume_nearest_point *nearest = brume_find_nearest_points(field, is_known);
    for (size_t index = 0; index < brume_ground_field_count(field); index++)
        field->values[index] =
            brume_ground_field_at(field, nearest[index].column, nearest[index].row);
    free(nearest);
}

static bool fill_voids(brume_ground_field *field, const brume_log *log, brume_error *error) {
    const size_t count = brume_ground_field_count(field);
    bool *is_known = brume_allocate(count, sizeof *is_known);
    size_t void_count = 0;
    for (size_t index = 0; index < count; index++) {
        is_known[index] =
            isfinite(field->values[index]) && field->values[index] > HIGHEST_VOID_MARK;
        void_count += !is_known[index];
    }
    if (void_count > 0 && void_count < count) {
        brume_log_print(log, BRUME_LOG_WARNING,
                        "%zu pixels have no height, and take that of the nearest one", void_count);
        copy_nearest(field, is_known);
    }
    free(is_known);
    return void_count < count || brume_fail(error, BRUME_ERROR_CORRUPT, "no pixel has a height");
}

static double default_white_m(const brume_ground_field *field, const brume_grey_image *image) {
    const double length_m = fmax((double)field->spacing_m.x * (field->columns - 1),
                                 (double)field->spacing_m.y * (field->rows - 1));
    return image->bits ? DEFAULT_HEIGHT_PER_LENGTH * length_m : 1;
}

static bool scale_to_metres(brume_heightmap *map, const brume_grey_image *image,
                            const double heights_m[2], brume_error *error) {
    brume_ground_field *field = &map->heights_m;
    const bool are_given = heights_m[0] != 0 || heights_m[1] != 0;
    const double range_m = are_given ? heights_m[1] - heights_m[0] : default_white_m(field, image);
    map->step_m = image->bits ? fabs(range_m) / ((1 << image->bits) - 1) : 0;
    for (size_t index = 0; index < brume_ground_field_count(field); index++) {
        const double height_m = heights_m[0] + range_m * field->values[index];
        if (fabs(height_m) > BRUME_MAX_TERRAIN_M)
            return brume_fail(error, BRUME_ERROR_LIMIT,
                              "a height of %g m is past the limit of %d m", height_m,
                              BRUME_MAX_TERRAIN_M);
        field->values[index] = height_m;
    }
    return true;
}

static void shrink_to_limit(brume_ground_field *field, const brume_log *log) {
    const size_t factor =
        brume_divide_up(BRUME_MAX(field->columns, field->rows) - 1, MOST_CELLS_A_SIDE);
    if (factor == 1)
        return;
    const brume_ground_field reduced = brume_ground_field_reduce(field, (int)factor);
    brume_log_print(log, BRUME_LOG_NOTE, "the %dx%d heightmap is shrunk to %dx%d", field->columns,
                    field->rows, reduced.columns, reduced.rows);
    free(field->values);
    *field = reduced;
}

static void remark_on_picture(const brume_grey_image *image, float step_m, const brume_log *log) {
    if (image->has_color)
        brume_log_print(log, BRUME_LOG_WARNING,
                        "the heightmap is not grey; the mean of red, green and blue is used");
    if (image->bits && image->bits <= 8)
        brume_log_print(log, BRUME_LOG_NOTE,
                        "with %u bits, heights come in steps of %.3g m, which may show as "
                        "terraces; a 16-bit PNG or an EXR avoids that",
                        image->bits, step_m);
}

static bool read_heights(const brume_grey_image *image, const brume_terrain_desc *desc,
                         const brume_log *log, brume_heightmap *map, brume_error *error) {
    if (image->width < 2 || image->height < 2)
        return brume_fail(error, BRUME_ERROR_CORRUPT,
                          "the heightmap is %ux%u, but needs at least 2 pixels a side",
                          image->width, image->height);
    map->heights_m = (brume_ground_field){(int)image->width, (int)image->height,
                                          find_spacing_m(image, desc->size_m), image->values};
    return fill_voids(&map->heights_m, log, error) &&
           scale_to_metres(map, image, desc->heights_m, error);
}

bool brume_heightmap_decode(brume_bytes file, const brume_terrain_desc *desc, const brume_log *log,
                            brume_heightmap *map, brume_error *error) {
    brume_grey_image image;
    if (!brume_grey_image_decode(file, &image, error))
        return false;
    if (!read_heights(&image, desc, log, map, error)) {
        free(image.values);
        return false;
    }
    remark_on_picture(&image, map->step_m, log);
    shrink_to_limit(&map->heights_m, log);
    return true;
}
