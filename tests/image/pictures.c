#include "image/pictures.h"

#include <dirent.h>

uint8_t *make_ramps(uint32_t width, uint32_t height) {
    uint8_t *rgba = brume_allocate((size_t)width * height, 4);
    uint8_t *value = rgba;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            *value++ = 30 + 200 * x / width;
            *value++ = 220 - 180 * y / height;
            *value++ = 60 + 100 * (x + y) / (width + height);
            *value++ = 255 - 250 * x / width;
        }
    }
    return rgba;
}

brume_writer read_whole(const char *path) {
    brume_writer contents;
    brume_error error;
    assert_succeeds(brume_file_read(path, SIZE_MAX, &contents, &error), error);
    return contents;
}

void write_whole(const char *path, brume_bytes bytes) {
    brume_error error;
    assert_succeeds(brume_file_write(path, bytes, &error), error);
}

int largest_difference(const uint8_t *rgba, const uint8_t *other_rgba, size_t pixel_count,
                       int channel_count) {
    int largest = 0;
    for (size_t index = 0; index < 4 * pixel_count; index++)
        if ((int)(index % 4) < channel_count)
            largest = BRUME_MAX(largest, abs(rgba[index] - other_rgba[index]));
    return largest;
}

size_t count_files(const char *folder) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, NULL);
    for (int index = 0; index < count; index++)
        free(entries[index]);
    free(entries);
    return count - 2;
}

void check_ran(program_run run) {
    assert_string_equal(run.errors, "");
    assert_int_equal(run.status, 0);
}

brume_writer decode_with_ffmpeg(const char *path, const char *pixel_format) {
    const test_path raw = scratch_path("decoded.raw");
    FFMPEG("-err_detect", "crccheck+explode", "-i", path, "-sws_flags",
           "accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt", pixel_format, raw.text);
    return read_whole(raw.text);
}
