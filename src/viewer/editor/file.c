/* The scene file on disk: opening it, following it and saving it. */
#include "viewer/editor/editor.h"

#include "base/file.h"
#include "scene/node.h"
#include "viewer/context.h"
#include "viewer/editor/printing.h"
#include "viewer/names.h"

#include <unistd.h>

static bool read_file(const char *path, json_t **scene, brume_hash *hash, brume_error *error) {
    brume_writer contents;
    if (!brume_file_read(path, BRUME_MAX_SCENE_BYTES, &contents, error))
        return false;
    *hash = brume_hash_bytes(brume_writer_bytes(&contents));
    brume_node root = {0};
    const bool is_parsed =
        !scene || brume_node_parse(path, brume_writer_bytes(&contents), &root, error);
    if (scene)
        *scene = root.json;
    free(contents.items);
    return is_parsed;
}

static void note_file(viewer_editor *editor, brume_hash hash) {
    json_decref(editor->file_scene);
    json_decref(editor->kept_scene);
    editor->file_scene = json_incref(editor->scene);
    editor->kept_scene = json_incref(editor->scene);
    editor->file_hash = hash;
    editor->has_file = true;
}

static bool load_file(viewer_editor *editor, bool is_new) {
    json_t *scene;
    brume_hash hash;
    brume_error error;
    viewer_watch_accept(&editor->watch, editor->path);
    if (!read_file(editor->path, &scene, &hash, &error)) {
        viewer_editor_report(editor, error.message);
        return false;
    }
    if (!viewer_editor_apply(editor,
                             (viewer_change){.scene = scene, .reloads = true, .is_new = is_new}))
        return false;
    note_file(editor, hash);
    return true;
}

void viewer_editor_open_file(viewer_editor *editor, const char *path, bool insists) {
    char *old_path = editor->path;
    editor->path = brume_format("%s", path);
    if (load_file(editor, true) || insists) {
        editor->has_file = true;
        editor->awaits_inputs = false;
        viewer_history_clear(&editor->history);
        free(old_path);
        return;
    }
    viewer_tell(editor->board, "problem", NULL);
    free(editor->path);
    editor->path = old_path;
}

/* A file that has gone holds nothing to read or to lose. */
static bool has_file_changed(const viewer_editor *editor) {
    brume_hash hash;
    return editor->has_file && access(editor->path, F_OK) == 0 &&
           !(read_file(editor->path, NULL, &hash, &(brume_error){0}) &&
             brume_hash_equal(hash, editor->file_hash));
}

void viewer_editor_reload(viewer_editor *editor) {
    const bool was_unsaved = viewer_editor_is_unsaved(editor);
    if (!has_file_changed(editor))
        viewer_editor_apply(editor,
                            (viewer_change){.scene = json_incref(editor->scene), .reloads = true});
    else if (load_file(editor, !editor->file_scene) && was_unsaved)
        viewer_say(editor->board, BRUME_LOG_WARNING,
                   "%s: it has changed on disk; undo brings back your edits", editor->path);
}

static void merge_key(json_t *scene, const char *key, json_t *changes) {
    if (!changes)
        return;
    json_t *merged = json_object();
    json_object_update(merged, json_object_get(scene, key));
    json_object_update(merged, changes);
    json_object_set_new(scene, key, merged);
}

/* The stage says where the camera and the time are, if they have been moved. */
static bool keep_view(viewer_editor *editor, const json_t *command) {
    json_t *scene = json_copy(editor->scene);
    merge_key(scene, "camera", json_object_get(command, "camera"));
    merge_key(scene, "render", json_object_get(command, "render"));
    if (!json_equal(scene, editor->scene))
        return viewer_editor_apply(editor, (viewer_change){.scene = scene});
    json_decref(scene);
    return true;
}

static bool claim_path(viewer_editor *editor) {
    const bool is_taken = !editor->has_file && access(editor->path, F_OK) == 0;
    if (is_taken && !editor->desc->output_path) {
        free(editor->path);
        editor->path = viewer_free_path("scene", ".json");
    } else if (is_taken || has_file_changed(editor)) {
        return viewer_refuse(editor->board,
                             "%s: not saved, because the file holds something that is not in the "
                             "viewer. Mend it or move it away",
                             editor->path);
    }
    return true;
}

static bool write_file(viewer_editor *editor) {
    brume_writer text = viewer_print_scene(editor->scene);
    brume_error error;
    const bool is_written = brume_file_write(editor->path, brume_writer_bytes(&text), &error) ||
                            viewer_refuse(editor->board, "%s", error.message);
    if (is_written) {
        note_file(editor, brume_hash_bytes(brume_writer_bytes(&text)));
        viewer_watch_accept(&editor->watch, editor->path);
    }
    free(text.items);
    return is_written;
}

void viewer_editor_save(viewer_editor *editor, const json_t *command) {
    if (!claim_path(editor) || !keep_view(editor, command))
        return;
    /* Writing the same again would only disturb its author's layout. */
    const bool is_there =
        json_equal(editor->scene, editor->file_scene) && access(editor->path, F_OK) == 0;
    if (is_there)
        note_file(editor, editor->file_hash);
    if (is_there || write_file(editor))
        viewer_say(editor->board, BRUME_LOG_NOTE, "saved %s", editor->path);
}
