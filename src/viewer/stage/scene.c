#include "viewer/stage/scene.h"

#include "viewer/commands.h"
#include "viewer/context.h"
#include "viewer/stage/camera.h"
#include "viewer/stage/frames.h"
#include "viewer/stage/picking.h"
#include "viewer/stage/reports.h"
#include "viewer/stage/selection.h"
#include "viewer/stage/timeline.h"
#include "viewer/tree.h"

static bool has_changed(const json_t *before, const json_t *after, const char *key) {
    const json_t *old = json_object_get(before, key), *new = json_object_get(after, key);
    return old != new && !json_equal(old, new);
}

/* The command line wins over the file, but not over an edit that the user is waiting to see. */
static void release_edited_options(const viewer_stage *stage, const json_t *scene) {
    json_t *render = json_object_get(scene, "render"), *value;
    const char *name;
    json_object_foreach(render, name, value) {
        if (has_changed(json_object_get(stage->scene, "render"), render, name))
            brume_context_unset_option(stage->context, name);
    }
}

static bool has_camera_moved(const json_t *before, const json_t *after) {
    const json_t *old = json_object_get(before, "camera"), *new = json_object_get(after, "camera");
    return has_changed(old, new, "position") || has_changed(old, new, "target") ||
           has_changed(old, new, "up") || has_changed(old, new, "keyframes");
}

/* Once entries have come or gone, an index may mean another. */
static viewer_choice next_selection(const viewer_stage *stage, const json_t *command) {
    const json_t *scene = json_object_get(command, "scene");
    const char *list = brume_json_text(command, "list");
    const viewer_choice entry = stage->selection.entry;
    if (list)
        return viewer_choice_of(list, viewer_entry_count(scene, list) - 1);
    const bool stays =
        entry.list && !json_is_true(json_object_get(command, "is_new")) &&
        (!stage->selection.object ||
         viewer_entry_count(scene, entry.list) == viewer_entry_count(stage->scene, entry.list));
    return stays ? entry : (viewer_choice){0};
}

void viewer_take_scene(viewer_stage *stage, const json_t *command) {
    json_t *scene = json_object_get(command, "scene");
    const char *path = brume_json_text(command, "path");
    const bool is_new = json_is_true(json_object_get(command, "is_new"));
    if (!is_new)
        release_edited_options(stage, scene);
    if (!viewer_check(stage->board, stage->context,
                      viewer_read_scene(stage->context, &stage->document, path, scene,
                                        json_is_true(json_object_get(command, "reloads")))))
        return;
    stage->is_steered &= !is_new && !has_camera_moved(stage->scene, scene);
    const viewer_choice selected = next_selection(stage, command);
    json_decref(stage->scene);
    stage->scene = json_incref(scene);
    free(stage->path);
    stage->path = brume_format("%s", path);

    viewer_timeline_measure(stage, is_new);
    viewer_frames_fit(stage);
    viewer_select(stage, selected);
    viewer_report_options(stage);
    /* New smoke has nothing to show until it runs. */
    if (brume_json_text(command, "list") &&
        json_object_get(viewer_entry(scene, selected.list, selected.index), "fluid"))
        viewer_timeline_play(stage, true);
}

void viewer_ask_to_save(viewer_stage *stage, const json_t *command) {
    (void)command;
    const viewer_timeline *timeline = &stage->timeline;
    json_t *save = json_pack("{ss so*}", "do", "save", "camera", viewer_camera_write(stage));
    if (!timeline->is_playing && timeline->seconds != timeline->option_seconds)
        json_object_set_new(save, "render", json_pack("{sf}", "time", timeline->seconds));
    viewer_post(stage->board, VIEWER_EDITOR, save);
}

void viewer_ask_to_add(viewer_stage *stage, const json_t *command) {
    const viewer_place usual = {0.5, 0.7};
    const viewer_spot spot =
        viewer_find_spot(stage, json_object_get(command, "x") ? viewer_place_of(command) : usual,
                         viewer_command_is(command, "create"));
    json_t *addition = json_deep_copy(command);
    json_object_update_new(
        addition,
        json_pack("{so so sf sf sf sb}", "to_camera", brume_json_vector(spot.to_camera.raw),
                  "position", brume_json_vector(spot.position.raw), "size", spot.size_m, "lux",
                  spot.lux, "time", stage->timeline.seconds, "is_on_cpu", stage->is_on_cpu));
    viewer_post(stage->board, VIEWER_EDITOR, addition);
}
