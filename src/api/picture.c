/* Writing pictures. */
#include "api/arguments.h"
#include "base/file.h"
#include "base/sequence.h"
#include "image/write.h"

typedef enum target_format {
    TARGET_PNG,
    TARGET_JPEG,
    TARGET_EXR,
    TARGET_MP4,
} target_format;

_Static_assert(BRUME_OPTION_AOV_DEPTH *BRUME_OUTPUT_DEPTH == BRUME_OUTPUT_DEPTH &&
                   BRUME_OPTION_AOV_TRANSMITTANCE * BRUME_OUTPUT_DEPTH ==
                       BRUME_OUTPUT_TRANSMITTANCE,
               "the option's bits are those of the outputs from depth on");

static bool find_format(const char *path, target_format *format, brume_error *error) {
    static const struct {
        const char *extension;
        target_format format;
    } rows[] = {{".png", TARGET_PNG},
                {".jpg", TARGET_JPEG},
                {".jpeg", TARGET_JPEG},
                {".exr", TARGET_EXR},
                {".mp4", TARGET_MP4}};
    for (size_t row = 0; row < BRUME_COUNT(rows); row++) {
        *format = rows[row].format;
        if (brume_path_has_extension(path, rows[row].extension))
            return true;
    }
    return brume_fail(error, BRUME_ERROR_ARGUMENT,
                      "%s: the name must end in .png, .jpg, .exr or .mp4", path);
}

static bool describe_target(brume_context *context, const char *path, brume_target_info *info) {
    target_format format;
    if (!find_format(path, &format, &context->error))
        return false;
    const uint32_t layers = BRUME_OUTPUT_LINEAR | context->options.aovs * BRUME_OUTPUT_DEPTH;
    const brume_target_info whole = {
        .outputs = format == TARGET_EXR ? layers : BRUME_OUTPUT_DISPLAY,
        .is_movie = format == TARGET_MP4,
        .is_numbered = format != TARGET_MP4 && brume_sequence_is_pattern(path),
    };
    return BRUME_ANSWER(info, &whole);
}

brume_result brume_target_describe(brume_context *context, const char *path,
                                   brume_target_info *info) {
    return BRUME_CALL(context, BRUME_REQUIRE(context, path) && BRUME_EXPECT(context, info) &&
                                   describe_target(context, path, info));
}

static bool protect_sources(brume_context *context, const char *path) {
    return brume_store_protect_sources(brume_world_store(context->world), path, &context->error);
}

brume_result brume_target_check(brume_context *context, const char *path) {
    return BRUME_CALL(context, BRUME_REQUIRE(context, path) && protect_sources(context, path));
}

static bool write_exr(const char *path, const brume_picture *picture, brume_error *error) {
    const struct {
        const void *values;
        size_t width;
        const char *names[4];
        brume_exr_type type;
    } layers[] = {
        {picture->linear, 4, {"R", "G", "B", "A"}, BRUME_EXR_FLOAT},
        {picture->depth, 1, {"Z"}, BRUME_EXR_FLOAT},
        {picture->normal, 3, {"normal.X", "normal.Y", "normal.Z"}, BRUME_EXR_FLOAT},
        {picture->albedo, 3, {"albedo.R", "albedo.G", "albedo.B"}, BRUME_EXR_FLOAT},
        {picture->motion, 2, {"motion.X", "motion.Y"}, BRUME_EXR_FLOAT},
        {picture->id, 1, {"id"}, BRUME_EXR_UINT32},
        {picture->transmittance, 1, {"transmittance"}, BRUME_EXR_FLOAT},
    };
    brume_exr_channel channels[4 * BRUME_COUNT(layers)];
    size_t count = 0;
    for (size_t layer = 0; layer < BRUME_COUNT(layers); layer++)
        for (size_t part = 0; layers[layer].values && part < layers[layer].width; part++)
            channels[count++] = (brume_exr_channel){
                .name = layers[layer].names[part],
                .type = layers[layer].type,
                .values = (const uint32_t *)layers[layer].values + part,
                .stride_bytes = layers[layer].width * sizeof(uint32_t),
            };
    if (count == 0)
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "%s: the picture was rendered without BRUME_OUTPUT_LINEAR", path);
    return brume_exr_write(path, picture->width, picture->height, channels, count, error);
}

static bool write_file(const char *path, const brume_picture *picture, brume_error *error) {
    target_format format;
    if (!find_format(path, &format, error))
        return false;
    if (format == TARGET_MP4)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: a movie needs brume_movie_create",
                          path);
    if (picture->width == 0 || picture->height == 0)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: the picture is empty", path);
    if (format == TARGET_EXR)
        return write_exr(path, picture, error);
    if (!picture->display)
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "%s: the picture was rendered without BRUME_OUTPUT_DISPLAY", path);
    const brume_display_image image = {picture->width, picture->height, picture->display};
    return (format == TARGET_PNG ? brume_png_write : brume_jpeg_write)(path, &image, error);
}

static bool write_picture(brume_context *context, const brume_picture *picture,
                          const brume_write_desc *desc) {
    if (!BRUME_REQUIRE(context, desc->path))
        return false;
    if (desc->numbered && !brume_sequence_is_pattern(desc->path))
        return brume_fail(&context->error, BRUME_ERROR_ARGUMENT,
                          "%s: the name has no #### for the frame's number", desc->path);
    char *numbered = desc->numbered ? brume_sequence_name(desc->path, desc->number) : NULL;
    const char *path = numbered ? numbered : desc->path;
    const bool written =
        protect_sources(context, path) && write_file(path, picture, &context->error);
    free(numbered);
    return written;
}

brume_result brume_picture_write(brume_context *context, const brume_picture *picture,
                                 const brume_write_desc *desc) {
    brume_picture whole_picture;
    brume_write_desc whole;
    return BRUME_CALL(context, BRUME_READ(context, picture, &whole_picture) &&
                                   BRUME_READ(context, desc, &whole) &&
                                   write_picture(context, &whole_picture, &whole));
}
