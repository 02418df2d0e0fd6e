#include "api/option_info.h"
#include "viewer/stage/input.h"

#include "viewer/context.h"
#include "viewer/stage/camera.h"
#include "viewer/stage/frames.h"
#include "viewer/stage/marks.h"
#include "viewer/stage/reports.h"
#include "viewer/stage/scene.h"
#include "viewer/stage/selection.h"
#include "viewer/stage/timeline.h"
#include "viewer/tree.h"

#include <math.h>

/* In pairs, against and along the camera's X, Y and Z. */
static const char FLYING_KEYS[] = "adqews";

static bool has_shift(const json_t *command) {
    return json_is_true(json_object_get(command, "shift"));
}

static int direction_of(const json_t *command, const char *forward_key) {
    return strcmp(brume_json_text(command, "key"), forward_key) == 0 ? 1 : -1;
}

static void toggle_playing(viewer_stage *stage, const json_t *command) {
    (void)command;
    viewer_timeline_play(stage, !stage->timeline.is_playing);
}

static void step_time(viewer_stage *stage, const json_t *command) {
    const double fps = viewer_option_number(stage->context, "fps");
    const double frames = direction_of(command, "arrowright") * (has_shift(command) ? fps : 1);
    viewer_timeline_seek(stage, fmax(round(stage->timeline.seconds * fps + frames), 0) / fps);
}

static void rewind_time(viewer_stage *stage, const json_t *command) {
    (void)command;
    viewer_timeline_seek(stage, 0);
}

static void cycle_view(viewer_stage *stage, const json_t *command) {
    size_t row = 0, count = 0, present = 0;
    while (strcmp(brume_option_info_at(row).name, "view") != 0)
        row++;
    const char *const *views = brume_option_info_at(row).choices;
    for (; views[count]; count++)
        if (strcmp(views[count], viewer_option(stage->context, "view").value) == 0)
            present = count;
    const size_t next = present + (has_shift(command) ? count - 1 : 1);
    brume_context_set_option(stage->context, "view", views[next < count ? next : next - count]);
    viewer_report_options(stage);
    stage->frames.is_stale = true;
}

static void toggle_marks(viewer_stage *stage, const json_t *command) {
    (void)command;
    stage->hides_marks = !stage->hides_marks;
    viewer_report_marks(stage);
}

static void deselect(viewer_stage *stage, const json_t *command) {
    (void)command;
    viewer_select(stage, (viewer_choice){0});
}

static void remove_selection(viewer_stage *stage, const json_t *command) {
    (void)command;
    const viewer_choice entry = stage->selection.entry;
    if (entry.list && viewer_entry(stage->scene, entry.list, entry.index))
        viewer_post(stage->board, VIEWER_EDITOR,
                    json_pack("{ss ss sI}", "do", "remove", "list", entry.list, "index",
                              (json_int_t)entry.index));
    deselect(stage, command);
}

static void scale_amount(viewer_stage *stage, const json_t *command) {
    if (stage->selection.object)
        viewer_post(stage->board, VIEWER_EDITOR,
                    json_pack("{ss ss sI sf sf}", "do", "scale", "list",
                              stage->selection.entry.list, "index",
                              (json_int_t)stage->selection.entry.index, "factor",
                              pow(1.5, direction_of(command, "arrowup")), "density",
                              viewer_selected_volume(stage).density));
}

static void undo_or_redo(viewer_stage *stage, const json_t *command) {
    const bool redoes = has_shift(command) || direction_of(command, "y") > 0;
    viewer_post(stage->board, VIEWER_EDITOR, json_pack("{ss}", "do", redoes ? "redo" : "undo"));
}

typedef struct binding {
    const char *label, *meaning;
    const char *keys[2]; /* the DOM's names, in lower case */
    bool needs_control;
    viewer_handler *run;
} binding;

/* Rows with no key only explain. */
static const binding bindings[] = {
    {"Drag", "Orbit, or move the selection", {0}, false, NULL},
    {"Shift drag", "Pan", {0}, false, NULL},
    {"Right drag", "Look around", {0}, false, NULL},
    {"Wheel", "Go nearer or farther", {0}, false, NULL},
    {"W A S D Q E", "Fly; faster with Shift", {0}, false, NULL},
    {"F", "Frame the selection, or all", {"f"}, false, viewer_frame_selection},
    {"C", "Back to the scene's camera", {"c"}, false, viewer_go_home},
    {"Click", "Select", {0}, false, NULL},
    {"Esc", "Select nothing", {"escape"}, false, deselect},
    {"Up, Down", "Its density or intensity", {"arrowup", "arrowdown"}, false, scale_amount},
    {"Delete", "Remove it", {"delete", "backspace"}, false, remove_selection},
    {"Space", "Play or pause", {" "}, false, toggle_playing},
    {"Left, Right", "A frame; a second with Shift", {"arrowleft", "arrowright"}, false, step_time},
    {"Home", "Back to the start", {"home"}, false, rewind_time},
    {"V", "Next debug view; back with Shift", {"v"}, false, cycle_view},
    {"O", "Hide or show the overlay", {"o"}, false, toggle_marks},
    {"P", "Screenshot", {"p"}, false, viewer_take_screenshot},
    {"Ctrl Z", "Undo; redo with Shift", {"z", "y"}, true, undo_or_redo},
    {"Ctrl S", "Save", {"s"}, true, viewer_ask_to_save},
};

json_t *viewer_list_keys(void) {
    json_t *list = json_array();
    for (const binding *row = bindings; row < bindings + BRUME_COUNT(bindings); row++)
        json_array_append_new(list, json_pack("[ss]", row->label, row->meaning));
    return list;
}

/* It crosses the distance to its target in a second. */
void viewer_fly(viewer_stage *stage, double clock_seconds) {
    viewer_flight *flight = &stage->flight;
    const double seconds = fmin(clock_seconds - flight->clock_seconds, 1);
    flight->clock_seconds = fmax(flight->clock_seconds, clock_seconds);
    if (!flight->held_keys || seconds <= 0)
        return;
    viewer_orbit *orbit = viewer_camera_steer(stage);
    const double step_m = viewer_orbit_distance_m(orbit) * seconds * (flight->is_fast ? 3 : 0.7);
    brume_dvec3 offset = {0};
    for (size_t key = 0; FLYING_KEYS[key]; key++)
        if (flight->held_keys >> key & 1)
            offset.raw[key / 2] += key % 2 ? step_m : -step_m;
    viewer_orbit_slide(orbit, offset);
}

void viewer_key(viewer_stage *stage, const json_t *command) {
    const char *key = brume_json_text(command, "key");
    const bool is_down = json_is_true(json_object_get(command, "down"));
    const bool has_control = json_is_true(json_object_get(command, "control"));
    viewer_fly(stage, brume_json_number(command, "at"));
    stage->flight.is_fast = strcmp(key, "shift") == 0 ? is_down : has_shift(command);
    const char *flying = strlen(key) == 1 ? strchr(FLYING_KEYS, key[0]) : NULL;
    const uint32_t bit = flying ? 1U << (flying - FLYING_KEYS) : 0;
    stage->flight.held_keys =
        (stage->flight.held_keys & ~bit) | (is_down && !has_control ? bit : 0);
    for (const binding *row = bindings; is_down && row < bindings + BRUME_COUNT(bindings); row++)
        for (size_t index = 0; index < BRUME_COUNT(row->keys) && row->keys[index]; index++)
            if (row->needs_control == has_control && strcmp(row->keys[index], key) == 0)
                row->run(stage, command);
}

void viewer_blur(viewer_stage *stage, const json_t *command) {
    viewer_fly(stage, brume_json_number(command, "at"));
    stage->flight.held_keys = 0;
    stage->drag.grip = VIEWER_GRIP_NONE;
}
