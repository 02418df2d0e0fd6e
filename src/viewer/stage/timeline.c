#include "viewer/stage/timeline.h"

#include "base/jobs.h"
#include "viewer/context.h"
#include "viewer/tree.h"

#include <math.h>

/* About what a live frame's steps of a fluid cover. */
static const double MOST_FLUID_SECONDS = 1.0 / 15;

static void set_time(viewer_stage *stage, double seconds) {
    stage->frames.is_stale |= seconds != stage->timeline.seconds;
    stage->timeline.seconds = seconds;
    brume_scene_set_time(stage->context, seconds);
}

static bool is_fluid(const viewer_stage *stage, size_t index) {
    return json_is_object(json_object_get(viewer_entry(stage->scene, "volumes", index), "fluid"));
}

void viewer_timeline_measure(viewer_stage *stage, bool is_new) {
    viewer_timeline *timeline = &stage->timeline;
    brume_extent extent = {.struct_size = sizeof extent};
    /* Measuring visits everything, and dragging one thing does not change how long it all lasts. */
    if (stage->drag.grip != VIEWER_GRIP_MOVE &&
        brume_scene_measure(stage->context, &extent) == BRUME_OK)
        timeline->duration_seconds = extent.duration_seconds;
    timeline->has_fluids = false;
    for (size_t index = 0; index < viewer_entry_count(stage->scene, "volumes"); index++)
        timeline->has_fluids |= is_fluid(stage, index);
    const double option_seconds = viewer_option_number(stage->context, "time");
    if (is_new || option_seconds != timeline->option_seconds)
        set_time(stage, option_seconds);
    timeline->option_seconds = option_seconds;
}

static double fluid_lag_seconds(const viewer_stage *stage) {
    double lag_seconds = 0;
    for (size_t index = 0; index < viewer_entry_count(stage->scene, "volumes"); index++) {
        brume_volume volume;
        brume_volume_info info = {.struct_size = sizeof info};
        if (is_fluid(stage, index) &&
            brume_document_object(stage->context, stage->document, "volumes", index, &volume.id) ==
                BRUME_OK &&
            brume_volume_describe(stage->context, volume, &info) == BRUME_OK)
            lag_seconds = fmax(lag_seconds, info.lag_seconds);
    }
    return lag_seconds;
}

static bool loops(const viewer_timeline *timeline) {
    return timeline->duration_seconds > 0 && !timeline->has_fluids;
}

/* Time waits for fluids, which cannot skip. */
void viewer_timeline_advance(viewer_stage *stage) {
    viewer_timeline *timeline = &stage->timeline;
    const double now = brume_clock_seconds(), lag_seconds = fluid_lag_seconds(stage);
    double step_seconds = now - timeline->clock_seconds;
    timeline->clock_seconds = now;
    stage->frames.is_stale |= lag_seconds > 0 || timeline->is_playing;
    if (!timeline->is_playing)
        return;
    if (timeline->has_fluids)
        step_seconds = fmin(step_seconds, fmax(MOST_FLUID_SECONDS - lag_seconds, 0));
    const double seconds = timeline->seconds + step_seconds;
    set_time(stage, loops(timeline) ? fmod(seconds, timeline->duration_seconds) : seconds);
}

void viewer_timeline_seek(viewer_stage *stage, double seconds) {
    if (stage->desc->hooks.follow)
        return;
    stage->timeline.is_playing = false;
    /* Whole microseconds are short in a file. Rounding up keeps a frame's time in that frame. */
    set_time(stage, viewer_round(ceil(seconds * 1e6 - 0.01) / 1e6, 15) + 0.0);
}

void viewer_timeline_play(viewer_stage *stage, bool is_on) {
    stage->timeline.clock_seconds = brume_clock_seconds();
    if (!is_on)
        viewer_timeline_seek(stage, stage->timeline.seconds);
    stage->timeline.is_playing = is_on && !stage->desc->hooks.follow;
}

double viewer_timeline_length_seconds(const viewer_timeline *timeline) {
    const double stretch_seconds = 10;
    return loops(timeline)
               ? timeline->duration_seconds
               : fmax(timeline->duration_seconds,
                      stretch_seconds * fmax(ceil(timeline->seconds / stretch_seconds), 1));
}

void viewer_play(viewer_stage *stage, const json_t *command) {
    viewer_timeline_play(stage, json_is_true(json_object_get(command, "on")));
}

void viewer_seek(viewer_stage *stage, const json_t *command) {
    viewer_timeline_seek(stage, brume_json_number(command, "time"));
}
