/* MP4 files, encoded by the ffmpeg program: H.264, 4:2:0, tagged BT.709. Errors name the file. */
#pragma once

#include "image/write.h"

typedef struct brume_video brume_video;

/* 4:2:0 needs even sizes, so an odd side gains a copy of its last row or column. */
brume_video *brume_video_begin(const char *path, uint32_t width, uint32_t height,
                               double frames_per_second, brume_error *error);

/* After a failure the video can only be discarded. */
bool brume_video_add_frame(brume_video *video, const brume_display_image *frame,
                           brume_error *error);

/* Both end the video and free it. The file appears only when finishing succeeds. Discarding null
 * is harmless. */
bool brume_video_finish(brume_video *video, brume_error *error);
void brume_video_discard(brume_video *video);
