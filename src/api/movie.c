#include "api/movie.h"

#include "api/arguments.h"
#include "base/file.h"
#include "image/video.h"
#include "world/fields.h"

struct brume_movie_object {
    char *path;
    double fps;
    uint32_t width, height;
    brume_video *video;  /* it starts with the first picture, which gives the size */
    brume_error failure; /* of the encoder, which ends the video */
};

void brume_movie_free(brume_movie_object *movie) {
    brume_video_discard(movie->video);
    free(movie->path);
    free(movie);
}

static bool create(brume_context *context, const brume_movie_desc *desc, brume_movie *movie) {
    if (!BRUME_REQUIRE(context, desc->path))
        return false;
    if (!brume_path_has_extension(desc->path, ".mp4"))
        return brume_fail(&context->error, BRUME_ERROR_ARGUMENT,
                          "%s: a movie's name must end in .mp4", desc->path);
    const brume_field_range range = BRUME_RANGE_OF(desc, fps, 0, 10000);
    if (!brume_fields_check(&range, 1, &context->error))
        return brume_fail_within(&context->error, "%s", desc->path);
    brume_movie_object *object = brume_allocate(1, sizeof *object);
    object->path = brume_format("%s", desc->path);
    object->fps = desc->fps > 0 ? desc->fps : context->options.fps;
    movie->id = brume_handles_add(&context->handles, BRUME_KIND_MOVIE, object);
    return true;
}

brume_result brume_movie_create(brume_context *context, const brume_movie_desc *desc,
                                brume_movie *movie) {
    brume_movie_desc whole;
    return BRUME_CALL(context, BRUME_MAKES(context, movie) && BRUME_READ(context, desc, &whole) &&
                                   create(context, &whole, movie));
}

static bool check_sound(const brume_movie_object *movie, brume_error *error) {
    if (movie->failure.code != BRUME_OK)
        *error = movie->failure;
    return movie->failure.code == BRUME_OK;
}

static bool add_frame(brume_movie_object *movie, const brume_picture *picture) {
    brume_display_image image = {picture->width, picture->height, picture->display};
    uint8_t *flat = picture->is_transparent ? brume_display_flatten(&image) : NULL;
    image.rgba = flat ? flat : image.rgba;
    const bool added = brume_video_add_frame(movie->video, &image, &movie->failure);
    free(flat);
    return added;
}

static bool append(brume_context *context, brume_movie handle, const brume_picture *picture) {
    brume_error *error = &context->error;
    brume_movie_object *movie =
        brume_handles_find(&context->handles, handle.id, BRUME_KIND_MOVIE, error);
    if (!movie || !check_sound(movie, error))
        return false;
    if (!picture->display || picture->width == 0 || picture->height == 0)
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "%s: the picture was rendered without BRUME_OUTPUT_DISPLAY", movie->path);
    if (!movie->video) {
        movie->width = picture->width;
        movie->height = picture->height;
        movie->video =
            brume_video_begin(movie->path, movie->width, movie->height, movie->fps, error);
        if (!movie->video)
            return false;
    }
    if (picture->width != movie->width || picture->height != movie->height)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: the picture is %ux%u, not %ux%u",
                          movie->path, picture->width, picture->height, movie->width,
                          movie->height);
    return add_frame(movie, picture) || check_sound(movie, error);
}

brume_result brume_movie_append(brume_context *context, brume_movie movie,
                                const brume_picture *picture) {
    brume_picture whole;
    return BRUME_CALL(context,
                      BRUME_READ(context, picture, &whole) && append(context, movie, &whole));
}

static bool finish_video(brume_movie_object *movie, brume_error *error) {
    brume_video *video = movie->video;
    if (!video)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: it has no pictures", movie->path);
    movie->video = NULL;
    return brume_video_finish(video, error);
}

static bool finish(brume_context *context, brume_movie handle) {
    brume_error *error = &context->error;
    brume_movie_object *movie =
        brume_handles_find(&context->handles, handle.id, BRUME_KIND_MOVIE, error);
    if (!movie)
        return false;
    const bool finished = check_sound(movie, error) && finish_video(movie, error);
    brume_handles_remove(&context->handles, handle.id);
    brume_movie_free(movie);
    return finished;
}

brume_result brume_movie_finish(brume_context *context, brume_movie movie) {
    return BRUME_CALL(context, finish(context, movie));
}
