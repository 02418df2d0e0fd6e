/* Changes to what is already in the scene. */
#include "viewer/editor/editor.h"

#include "base/text.h"
#include "viewer/commands.h"
#include "viewer/tree.h"

static json_t *base_of(const viewer_editor *editor, const json_t *command) {
    return viewer_history_base(&editor->history, editor->scene,
                               brume_json_text(command, "gesture"));
}

static void apply(viewer_editor *editor, const json_t *command, json_t *scene) {
    if (scene)
        viewer_editor_apply(
            editor,
            (viewer_change){.scene = scene, .gesture = brume_json_text(command, "gesture")});
    else
        viewer_say(editor->board, BRUME_LOG_ERROR, "%s: it has no such entry", editor->path);
}

void viewer_editor_set(viewer_editor *editor, const json_t *command) {
    apply(editor, command,
          viewer_tree_with(base_of(editor, command), json_object_get(command, "path"),
                           json_incref(json_object_get(command, "value"))));
}

/* Null if there is no such entry. */
static json_t *find_entry(const json_t *scene, const json_t *command, size_t *index) {
    *index = viewer_command_index(command);
    return viewer_entry(scene, brume_json_text(command, "list"), *index);
}

void viewer_editor_remove(viewer_editor *editor, const json_t *command) {
    size_t index;
    apply(editor, command,
          find_entry(editor->scene, command, &index)
              ? viewer_tree_with_entry(editor->scene, brume_json_text(command, "list"), index, NULL)
              : NULL);
}

/* Fourteen digits hide the error of adding two decimal fractions. */
static void shift(json_t *object, brume_dvec3 offset) {
    brume_dvec3 position = viewer_read_vector(json_object_get(object, "position"));
    for (size_t axis = 0; axis < 3; axis++)
        if (offset.raw[axis] != 0)
            position.raw[axis] = viewer_round(position.raw[axis] + offset.raw[axis], 14);
    json_object_set_new(object, "position", brume_json_vector(position.raw));
}

/* An entry whose position has keyframes takes its whole path along. */
static json_t *moved(const json_t *entry, brume_dvec3 offset) {
    json_t *copy = json_deep_copy(entry), *keyframe;
    bool has_path = false;
    size_t index;
    json_array_foreach(json_object_get(copy, "keyframes"), index, keyframe) {
        if (json_is_array(json_object_get(keyframe, "position"))) {
            shift(keyframe, offset);
            has_path = true;
        }
    }
    if (!has_path || json_object_get(copy, "position"))
        shift(copy, offset);
    return copy;
}

void viewer_editor_move(viewer_editor *editor, const json_t *command) {
    json_t *base = base_of(editor, command);
    size_t index;
    const json_t *entry = find_entry(base, command, &index);
    const brume_dvec3 offset = viewer_read_vector(json_object_get(command, "offset"));
    apply(editor, command,
          entry ? viewer_tree_with_entry(base, brume_json_text(command, "list"), index,
                                         moved(entry, offset))
                : NULL);
}

/* What the library takes for an entry that does not give it. The stage knows a volume's. */
static double usual_amount(const json_t *entry, const json_t *command) {
    const char *type = brume_json_text(entry, "type");
    if (type)
        return brume_names_match(type, "sun") ? 100000 : 100;
    return strcmp(brume_json_text(command, "list"), "fog") == 0
               ? 0.02
               : brume_json_number(command, "density");
}

static void multiply(json_t *object, const char *key, double factor) {
    if (json_is_number(json_object_get(object, key)))
        json_object_set_new(object, key,
                            json_real(viewer_round(brume_json_number(object, key) * factor, 3)));
}

void viewer_editor_scale(viewer_editor *editor, const json_t *command) {
    size_t index, which;
    const json_t *entry = find_entry(editor->scene, command, &index);
    const char *key = json_object_get(entry, "type") ? "intensity" : "density";
    const double factor = brume_json_number(command, "factor");
    const double amount = json_is_number(json_object_get(entry, key))
                              ? brume_json_number(entry, key)
                              : usual_amount(entry, command);
    if (!entry || amount <= 0)
        return;
    json_t *copy = json_deep_copy(entry), *keyframe;
    json_object_set_new(copy, key, json_real(amount));
    multiply(copy, key, factor);
    json_array_foreach(json_object_get(copy, "keyframes"), which, keyframe) {
        multiply(keyframe, key, factor);
    }
    apply(editor, command,
          viewer_tree_with_entry(editor->scene, brume_json_text(command, "list"), index, copy));
}
