#include "viewer/stage/selection.h"

#include "base/text.h"
#include "viewer/commands.h"
#include "viewer/stage/marks.h"
#include "viewer/tree.h"
#include "world/fields.h"
#include "world/transform.h"

viewer_choice viewer_choice_of(const char *list, size_t index) {
    static const char *const lists[] = {"groups", "models", "terrain", "volumes", "lights",
                                        "fog",    "water",  "sky",     "camera"};
    for (size_t which = 0; list && which < BRUME_COUNT(lists); which++)
        if (strcmp(list, lists[which]) == 0)
            return (viewer_choice){lists[which], index};
    return (viewer_choice){0};
}

bool viewer_choices_match(viewer_choice a, viewer_choice b) {
    return a.list == b.list && a.index == b.index;
}

static bool is_in(viewer_choice entry, const char *list) {
    return entry.list && strcmp(entry.list, list) == 0;
}

brume_id viewer_object_of(const viewer_stage *stage, viewer_choice entry) {
    brume_id object = 0;
    if (entry.list)
        brume_document_object(stage->context, stage->document, entry.list, entry.index, &object);
    return object;
}

brume_box viewer_bounds_of(const viewer_stage *stage, brume_id object) {
    brume_extent extent = {.struct_size = sizeof extent};
    return brume_object_measure(stage->context, object, &extent) == BRUME_OK
               ? (brume_box){brume_dvec3_from(extent.min), brume_dvec3_from(extent.max)}
               : brume_box_empty();
}

brume_affine viewer_pose_of(const viewer_stage *stage, brume_id object) {
    double columns[16];
    return brume_object_locate(stage->context, object, columns) == BRUME_OK
               ? brume_affine_from_columns(columns)
               : brume_affine_identity();
}

bool viewer_is_lamp(const viewer_stage *stage, size_t light_index) {
    const char *type = brume_json_text(viewer_entry(stage->scene, "lights", light_index), "type");
    return type && !brume_names_match(type, "sun");
}

brume_volume_info viewer_selected_volume(const viewer_stage *stage) {
    brume_volume_info info = {.struct_size = sizeof info};
    brume_volume_describe(stage->context, (brume_volume){stage->selection.object}, &info);
    return info;
}

static json_t *describe(const viewer_stage *stage) {
    const viewer_choice entry = stage->selection.entry;
    const brume_volume_info volume = viewer_selected_volume(stage);
    return entry.list
               ? json_pack("{ss sI sf sb}", "list", entry.list, "index", (json_int_t)entry.index,
                           "density", volume.density, "glows", volume.glows)
               : NULL;
}

void viewer_select(viewer_stage *stage, viewer_choice entry) {
    const brume_id object = viewer_object_of(stage, entry);
    const bool is_setting = is_in(entry, "camera") || is_in(entry, "sky") || is_in(entry, "water");
    if (!viewer_choices_match(entry, stage->selection.entry) &&
        stage->drag.grip == VIEWER_GRIP_MOVE)
        stage->drag.grip = VIEWER_GRIP_NONE;
    stage->selection = (viewer_selection){
        .entry = object || is_setting ? entry : (viewer_choice){0},
        .object = object,
        .bounds = viewer_bounds_of(stage, object),
        .is_movable = object && !is_in(entry, "fog") &&
                      (!is_in(entry, "lights") || viewer_is_lamp(stage, entry.index)),
    };
    viewer_tell(stage->board, "selection", describe(stage));
    if (!stage->frames.is_stale)
        viewer_report_marks(stage);
}

void viewer_select_named(viewer_stage *stage, const json_t *command) {
    viewer_select(
        stage, viewer_choice_of(brume_json_text(command, "list"), viewer_command_index(command)));
}

brume_dvec3 viewer_selection_center(const viewer_stage *stage) {
    if (!brume_box_is_empty(stage->selection.bounds))
        return brume_box_center(stage->selection.bounds);
    const brume_affine pose = viewer_pose_of(stage, stage->selection.object);
    return brume_affine_column(&pose, 3);
}

static brume_affine parent_from_world(const viewer_stage *stage, viewer_choice entry) {
    const json_t *name =
        json_object_get(viewer_entry(stage->scene, entry.list, entry.index), "group");
    brume_affine inverse = brume_affine_identity();
    for (size_t index = 0; index < viewer_entry_count(stage->scene, "groups"); index++) {
        if (!json_equal(name, json_object_get(viewer_entry(stage->scene, "groups", index), "name")))
            continue;
        const brume_affine pose =
            viewer_pose_of(stage, viewer_object_of(stage, viewer_choice_of("groups", index)));
        if (!brume_affine_invert(&pose, &inverse))
            return brume_affine_identity();
    }
    return inverse;
}

void viewer_selection_move(const viewer_stage *stage, brume_dvec3 offset_world, double size_m) {
    const viewer_choice entry = stage->selection.entry;
    const brume_affine inverse = parent_from_world(stage, entry);
    const brume_dvec3 offset = viewer_round_vector(brume_affine_vector(&inverse, offset_world),
                                                   size_m * brume_affine_mean_scale(&inverse));
    viewer_post(stage->board, VIEWER_EDITOR,
                json_pack("{ss ss sI so so}", "do", "move", "list", entry.list, "index",
                          (json_int_t)entry.index, "offset", brume_json_vector(offset.raw),
                          "gesture", json_sprintf("drag %u", stage->drag.number)));
}
