/* Pictures as files, for tests that link the image layer. */
#pragma once

#include "base/file.h"
#include "image/write.h"
#include "support/support.h"

/* Frees the bytes. */
static inline void write_encoded(const char *path, brume_writer file) {
    brume_error error;
    assert_succeeds(brume_file_write(path, brume_writer_bytes(&file), &error), error);
    free(file.items);
}

static inline void write_png(const char *path, const brume_display_image *image, bool with_alpha) {
    brume_writer file = {0};
    brume_error error;
    assert_succeeds(brume_png_encode(image, with_alpha, &file, &error), error);
    write_encoded(path, file);
}

static inline void write_exr(const char *path, const brume_exr_image *image) {
    brume_writer file = {0};
    brume_error error;
    assert_succeeds(brume_exr_encode(image, &file, &error), error);
    write_encoded(path, file);
}
