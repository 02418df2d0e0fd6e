#include "api/picture_file.h"

#include "api/exr_layers.h"
#include "base/file.h"
#include "image/write.h"

enum {
    JPEG_QUALITY = 95
};

bool brume_target_find_format(const char *path, brume_target_format *format, brume_error *error) {
    static const struct {
        const char *extension;
        brume_target_format format;
    } rows[] = {{".png", BRUME_TARGET_PNG},
                {".jpg", BRUME_TARGET_JPEG},
                {".jpeg", BRUME_TARGET_JPEG},
                {".exr", BRUME_TARGET_EXR},
                {".mp4", BRUME_TARGET_MP4}};
    for (size_t row = 0; row < BRUME_COUNT(rows); row++) {
        *format = rows[row].format;
        if (brume_path_has_extension(path, rows[row].extension))
            return true;
    }
    return brume_fail(error, BRUME_ERROR_ARGUMENT,
                      "%s: the name must end in .png, .jpg, .exr or .mp4", path);
}

static bool check_picture(const brume_picture_file *file, brume_error *error) {
    if (file->format == BRUME_TARGET_MP4)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "a movie needs brume_movie_create");
    if (file->picture.width == 0 || file->picture.height == 0)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "the picture is empty");
    if (file->format == BRUME_TARGET_EXR)
        return brume_exr_layers_check(&file->picture, error);
    return file->picture.display ||
           brume_fail(error, BRUME_ERROR_ARGUMENT,
                      "the picture was rendered without BRUME_OUTPUT_DISPLAY");
}

bool brume_picture_file_check(const brume_picture_file *file, brume_error *error) {
    return check_picture(file, error) || brume_fail_within(error, "%s", file->path);
}

static bool encode(const brume_picture_file *file, brume_writer *bytes, brume_error *error) {
    const brume_picture *picture = &file->picture;
    if (file->format == BRUME_TARGET_EXR)
        return brume_exr_layers_encode(picture, file->gamut, bytes, error);
    brume_display_image image = {picture->width, picture->height, picture->display};
    if (file->format == BRUME_TARGET_PNG)
        return brume_png_encode(&image, picture->is_transparent, bytes, error);
    uint8_t *flat = picture->is_transparent ? brume_display_flatten(&image) : NULL;
    image.rgba = flat ? flat : image.rgba;
    const bool encoded = brume_jpeg_encode(&image, JPEG_QUALITY, bytes, error);
    free(flat);
    return encoded;
}

bool brume_picture_file_encode(const brume_picture_file *file, brume_writer *bytes,
                               brume_error *error) {
    return encode(file, bytes, error) || brume_fail_within(error, "%s", file->path);
}

/* Without `memory` it only measures. */
typedef struct copier {
    uint8_t *memory;
    size_t size;
} copier;

static void *copy_bytes(copier *to, const void *bytes, size_t size) {
    if (!bytes)
        return NULL;
    void *copy = to->memory ? memcpy(to->memory + to->size, bytes, size) : NULL;
    to->size += brume_round_up(size, _Alignof(max_align_t));
    return copy;
}

static const char *copy_text(copier *to, const char *text) {
    return copy_bytes(to, text, strlen(text) + 1);
}

static void copy_light_groups(copier *to, brume_picture *picture, size_t group_bytes) {
    const size_t count = picture->light_group_count;
    const float **groups = copy_bytes(to, picture->light_groups, count * sizeof *groups);
    const char **names = copy_bytes(to, picture->light_group_names, count * sizeof *names);
    for (size_t index = 0; index < count; index++) {
        const float *group = copy_bytes(to, picture->light_groups[index], group_bytes);
        const char *name = copy_text(to, picture->light_group_names[index]);
        if (groups && names) {
            groups[index] = group;
            names[index] = name;
        }
    }
    picture->light_groups = groups;
    picture->light_group_names = names;
}

static brume_picture_file copy_file(copier *to, brume_picture_file file) {
    brume_picture *picture = &file.picture;
    const size_t plane_bytes = sizeof(float) * picture->width * picture->height;
    file.path = copy_text(to, file.path);
    if (file.format != BRUME_TARGET_EXR) {
        *picture = (brume_picture){.width = picture->width,
                                   .height = picture->height,
                                   .display = copy_bytes(to, picture->display, plane_bytes),
                                   .is_transparent = picture->is_transparent};
        return file;
    }
    picture->display = NULL;
    picture->linear = copy_bytes(to, picture->linear, 4 * plane_bytes);
    picture->depth = copy_bytes(to, picture->depth, plane_bytes);
    picture->normal = copy_bytes(to, picture->normal, 3 * plane_bytes);
    picture->albedo = copy_bytes(to, picture->albedo, 3 * plane_bytes);
    picture->motion = copy_bytes(to, picture->motion, 2 * plane_bytes);
    picture->id = copy_bytes(to, picture->id, plane_bytes);
    picture->transmittance = copy_bytes(to, picture->transmittance, plane_bytes);
    picture->reactive = copy_bytes(to, picture->reactive, plane_bytes);
    picture->emission = copy_bytes(to, picture->emission, 3 * plane_bytes);
    copy_light_groups(to, picture, 3 * plane_bytes);
    return file;
}

size_t brume_picture_file_size(const brume_picture_file *file) {
    copier measure = {0};
    copy_file(&measure, *file);
    return measure.size;
}

brume_picture_file brume_picture_file_copy(const brume_picture_file *file, brume_writer *memory) {
    memory->count = brume_picture_file_size(file);
    brume_array_reserve(memory, memory->count);
    return copy_file(&(copier){.memory = memory->items}, *file);
}
