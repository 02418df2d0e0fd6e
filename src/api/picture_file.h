/* A picture on its way to a file. */
#pragma once

#include "base/bytes.h"
#include "image/gamut.h"

#include <brume/view.h>

typedef enum brume_target_format {
    BRUME_TARGET_PNG,
    BRUME_TARGET_JPEG,
    BRUME_TARGET_EXR,
    BRUME_TARGET_MP4,
} brume_target_format;

bool brume_target_find_format(const char *path, brume_target_format *format, brume_error *error);

typedef struct brume_picture_file {
    const char *path;
    brume_target_format format;
    brume_gamut gamut;
    brume_picture picture;
} brume_picture_file;

/* Fails unless the picture has what the format needs. The others take a file that has passed. */
bool brume_picture_file_check(const brume_picture_file *file, brume_error *error);

/* `bytes` must be empty, but may have room. */
bool brume_picture_file_encode(const brume_picture_file *file, brume_writer *bytes,
                               brume_error *error);

/* What a copy takes. */
size_t brume_picture_file_size(const brume_picture_file *file);
/* All that the copy points to is in `memory`, whose contents it replaces. */
brume_picture_file brume_picture_file_copy(const brume_picture_file *file, brume_writer *memory);
