/* The selected entry, and where entries are. */
#pragma once

#include "viewer/stage/stage.h"

/* None, unless `list` is a key of a scene file that can be selected. */
viewer_choice viewer_choice_of(const char *list, size_t index);
bool viewer_choices_match(viewer_choice a, viewer_choice b);
/* 0 if it has none. */
brume_id viewer_object_of(const viewer_stage *stage, viewer_choice entry);
/* Empty unless it is a model, a terrain or a volume. */
brume_box viewer_bounds_of(const viewer_stage *stage, brume_id object);
brume_affine viewer_pose_of(const viewer_stage *stage, brume_id object);
bool viewer_is_lamp(const viewer_stage *stage, size_t light_index);

void viewer_select(viewer_stage *stage, viewer_choice entry);
/* Zeroed unless it is a volume. */
brume_volume_info viewer_selected_volume(const viewer_stage *stage);
/* Where the handles of a movable selection meet. */
brume_dvec3 viewer_selection_center(const viewer_stage *stage);
/* Asks the editor to put it that far from where it was when the present drag began. */
void viewer_selection_move(const viewer_stage *stage, brume_dvec3 offset_world, double size_m);

viewer_handler viewer_select_named;
