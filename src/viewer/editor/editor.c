#include "viewer/editor/editor.h"

#include "base/jobs.h"
#include "viewer/commands.h"
#include "viewer/context.h"
#include "viewer/names.h"

static const double WATCH_SECONDS = 0.2;

bool viewer_editor_open(viewer_editor *editor, viewer_board *board, const viewer_desc *desc) {
    *editor = (viewer_editor){
        .board = board,
        .desc = desc,
        .context = viewer_context_create(board, desc, true),
        .scene = json_object(),
        .history = viewer_history_create(),
        .path = desc->output_path ? brume_format("%s", desc->output_path)
                                  : viewer_free_path("scene", ".json"),
    };
    return editor->context;
}

void viewer_editor_close(viewer_editor *editor) {
    if (editor->kept_scene && viewer_editor_is_unsaved(editor))
        viewer_say(editor->board, BRUME_LOG_WARNING, "%s: the latest edits were not saved",
                   editor->path);
    brume_context_destroy(editor->context);
    viewer_history_free(&editor->history);
    viewer_watch_free(&editor->watch);
    json_decref(editor->scene);
    json_decref(editor->file_scene);
    json_decref(editor->kept_scene);
    free(editor->path);
}

bool viewer_editor_is_unsaved(const viewer_editor *editor) {
    return !json_equal(editor->scene, editor->kept_scene);
}

void viewer_editor_report(viewer_editor *editor, const char *problem) {
    viewer_say(editor->board, BRUME_LOG_ERROR, "%s", problem);
    viewer_tell(editor->board, "problem", brume_json_message(problem));
}

static void post_scene(const viewer_editor *editor, const viewer_change *change) {
    viewer_post(editor->board, VIEWER_STAGE,
                json_pack("{ss sO so sb sb ss*}", "do", "scene", "scene", editor->scene, "path",
                          json_string_nocheck(editor->path), "reloads", change->reloads, "is_new",
                          change->is_new, "list", change->list));
}

bool viewer_editor_apply(viewer_editor *editor, viewer_change change) {
    const brume_result result = viewer_read_scene(editor->context, &editor->document, editor->path,
                                                  change.scene, change.reloads);
    if (result != BRUME_OK) {
        if (change.reloads)
            viewer_editor_report(editor, brume_context_error(editor->context));
        else
            viewer_check(editor->board, editor->context, result);
        json_decref(change.scene);
        return false;
    }
    if (change.reloads)
        viewer_tell(editor->board, "problem", NULL);
    if (!change.is_unrecorded && !json_equal(editor->scene, change.scene))
        viewer_history_record(&editor->history, editor->scene, change.gesture);
    json_decref(editor->scene);
    editor->scene = change.scene;
    post_scene(editor, &change);
    return true;
}

static void travel(viewer_editor *editor, viewer_direction direction) {
    json_t *scene = viewer_history_peek(&editor->history, direction);
    json_t *left = json_incref(editor->scene);
    if (scene && viewer_editor_apply(
                     editor, (viewer_change){.scene = json_incref(scene), .is_unrecorded = true}))
        viewer_history_step(&editor->history, direction, left);
    json_decref(left);
}

static void undo(viewer_editor *editor, const json_t *command) {
    (void)command;
    travel(editor, VIEWER_BACK);
}

static void redo(viewer_editor *editor, const json_t *command) {
    (void)command;
    travel(editor, VIEWER_FORWARD);
}

static void obey(viewer_editor *editor, const json_t *command) {
    static const struct {
        const char *name;
        void (*run)(viewer_editor *editor, const json_t *command);
    } handlers[] = {
        {"set", viewer_editor_set},
        {"remove", viewer_editor_remove},
        {"move", viewer_editor_move},
        {"scale", viewer_editor_scale},
        {"create", viewer_editor_create},
        {"drop", viewer_editor_drop},
        {"save", viewer_editor_save},
        {"undo", undo},
        {"redo", redo},
    };
    for (size_t index = 0; index < BRUME_COUNT(handlers); index++)
        if (viewer_command_is(command, handlers[index].name))
            handlers[index].run(editor, command);
}

/* Each command of a gesture starts from the scene before the gesture, so only the last counts. */
static void obey_all(viewer_editor *editor, const json_t *commands) {
    for (size_t index = 0; index < json_array_size(commands); index++) {
        const json_t *command = json_array_get(commands, index);
        if (!json_equal(json_object_get(command, "gesture"),
                        json_object_get(json_array_get(commands, index + 1), "gesture")))
            obey(editor, command);
    }
}

static void finish_work(viewer_editor *editor) {
    viewer_watch_follow(&editor->watch, editor->context, editor->scene, editor->path,
                        editor->has_file);
    viewer_tell(editor->board, "scene", json_incref(editor->scene));
    viewer_tell(editor->board, "file",
                json_pack("{so sb sb sb sb}", "path", brume_json_message(editor->path), "exists",
                          editor->has_file, "is_unsaved", viewer_editor_is_unsaved(editor),
                          "can_undo", viewer_history_peek(&editor->history, VIEWER_BACK) != NULL,
                          "can_redo",
                          viewer_history_peek(&editor->history, VIEWER_FORWARD) != NULL));
    viewer_tell(editor->board, "progress", NULL);
    viewer_tell(editor->board, "is_loading", json_false());
}

/* What the inputs made is where the history starts, and is no work that closing would lose. */
static void begin(viewer_editor *editor) {
    viewer_tell(editor->board, "is_loading", json_true());
    viewer_editor_load_inputs(editor);
    if (!editor->document.id)
        viewer_editor_apply(editor, (viewer_change){.scene = json_object(), .is_new = true});
    viewer_history_clear(&editor->history);
    json_decref(editor->kept_scene);
    editor->kept_scene = json_incref(editor->scene);
    finish_work(editor);
}

void *viewer_editor_run(void *user) {
    viewer_editor *editor = user;
    begin(editor);
    double look_seconds = 0;
    while (viewer_board_is_open(editor->board)) {
        json_t *commands = viewer_collect(editor->board, VIEWER_EDITOR, look_seconds);
        const bool looks = brume_clock_seconds() >= look_seconds;
        const bool has_changed = looks && viewer_watch_look(&editor->watch);
        if (looks)
            look_seconds = brume_clock_seconds() + WATCH_SECONDS;
        if (has_changed || json_array_size(commands)) {
            viewer_tell(editor->board, "is_loading", json_true());
            if (has_changed)
                viewer_editor_reload(editor);
            if (has_changed && editor->awaits_inputs)
                viewer_editor_load_bare_inputs(editor);
            obey_all(editor, commands);
            finish_work(editor);
        }
        json_decref(commands);
    }
    return NULL;
}

void viewer_editor_finish(viewer_editor *editor) {
    json_t *commands = viewer_collect(editor->board, VIEWER_EDITOR, 0);
    obey_all(editor, commands);
    json_decref(commands);
}
