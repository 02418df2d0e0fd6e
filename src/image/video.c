#include "image/video.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    /* Makes whole numbers of both decimal rates and NTSC's. */
    RATE_DENOMINATOR = 1001000,
    MAX_RATE = 1000
};

struct brume_video {
    char *path;
    brume_draft draft;
    uint32_t width, height;
    bool has_frames;
    pid_t encoder; /* 0 when it is not running */
    /* To its standard input. Unlike a pipe, a socket can be written with no risk of SIGPIPE. */
    int frames;
    int messages; /* a file in memory that takes its standard error, and so never fills */
};

static int spawn(brume_video *video, char *const arguments[]) {
    int ends[2];
    video->messages = memfd_create("ffmpeg messages", MFD_CLOEXEC);
    if (video->messages < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    video->frames = ends[0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, video->messages, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t encoder = 0;
    const int failure = posix_spawnp(&encoder, arguments[0], &actions, NULL, arguments, environ);
    video->encoder = failure ? 0 : encoder;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return failure;
}

static bool start_encoder(brume_video *video, double frames_per_second, brume_error *error) {
    char *size =
        brume_format("%ux%u", video->width + video->width % 2, video->height + video->height % 2);
    char *rate =
        brume_format("%ld/%d", lround(frames_per_second * RATE_DENOMINATOR), RATE_DENOMINATOR);
    /* The prefix keeps a name from being taken for an option or a protocol. */
    char *output = brume_format("file:%s", video->draft.temporary_path);
    // clang-format off
    char *const arguments[] = {
        "ffmpeg", "-nostdin", "-loglevel", "error", "-xerror",
        "-f", "rawvideo", "-pixel_format", "rgb0", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0",
        "-vf", "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p",
        "-c:v", "libx264", "-preset", "fast", "-crf", "17",
        "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709",
        "-color_range", "tv",
        "-movflags", "+faststart", "-f", "mp4", "-y", output, NULL};
    // clang-format on
    const int failure = spawn(video, arguments);
    free(size);
    free(rate);
    free(output);
    if (failure == ENOENT)
        return brume_fail(error, BRUME_ERROR_PROCESS,
                          "%s: MP4 needs the ffmpeg program, which is not on the PATH; install it, "
                          "or write a sequence of pictures",
                          video->path);
    if (failure)
        return brume_fail(error, BRUME_ERROR_PROCESS, "%s: cannot start ffmpeg: %s", video->path,
                          strerror(failure));
    return true;
}

/* Ends the encoder's input and returns its wait status. */
static int wait_for_encoder(brume_video *video) {
    shutdown(video->frames, SHUT_WR);
    int status = 0;
    if (video->encoder)
        TEMP_FAILURE_RETRY(waitpid(video->encoder, &status, 0));
    video->encoder = 0;
    return status;
}

/* ffmpeg's first line gives the cause; the others follow from it. */
static bool fail_with_cause(const brume_video *video, int status, brume_error *error) {
    char cause[512] = "";
    if (pread(video->messages, cause, sizeof cause - 1, 0) > 0)
        cause[strcspn(cause, "\r\n")] = '\0';
    const char *separator = cause[0] ? ": " : "";
    if (WIFSIGNALED(status))
        return brume_fail(error, BRUME_ERROR_PROCESS, "%s: ffmpeg was ended by signal %d (%s)%s%s",
                          video->path, WTERMSIG(status), strsignal(WTERMSIG(status)), separator,
                          cause);
    return brume_fail(error, BRUME_ERROR_PROCESS, "%s: ffmpeg stopped with status %d%s%s",
                      video->path, WEXITSTATUS(status), separator, cause);
}

brume_video *brume_video_begin(const char *path, uint32_t width, uint32_t height,
                               double frames_per_second, brume_error *error) {
    if (!(frames_per_second >= 1.0 / MAX_RATE && frames_per_second <= MAX_RATE)) {
        brume_error_set(error, BRUME_ERROR_LIMIT,
                        "%s: a video has from 1/%d to %d frames a second, not %g", path, MAX_RATE,
                        MAX_RATE, frames_per_second);
        return NULL;
    }
    brume_video *video = brume_allocate(1, sizeof *video);
    *video = (brume_video){.path = brume_format("%s", path),
                           .width = width,
                           .height = height,
                           .frames = -1,
                           .messages = -1};
    if (brume_draft_begin(path, &video->draft, error) &&
        start_encoder(video, frames_per_second, error))
        return video;
    brume_video_discard(video);
    return NULL;
}

static bool send_all(int socket, const uint8_t *bytes, size_t size) {
    while (size > 0) {
        const ssize_t sent = TEMP_FAILURE_RETRY(send(socket, bytes, size, MSG_NOSIGNAL));
        if (sent < 0)
            return false;
        bytes += sent;
        size -= sent;
    }
    return true;
}

static bool send_rows(int socket, const uint8_t *rgba, size_t width, size_t count) {
    if (width % 2 == 0)
        return send_all(socket, rgba, 4 * width * count);
    for (; count > 0; count--, rgba += 4 * width)
        if (!send_all(socket, rgba, 4 * width) || !send_all(socket, rgba + 4 * (width - 1), 4))
            return false;
    return true;
}

bool brume_video_add_frame(brume_video *video, const brume_display_image *frame,
                           brume_error *error) {
    if (frame->width != video->width || frame->height != video->height)
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "%s: a frame is %ux%u, but the video is %ux%u", video->path, frame->width,
                          frame->height, video->width, video->height);
    const uint8_t *last_row = frame->rgba + (size_t)4 * frame->width * (frame->height - 1);
    video->has_frames = send_rows(video->frames, frame->rgba, frame->width, frame->height) &&
                        send_rows(video->frames, last_row, frame->width, frame->height % 2);
    return video->has_frames || fail_with_cause(video, wait_for_encoder(video), error);
}

static bool complete_file(brume_video *video, brume_error *error) {
    if (!video->has_frames)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: the video has no frames", video->path);
    const int status = wait_for_encoder(video);
    return status == 0 ? brume_draft_commit(&video->draft, error)
                       : fail_with_cause(video, status, error);
}

bool brume_video_finish(brume_video *video, brume_error *error) {
    const bool finished = complete_file(video, error);
    brume_video_discard(video);
    return finished;
}

void brume_video_discard(brume_video *video) {
    if (!video)
        return;
    if (video->encoder) {
        kill(video->encoder, SIGKILL);
        wait_for_encoder(video);
    }
    if (video->frames >= 0)
        close(video->frames);
    if (video->messages >= 0)
        close(video->messages);
    brume_draft_discard(&video->draft);
    free(video->path);
    free(video);
}
