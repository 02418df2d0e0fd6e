/* Adding files to the scene. The library chooses for them what it would for `brume render`. */
#include "viewer/editor/editor.h"

#include "base/file.h"
#include "viewer/commands.h"
#include "viewer/context.h"
#include "viewer/editor/dropped.h"
#include "viewer/tree.h"

static bool is_scene_file(const char *path) {
    return path && brume_path_has_extension(path, ".json");
}

/* A new scene of the paths that are not scene files, or null. An error `lasts` on show. */
static json_t *load_bare(viewer_editor *editor, const json_t *paths, bool lasts) {
    brume_context *context = viewer_context_create(editor->board, editor->desc, true);
    const char **names = brume_allocate(json_array_size(paths) + 1, sizeof *names);
    for (size_t index = 0; index < json_array_size(paths); index++)
        names[index] = json_string_value(json_array_get(paths, index));
    const char *text = NULL;
    const brume_load_desc desc = {.struct_size = sizeof desc,
                                  .paths = names,
                                  .path_count = json_array_size(paths),
                                  .bare_json = &text};
    const brume_result result = brume_scene_load(context, &desc);
    json_t *bare = NULL;
    if (result != BRUME_OK && lasts)
        viewer_editor_report(editor, brume_context_error(context));
    else if (viewer_check(editor->board, context, result))
        bare = json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
    free(names);
    brume_context_destroy(context);
    return bare;
}

/* With a slash at its end. The caller frees it. */
static char *real_folder(const char *path) {
    char *folder = brume_path_beside(path, "."), *real = realpath(folder, NULL);
    char *result = brume_format("%s/", !real ? folder : real[1] ? real : "");
    free(folder);
    free(real);
    return result;
}

/* What is in the scene's folder or below it is named from there, and so can move with it. */
static void name_from_scene(const viewer_editor *editor, json_t *entry) {
    const char *path = brume_json_text(entry, "file");
    if (!path)
        return;
    char *home = real_folder(editor->path), *folder = real_folder(path);
    const size_t shared = strncmp(folder, home, strlen(home)) == 0 ? strlen(home) : 0;
    char *name = brume_format("%s%s", folder + shared, brume_path_name(path));
    json_object_set_new(entry, "file", json_string(name));
    free(name);
    free(folder);
    free(home);
}

static bool has_content(const viewer_editor *editor) {
    return editor->desc->is_populated || viewer_entry_count(editor->scene, "models") ||
           viewer_entry_count(editor->scene, "volumes") ||
           viewer_entry_count(editor->scene, "terrain");
}

/* False if there are none. */
static bool append_entries(const viewer_editor *editor, json_t *scene, json_t *bare,
                           const char *list) {
    json_t *added = json_object_get(bare, list), *entry;
    if (!added)
        return false;
    size_t index;
    json_array_foreach(added, index, entry) {
        name_from_scene(editor, entry);
    }
    json_t *all = json_array();
    json_array_extend(all, json_object_get(scene, list));
    json_array_extend(all, added);
    json_object_set_new(scene, list, all);
    return true;
}

/* With `presents`, the camera and the light that were chosen fill in what the scene lacks. */
static void merge(viewer_editor *editor, json_t *bare, bool presents, bool selects) {
    json_t *scene = json_copy(editor->scene), *sky = json_object_get(bare, "sky");
    const bool has_models = append_entries(editor, scene, bare, "models");
    const bool has_volumes = append_entries(editor, scene, bare, "volumes");
    if (json_object_get(sky, "file") || json_object_get(sky, "asset")) {
        name_from_scene(editor, sky);
        json_object_set(scene, "sky", sky);
    }
    if (presents)
        json_object_update_missing(scene, bare);
    const char *list = has_volumes ? "volumes" : has_models ? "models" : NULL;
    viewer_editor_apply(editor, (viewer_change){.scene = scene,
                                                .list = selects ? list : NULL,
                                                .is_new = !editor->document.id});
}

void viewer_editor_load_bare_inputs(viewer_editor *editor) {
    const viewer_desc *desc = editor->desc;
    for (size_t index = 0; index < desc->input_count; index++)
        viewer_watch_accept(&editor->watch, desc->inputs[index]);
    json_t *paths = viewer_list_paths(editor->board, desc->inputs, desc->input_count);
    json_t *bare = load_bare(editor, paths, true);
    editor->awaits_inputs = !bare;
    if (bare) {
        viewer_tell(editor->board, "problem", NULL);
        merge(editor, bare, !desc->is_populated, false);
    }
    json_decref(bare);
    json_decref(paths);
}

void viewer_editor_load_inputs(viewer_editor *editor) {
    const viewer_desc *desc = editor->desc;
    for (size_t index = 0; index < desc->input_count; index++)
        if (is_scene_file(desc->inputs[index]))
            viewer_editor_open_file(editor, desc->inputs[index], true);
    if (desc->input_count > editor->has_file)
        viewer_editor_load_bare_inputs(editor);
}

/* Files disagree about size, so a volume stands where it was dropped, sized for the view. */
static void place_volumes(json_t *bare, const json_t *command) {
    const double size_m = brume_json_number(command, "size");
    const brume_dvec3 position =
        viewer_round_vector(viewer_read_vector(json_object_get(command, "position")), 10 * size_m);
    json_t *volume;
    size_t index;
    json_array_foreach(json_object_get(bare, "volumes"), index, volume) {
        json_object_update_new(volume,
                               json_pack("{sf sb so}", "fit", viewer_round(size_m, 2), "stand",
                                         true, "position", brume_json_vector(position.raw)));
    }
}

static void add_dropped(viewer_editor *editor, const json_t *paths, const json_t *command) {
    json_t *bare = load_bare(editor, paths, false);
    if (!bare)
        return;
    if (has_content(editor) && !json_object_get(bare, "models"))
        place_volumes(bare, command);
    merge(editor, bare, !has_content(editor), true);
    json_decref(bare);
}

void viewer_editor_drop(viewer_editor *editor, const json_t *command) {
    json_t *paths = viewer_sift_dropped(json_object_get(command, "paths"));
    const char *first = json_string_value(json_array_get(paths, 0));
    if (is_scene_file(first) && viewer_editor_is_unsaved(editor))
        viewer_say(editor->board, BRUME_LOG_ERROR, "%s: not opened, because %s has unsaved edits",
                   first, editor->path);
    else if (is_scene_file(first))
        viewer_editor_open_file(editor, first, false);
    else if (first)
        add_dropped(editor, paths, command);
    json_decref(paths);
}
