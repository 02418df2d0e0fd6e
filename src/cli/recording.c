#include "cli/recording.h"

#include "base/memory.h"
#include "base/sequence.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>

static bool read_picture(cli_state *cli, const cli_shot *shot, brume_picture *picture) {
    *picture = (brume_picture){.struct_size = sizeof *picture};
    return cli_check(cli, brume_view_read(cli->context, shot->view, picture));
}

static bool write_picture(cli_state *cli, const cli_recording *recording,
                          const brume_picture *picture, int64_t number) {
    brume_write_desc desc = {
        .struct_size = sizeof desc,
        .path = recording->path,
        .numbered = recording->target.is_numbered,
        .number = number,
        .background = recording->target.is_numbered,
    };
    return cli_check(cli, brume_picture_write(cli->context, picture, &desc));
}

/* Motion is measured against the view's previous frame, so there has to be one. */
static bool shows_motion(cli_state *cli, const cli_shot *shot) {
    return (shot->outputs & BRUME_OUTPUT_MOTION) || cli_option_number(cli, "shutter") > 0 ||
           strcmp(cli_option_text(cli, "view"), "motion") == 0;
}

bool cli_record_still(cli_state *cli, const cli_recording *recording) {
    cli_shot shot = recording->shot;
    shot.samples = (uint32_t)cli_option_number(cli, "samples");
    double seconds = shot.count ? (double)shot.first / shot.fps : cli_option_number(cli, "time");
    if (shows_motion(cli, &shot) && !cli_shot_draw(cli, &shot, seconds - 1 / shot.fps, false))
        return false;
    brume_picture picture;
    cli_progress(cli, recording->path, 0);
    return cli_shot_draw(cli, &shot, seconds, true) && read_picture(cli, &shot, &picture) &&
           write_picture(cli, recording, &picture, shot.first);
}

static volatile sig_atomic_t caught_signal;

static void catch_signal(int number) {
    caught_signal = number;
}

/* A signal that the parent has us ignore stays ignored, and a second one ends the run at once. */
static void defer_signal(int number) {
    struct sigaction action;
    if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN)
        return;
    action = (struct sigaction){.sa_handler = catch_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(number, &action, NULL);
}

/* Each frame is queued before the one before it is read, so the device never waits for us. */
static bool record_frames(cli_state *cli, const cli_recording *recording, const cli_shot *shot,
                          brume_movie movie) {
    if (!cli_shot_draw(cli, shot, (double)shot->first / shot->fps, true))
        return false;
    for (int64_t index = 0; index < shot->count; index++) {
        int64_t frame = shot->first + index;
        cli_progress(cli, recording->path, (float)index / (float)shot->count);
        if (index + 1 < shot->count &&
            !cli_shot_draw(cli, shot, (double)(frame + 1) / shot->fps, true))
            return false;
        brume_picture picture;
        if (!read_picture(cli, shot, &picture) || caught_signal)
            return false;
        if (movie.id ? !cli_check(cli, brume_movie_append(cli->context, movie, &picture))
                     : !write_picture(cli, recording, &picture, frame))
            return false;
    }
    return !movie.id || cli_check(cli, brume_movie_finish(cli->context, movie));
}

/* Automatic exposure remembers more than the frames that warm up. A few frames from that past, ever
 * closer together, bring it to where a run from frame 0 would have it. */
static bool recall_exposure(cli_state *cli, const cli_shot *shot, double until_seconds) {
    enum {
        FRAME_COUNT = 12
    };
    const double memory_seconds =
        fmin(5 * cli_option_number(cli, "adaptation_seconds"), until_seconds);
    if (memory_seconds <= 0 || shot->connection || !(shot->outputs & BRUME_OUTPUT_DISPLAY) ||
        strcmp(cli_option_text(cli, "exposure"), "auto") != 0)
        return true;
    for (int left = FRAME_COUNT; left > 0; left--) {
        const double share = (double)left / FRAME_COUNT;
        if (!cli_shot_draw(cli, shot, until_seconds - memory_seconds * share * share, false))
            return false;
    }
    return true;
}

/* Chooses between real-time frames and means, and draws what must come before the first. */
static bool lead_in(cli_state *cli, cli_shot *shot) {
    int64_t warm_up_frames = 0;
    const uint32_t only_in_means = BRUME_OUTPUT_EMISSION | BRUME_OUTPUT_LIGHT_GROUPS;
    if (cli_option_is_given(cli, "samples") ||
        strcmp(cli_option_text(cli, "reference"), "true") == 0 || shot->outputs & only_in_means)
        shot->samples = (uint32_t)cli_option_number(cli, "samples");
    else
        warm_up_frames = (int64_t)cli_option_number(cli, "warm_up_frames");
    if (warm_up_frames == 0 && shows_motion(cli, shot))
        warm_up_frames = 1;
    return recall_exposure(cli, shot, (double)(shot->first - warm_up_frames) / shot->fps) &&
           cli_shot_warm_up(cli, shot, warm_up_frames);
}

static bool record_run(cli_state *cli, const cli_recording *recording, cli_shot shot) {
    cli_progress(cli, recording->path, 0);
    if (!lead_in(cli, &shot))
        return false;
    defer_signal(SIGINT);
    defer_signal(SIGTERM);
    brume_movie movie = {0};
    brume_movie_desc desc = {.struct_size = sizeof desc, .path = recording->path};
    bool done = (!recording->target.is_movie ||
                 cli_check(cli, brume_movie_create(cli->context, &desc, &movie))) &&
                record_frames(cli, recording, &shot, movie);
    /* An interrupted run keeps the frames that it has read. A failed one has told its cause. */
    if (cli->status == CLI_DONE)
        done = cli_check(cli, brume_picture_flush(cli->context)) && done;
    if (caught_signal) {
        cli_disconnect(shot.connection);
        cli_close(cli);
        raise(caught_signal);
    }
    return done;
}

/* Our pictures appear whole or not at all, but a render manager may leave an empty placeholder. */
static bool is_finished(const cli_recording *recording, int64_t frame) {
    char *path = brume_sequence_name(recording->path, frame);
    struct stat status;
    const bool is_there = stat(path, &status) == 0 && status.st_size > 0;
    free(path);
    return is_there;
}

static bool record_missing(cli_state *cli, const cli_recording *recording) {
    const int64_t end = recording->shot.first + recording->shot.count;
    int64_t kept_count = 0;
    for (cli_shot run = recording->shot; run.first < end; run.first += BRUME_MAX(run.count, 1)) {
        run.count = 0;
        while (run.first + run.count < end && !is_finished(recording, run.first + run.count))
            run.count++;
        kept_count += run.count == 0;
        if (run.count && !(cli_check(cli, brume_view_cut(cli->context, run.view)) &&
                           record_run(cli, recording, run)))
            return false;
    }
    cli_print(cli, BRUME_LOG_NOTE, "%s: %" PRId64 " of %" PRId64 " frames were there already",
              recording->path, kept_count, recording->shot.count);
    return true;
}

bool cli_record_sequence(cli_state *cli, const cli_recording *recording) {
    return recording->resumes ? record_missing(cli, recording)
                              : record_run(cli, recording, recording->shot);
}
