/* Writing pictures. */
#include "api/arguments.h"
#include "api/write_queue.h"
#include "base/file.h"
#include "base/sequence.h"
#include "world/fields.h"

_Static_assert(BRUME_OPTION_AOV_DEPTH *BRUME_OUTPUT_DEPTH == BRUME_OUTPUT_DEPTH &&
                   BRUME_OPTION_AOV_LIGHT_GROUPS * BRUME_OUTPUT_DEPTH == BRUME_OUTPUT_LIGHT_GROUPS,
               "the option's bits are those of the outputs from depth on");

static bool describe_target(brume_context *context, const char *path, brume_target_info *info) {
    brume_target_format format;
    if (!brume_target_find_format(path, &format, &context->error))
        return false;
    const uint32_t layers = BRUME_OUTPUT_LINEAR | context->options.aovs * BRUME_OUTPUT_DEPTH;
    const brume_target_info whole = {
        .outputs = format == BRUME_TARGET_EXR ? layers : BRUME_OUTPUT_DISPLAY,
        .is_movie = format == BRUME_TARGET_MP4,
        .is_numbered = format != BRUME_TARGET_MP4 && brume_sequence_is_pattern(path),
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

static bool write_now(const brume_picture_file *file, brume_error *error) {
    brume_writer bytes = {0};
    const bool written = brume_picture_file_encode(file, &bytes, error) &&
                         brume_file_write(file->path, brume_writer_bytes(&bytes), error);
    free(bytes.items);
    return written;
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
    brume_picture_file file = {.path = numbered ? numbered : desc->path,
                               .gamut = choose_gamut(context, desc->color_space),
                               .picture = *picture};
    brume_error *error = &context->error;
    const bool written = protect_sources(context, file.path) &&
                         brume_target_find_format(file.path, &file.format, error) &&
                         brume_picture_file_check(&file, error) &&
                         (desc->background ? brume_write_queue_add(context->writes, &file, error)
                                           : write_now(&file, error));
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

brume_result brume_picture_flush(brume_context *context) {
    return BRUME_CALL(context, brume_write_queue_flush(context->writes, &context->error));
}
