/* Writing pictures. */
#include "api/arguments.h"
#include "api/exr_layers.h"
#include "base/file.h"
#include "base/sequence.h"
#include "image/write.h"
#include "world/fields.h"

typedef enum target_format {
    TARGET_PNG,
    TARGET_JPEG,
    TARGET_EXR,
    TARGET_MP4,
} target_format;

_Static_assert(BRUME_OPTION_AOV_DEPTH *BRUME_OUTPUT_DEPTH == BRUME_OUTPUT_DEPTH &&
                   BRUME_OPTION_AOV_LIGHT_GROUPS * BRUME_OUTPUT_DEPTH == BRUME_OUTPUT_LIGHT_GROUPS,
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

static bool write_display(const char *path, const brume_picture *picture, target_format format,
                          brume_error *error) {
    brume_display_image image = {picture->width, picture->height, picture->display};
    if (!picture->display)
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "%s: the picture was rendered without BRUME_OUTPUT_DISPLAY", path);
    if (format == TARGET_PNG)
        return (picture->is_transparent ? brume_png_write_with_alpha
                                        : brume_png_write)(path, &image, error);
    uint8_t *flat = picture->is_transparent ? brume_display_flatten(&image) : NULL;
    image.rgba = flat ? flat : image.rgba;
    const bool written = brume_jpeg_write(path, &image, error);
    free(flat);
    return written;
}

static bool write_file(const char *path, const brume_picture *picture, brume_gamut gamut,
                       brume_error *error) {
    target_format format;
    if (!find_format(path, &format, error))
        return false;
    if (format == TARGET_MP4)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: a movie needs brume_movie_create",
                          path);
    if (picture->width == 0 || picture->height == 0)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: the picture is empty", path);
    return format == TARGET_EXR ? brume_write_exr_layers(path, picture, gamut, error)
                                : write_display(path, picture, format, error);
}

static brume_gamut choose_gamut(const brume_context *context, brume_color_space given) {
    const bool is_acescg = given ? given == BRUME_COLOR_SPACE_ACESCG
                                 : context->options.color_space == BRUME_OPTION_ACESCG;
    return is_acescg ? BRUME_GAMUT_ACESCG : BRUME_GAMUT_REC709;
}

static bool write_picture(brume_context *context, const brume_picture *picture,
                          const brume_write_desc *desc) {
    if (!BRUME_REQUIRE(context, desc->path) ||
        !brume_choice_check("color_space", (int)desc->color_space, BRUME_COLOR_SPACE_ACESCG,
                            &context->error))
        return false;
    if (desc->numbered && !brume_sequence_is_pattern(desc->path))
        return brume_fail(&context->error, BRUME_ERROR_ARGUMENT,
                          "%s: the name has no #### for the frame's number", desc->path);
    char *numbered = desc->numbered ? brume_sequence_name(desc->path, desc->number) : NULL;
    const char *path = numbered ? numbered : desc->path;
    const bool written =
        protect_sources(context, path) &&
        write_file(path, picture, choose_gamut(context, desc->color_space), &context->error);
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
