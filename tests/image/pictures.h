/* Pictures for tests. ffmpeg is the independent writer and reader of their files. */
#pragma once

#include "base/file.h"
#include "support/program.h"
#include "support/support.h"

/* Smooth ramps, different in each of the four channels. The caller frees them. */
uint8_t *make_ramps(uint32_t width, uint32_t height);

/* Both are for files that must be there. The caller frees the contents. */
brume_writer read_whole(const char *path);
void write_whole(const char *path, brume_bytes bytes);

/* Over the first `channel_count` of every four bytes. */
int largest_difference(const uint8_t *rgba, const uint8_t *other_rgba, size_t pixel_count,
                       int channel_count);

/* Hidden ones too. */
size_t count_files(const char *folder);

void check_ran(program_run run);
#define FFMPEG(...) check_ran(RUN_PROGRAM("ffmpeg", "-nostdin", "-v", "error", "-y", __VA_ARGS__))

/* All the frames of a file, in one of ffmpeg's pixel formats. */
brume_writer decode_with_ffmpeg(const char *path, const char *pixel_format);
