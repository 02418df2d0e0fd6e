#include "viewer/stage/frames.h"

#include "base/jobs.h"
#include "viewer/context.h"
#include "viewer/stage/drawing.h"
#include "viewer/stage/reports.h"
#include "viewer/stage/timeline.h"

#include <math.h>

enum {
    /* Fewer look rougher than the real-time frame that they would replace. */
    LEAST_SHOWN_SAMPLES = 4,
    SAMPLES_BELOW_FULL_SIZE = 2,
    LEAST_MEASURED_FRAMES = 3,
    LARGEST_ROOM = 4096,
    INSPECTED_OUTPUTS = BRUME_OUTPUT_DISPLAY | BRUME_OUTPUT_DEPTH | BRUME_OUTPUT_ID
};

static const double LEAST_FRAME_SECONDS = 1.0 / 60, SETTLING_SECONDS = 0.25;
static const double MEASURING_SECONDS = 0.4, CHECKING_SECONDS = 0.5;
static const double UNNOTICED_SECONDS = 0.1, MOST_PATIENCE_SECONDS = 4;

bool viewer_frames_open(viewer_stage *stage) {
    viewer_frames *frames = &stage->frames;
    const double usual_ms = stage->is_on_cpu ? 120 : 20, given_ms = stage->desc->frame_ms;
    frames->pace = (viewer_pace){.target_ms = given_ms > 0 ? given_ms : usual_ms,
                                 .pixel_count = stage->is_on_cpu ? 192 * 108 : INFINITY};
    const brume_camera_desc camera = {.struct_size = sizeof camera, .label = "the viewer's camera"};
    return viewer_check(stage->board, stage->context,
                        brume_view_create(stage->context, NULL, &frames->view)) &&
           viewer_check(stage->board, stage->context,
                        brume_camera_create(stage->context, &camera, &frames->camera));
}

void viewer_frames_fit(viewer_stage *stage) {
    viewer_frames *frames = &stage->frames;
    const brume_option_state size = viewer_option(stage->context, "size");
    char *rest;
    frames->size[0] = (uint32_t)strtoul(size.value, &rest, 10);
    frames->size[1] = (uint32_t)strtoul(rest + 1, NULL, 10);
    if (!size.is_given && frames->room[0])
        memcpy(frames->size, frames->room, sizeof frames->size);
    /* With one sample, a finished picture could not be told from one that has started again. */
    frames->wanted_samples = (uint32_t)fmax(viewer_option_number(stage->context, "samples"), 2);
    frames->is_stale = true;
}

void viewer_resize(viewer_stage *stage, const json_t *command) {
    viewer_frames *frames = &stage->frames;
    const double sides[] = {brume_json_number(command, "width"),
                            brume_json_number(command, "height")};
    const double scale = fmin(LARGEST_ROOM / fmax(fmax(sides[0], sides[1]), 1), 1);
    for (int axis = 0; axis < 2; axis++)
        frames->room[axis] = (uint32_t)fmax(sides[axis] * scale, 16);
    if (!viewer_option(stage->context, "size").is_given &&
        memcmp(frames->room, frames->size, sizeof frames->size) != 0)
        viewer_frames_fit(stage);
}

void viewer_show_view(viewer_stage *stage, const json_t *command) {
    stage->frames.is_stale |= viewer_check(
        stage->board, stage->context,
        brume_context_set_option(stage->context, "view", brume_json_text(command, "view")));
    viewer_report_options(stage);
}

/* The cut makes the finished picture depend on the scene alone, as that of `brume render` does. */
static void start_average(viewer_stage *stage) {
    viewer_frames *frames = &stage->frames;
    brume_view_cut(stage->context, frames->view);
    brume_view_clear_stats(stage->context, frames->view);
    frames->is_live = false;
    frames->sample_count = 0;
    frames->sample_seconds = INFINITY;
}

void viewer_take_screenshot(viewer_stage *stage, const json_t *command) {
    (void)command;
    viewer_timeline_play(stage, false);
    stage->frames.wants_screenshot = true;
    /* The samples so far have not waited for all detail. */
    if (!stage->frames.is_live && !viewer_frames_are_final(&stage->frames))
        start_average(stage);
}

bool viewer_frames_are_final(const viewer_frames *frames) {
    return !frames->is_live && !frames->is_stale && frames->scale == 1 &&
           frames->sample_count == frames->wanted_samples;
}

static void finish_unread(viewer_stage *stage) {
    if (stage->frames.has_unread && viewer_read(stage))
        viewer_publish(stage);
    stage->frames.has_unread = false;
}

static void measure(viewer_stage *stage) {
    viewer_frames *frames = &stage->frames;
    const double frame_ms = viewer_report_passes(stage);
    if (frames->is_live && frame_ms > 0) {
        const double share = frames->scale * frames->scale;
        viewer_pace_learn(&frames->pace, share * frames->size[0] * frames->size[1], frame_ms);
        frames->sample_seconds = frame_ms / 1000;
    }
    frames->unmeasured_count = 0;
    frames->measured_seconds = brume_clock_seconds();
}

static bool draw_live(viewer_stage *stage, uint32_t outputs) {
    viewer_frames *frames = &stage->frames;
    if (!frames->is_live) {
        brume_view_clear_stats(stage->context, frames->view);
        frames->unmeasured_count = 0;
        frames->sample_seconds = frames->pace.target_ms / 1000;
    }
    frames->is_live = true;
    frames->is_redoing = false;
    frames->scale = viewer_pace_scale(&frames->pace, frames->size[0], frames->size[1]);
    return viewer_draw(stage, (brume_frame_desc){.outputs = outputs, .live = true});
}

/* A GPU draws the next frame while this one is copied out. On the CPU that would only add lag. */
static double step_live(viewer_stage *stage) {
    viewer_frames *frames = &stage->frames;
    const double start_seconds = brume_clock_seconds();
    const bool is_drawn = draw_live(stage, BRUME_OUTPUT_DISPLAY);
    finish_unread(stage);
    frames->has_unread = is_drawn;
    if (stage->is_on_cpu)
        finish_unread(stage);
    if (++frames->unmeasured_count >= LEAST_MEASURED_FRAMES &&
        start_seconds > frames->measured_seconds + MEASURING_SECONDS)
        measure(stage);
    if (frames->wants_screenshot && stage->desc->hooks.follow && frames->picture.display)
        viewer_write_screenshot(stage);
    return start_seconds + LEAST_FRAME_SECONDS;
}

const brume_picture *viewer_frames_inspect(viewer_stage *stage, bool with_light) {
    viewer_frames *frames = &stage->frames;
    finish_unread(stage);
    if (frames->picture.id && !frames->is_stale && !with_light)
        return &frames->picture;
    const uint32_t outputs = INSPECTED_OUTPUTS | (with_light ? BRUME_OUTPUT_LINEAR : 0);
    return draw_live(stage, outputs) && viewer_read(stage) ? &frames->picture : NULL;
}

static bool is_scale_done(const viewer_frames *frames) {
    return frames->is_live ||
           (frames->scale < 1 &&
            (frames->wants_screenshot || frames->sample_count >= SAMPLES_BELOW_FULL_SIZE));
}

static double next_scale(const viewer_frames *frames) {
    if (!is_scale_done(frames))
        return frames->scale;
    return frames->wants_screenshot || frames->scale > 0.35 ? 1 : 2 * frames->scale;
}

/* A frame cannot be called back, and input waits behind it. So a slow one starts only when the
 * user has been still for as long as it is likely to take. */
static double earliest_sample_seconds(const viewer_frames *frames) {
    if (frames->wants_screenshot)
        return 0;
    if (viewer_frames_are_final(frames))
        return frames->drawn_seconds + CHECKING_SECONDS;
    const double growth = next_scale(frames) / frames->scale;
    const double cost_seconds =
        frames->sample_seconds * growth * growth * (is_scale_done(frames) ? 2 : 1);
    return cost_seconds < UNNOTICED_SECONDS
               ? 0
               : frames->input_seconds + fmin(cost_seconds, MOST_PATIENCE_SECONDS);
}

static bool is_worth_showing(const viewer_frames *frames) {
    if (viewer_frames_are_final(frames) || frames->is_redoing)
        return viewer_frames_are_final(frames);
    return frames->picture.width > frames->shown_width ||
           frames->sample_count >= LEAST_SHOWN_SAMPLES ||
           frames->sample_seconds > UNNOTICED_SECONDS;
}

/* A finished average is asked for again and again, since levels of detail and distance fields
 * arrive in their own time. It is then drawn anew behind the one on show. */
static void draw_sample(viewer_stage *stage) {
    viewer_frames *frames = &stage->frames;
    const bool was_final = viewer_frames_are_final(frames);
    const double start_seconds = brume_clock_seconds();
    if (!viewer_draw(stage, (brume_frame_desc){.samples = frames->wanted_samples,
                                               .refines = true,
                                               .wait = frames->wants_screenshot,
                                               .outputs = INSPECTED_OUTPUTS}) ||
        !viewer_read(stage))
        return;
    if (frames->picture.sample_count != frames->sample_count + !was_final) {
        start_average(stage);
        frames->is_redoing |= was_final;
    } else if (!was_final) {
        frames->sample_count++;
        frames->sample_seconds =
            fmin(frames->sample_seconds, brume_clock_seconds() - start_seconds);
        if (is_worth_showing(frames))
            viewer_publish(stage);
        if (viewer_frames_are_final(frames))
            measure(stage);
    }
}

static double step_refining(viewer_stage *stage) {
    viewer_frames *frames = &stage->frames;
    finish_unread(stage);
    if (brume_clock_seconds() < earliest_sample_seconds(frames))
        return earliest_sample_seconds(frames);
    if (is_scale_done(frames)) {
        frames->scale = next_scale(frames);
        start_average(stage);
    }
    draw_sample(stage);
    if (frames->wants_screenshot && viewer_frames_are_final(frames))
        viewer_write_screenshot(stage);
    return 0;
}

double viewer_frames_step(viewer_stage *stage) {
    viewer_frames *frames = &stage->frames;
    const double now = brume_clock_seconds();
    if (frames->has_failed && !frames->is_stale)
        return now + 1;
    if (frames->is_live && now < frames->drawn_seconds + LEAST_FRAME_SECONDS)
        return frames->drawn_seconds + LEAST_FRAME_SECONDS;
    if (frames->is_stale)
        frames->changed_seconds = now;
    frames->is_stale = false;
    return now < frames->changed_seconds + SETTLING_SECONDS ? step_live(stage)
                                                            : step_refining(stage);
}
