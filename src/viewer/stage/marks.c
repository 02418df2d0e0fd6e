#include "viewer/stage/marks.h"

#include "viewer/stage/camera.h"
#include "viewer/stage/selection.h"
#include "viewer/tree.h"

#include <math.h>

enum {
    MOST_LAMP_MARKS = 256
};

static const double HANDLE_LENGTH = 0.14; /* of the picture's height */

bool viewer_lamp_mark(const viewer_stage *stage, const viewer_sight *sight, size_t light_index,
                      viewer_place *mark, double *depth_m) {
    if (light_index >= MOST_LAMP_MARKS || !viewer_is_lamp(stage, light_index))
        return false;
    const brume_affine pose =
        viewer_pose_of(stage, viewer_object_of(stage, viewer_choice_of("lights", light_index)));
    *depth_m = viewer_sight_depth_m(sight, brume_affine_column(&pose, 3));
    *mark = viewer_sight_project(sight, brume_affine_column(&pose, 3));
    return *depth_m > 0;
}

/* False if there are no handles to see. */
static bool locate_handle(const viewer_stage *stage, const viewer_sight *sight, int axis,
                          brume_dvec3 ends[2]) {
    if (!stage->selection.is_movable || stage->hides_marks)
        return false;
    ends[0] = ends[1] = viewer_selection_center(stage);
    const double depth_m = viewer_sight_depth_m(sight, ends[0]);
    ends[1].raw[axis] += HANDLE_LENGTH * viewer_sight_span_m(sight, depth_m);
    return depth_m > 0 && viewer_sight_depth_m(sight, ends[1]) > 0;
}

static brume_dvec3 between(const brume_dvec3 ends[2], double share) {
    return brume_dvec3_add(ends[0],
                           brume_dvec3_scale(brume_dvec3_subtract(ends[1], ends[0]), share));
}

/* The handles' roots are left to the object itself. */
int viewer_find_handle(const viewer_stage *stage, viewer_place place) {
    const int first_step = 3, step_count = 10;
    const viewer_sight sight = viewer_camera_sight(stage);
    double nearest = VIEWER_MARK_REACH;
    int found = -1;
    brume_dvec3 ends[2];
    for (int axis = 0; axis < 3 && locate_handle(stage, &sight, axis, ends); axis++) {
        const viewer_place root = viewer_sight_project(&sight, ends[0]);
        for (int step = first_step; step <= step_count; step++) {
            const viewer_place point =
                viewer_sight_project(&sight, between(ends, (double)step / step_count));
            const double distance = viewer_sight_distance(&sight, point, place);
            if (distance < nearest &&
                viewer_sight_distance(&sight, point, root) > 1.5 * VIEWER_MARK_REACH) {
                nearest = distance;
                found = axis;
            }
        }
    }
    return found;
}

static void add_line(json_t *marks, const viewer_sight *sight, const char *kind,
                     const brume_dvec3 ends[2]) {
    const double depths_m[] = {viewer_sight_depth_m(sight, ends[0]),
                               viewer_sight_depth_m(sight, ends[1])};
    const double near_m = 1e-3 * fmax(depths_m[0], depths_m[1]);
    if (near_m <= 0)
        return;
    viewer_place places[2];
    for (int end = 0; end < 2; end++)
        places[end] = viewer_sight_project(
            sight, depths_m[end] >= near_m
                       ? ends[end]
                       : between(ends, (near_m - depths_m[0]) / (depths_m[1] - depths_m[0])));
    json_array_append_new(
        marks, json_pack("[sffff]", kind, places[0].x, places[0].y, places[1].x, places[1].y));
}

static void add_box(json_t *marks, const viewer_sight *sight, brume_box box) {
    for (int edge = 0; edge < 12 && !brume_box_is_empty(box); edge++) {
        brume_dvec3 ends[] = {box.min, box.min};
        const int along = edge / 4;
        ends[1].raw[along] = box.max.raw[along];
        for (int side = 0; side < 2; side++) {
            const int axis = (along + 1 + side) % 3;
            if (edge >> side & 1)
                ends[0].raw[axis] = ends[1].raw[axis] = box.max.raw[axis];
        }
        add_line(marks, sight, "box", ends);
    }
}

static json_t *list_marks(const viewer_stage *stage) {
    static const char *const axis_names[] = {"x", "y", "z"};
    const viewer_sight sight = viewer_camera_sight(stage);
    json_t *marks = json_array();
    add_box(marks, &sight, stage->selection.bounds);
    for (size_t index = 0; index < viewer_entry_count(stage->scene, "lights"); index++) {
        viewer_place mark;
        double depth_m;
        if (viewer_lamp_mark(stage, &sight, index, &mark, &depth_m))
            json_array_append_new(marks, json_pack("[sff]", "lamp", mark.x, mark.y));
    }
    brume_dvec3 ends[2];
    for (int axis = 0; axis < 3 && locate_handle(stage, &sight, axis, ends); axis++)
        add_line(marks, &sight, axis_names[axis], ends);
    return marks;
}

void viewer_report_marks(const viewer_stage *stage) {
    viewer_tell(stage->board, "marks", stage->hides_marks ? json_array() : list_marks(stage));
}
