#include "viewer/stage/input.h"

#include "viewer/stage/camera.h"
#include "viewer/stage/marks.h"
#include "viewer/stage/picking.h"
#include "viewer/stage/selection.h"

#include <math.h>

/* For a drag over the picture's height. */
static const double ORBIT_RADIANS = 3.5, LOOK_RADIANS = 1.8;
static const double MOST_CLICK_DISTANCE = 0.008, DOLLY_A_STEP = 1.15;

/* False where the plane is behind the camera, or so near its horizon that a move would leap. */
static bool meet_plane(const viewer_drag *drag, viewer_ray ray, brume_dvec3 *point) {
    const double slope = brume_dvec3_dot(ray.direction, drag->normal);
    const double depth_m =
        brume_dvec3_dot(brume_dvec3_subtract(drag->anchor, ray.origin), drag->normal) / slope;
    *point = viewer_ray_point(ray, depth_m);
    return fabs(slope) > 0.02 && depth_m > 0;
}

/* Of the planes that hold the axis, that which faces the camera most. */
static void grip_handle(viewer_stage *stage, viewer_ray ray, int axis) {
    viewer_drag *drag = &stage->drag;
    drag->anchor = viewer_selection_center(stage);
    drag->axis.raw[axis] = 1;
    ray.direction.raw[axis] = 0;
    drag->normal = brume_dvec3_normalize(ray.direction);
    drag->grip = VIEWER_GRIP_MOVE;
}

/* It slides over level ground, unless that is seen edge on. A room that the camera is in fills the
 * picture, so dragging that orbits instead. */
static void grip_body(viewer_stage *stage, viewer_ray ray) {
    viewer_drag *drag = &stage->drag;
    if (!stage->selection.is_movable ||
        brume_distance_to_box(stage->selection.bounds, ray.origin) == 0)
        return;
    const viewer_hit hit = viewer_pick(stage, drag->start);
    if (!viewer_choices_match(hit.entry, stage->selection.entry))
        return;
    const brume_dvec3 direction = brume_dvec3_normalize(ray.direction);
    drag->anchor = viewer_ray_point(ray, hit.depth_m);
    drag->normal = fabs(direction.y) > 0.15
                       ? (brume_dvec3){{0, 1, 0}}
                       : brume_dvec3_normalize((brume_dvec3){{direction.x, 0, direction.z}});
    drag->grip = VIEWER_GRIP_MOVE;
}

void viewer_press(viewer_stage *stage, const json_t *command) {
    const char *button = brume_json_text(command, "button");
    const viewer_place place = viewer_place_of(command);
    viewer_drag *drag = &stage->drag;
    *drag = (viewer_drag){
        .grip = VIEWER_GRIP_ORBIT, .start = place, .last = place, .number = drag->number + 1};
    if (button && strcmp(button, "right") == 0) {
        drag->grip = VIEWER_GRIP_LOOK;
    } else if ((button && strcmp(button, "middle") == 0) ||
               json_is_true(json_object_get(command, "shift"))) {
        drag->grip = VIEWER_GRIP_PAN;
    } else if (!json_is_true(json_object_get(command, "alt"))) {
        const viewer_sight sight = viewer_camera_sight(stage);
        const int axis = viewer_find_handle(stage, place);
        drag->is_click = true;
        if (axis >= 0)
            grip_handle(stage, viewer_sight_ray(&sight, place), axis);
        else
            grip_body(stage, viewer_sight_ray(&sight, place));
    }
}

static void move_selection(viewer_stage *stage, const viewer_sight *sight, viewer_place place) {
    const viewer_drag *drag = &stage->drag;
    brume_dvec3 from, to;
    if (!meet_plane(drag, viewer_sight_ray(sight, drag->start), &from) ||
        !meet_plane(drag, viewer_sight_ray(sight, place), &to))
        return;
    brume_dvec3 offset = brume_dvec3_subtract(to, from);
    if (brume_dvec3_length(drag->axis) > 0)
        offset = brume_dvec3_scale(drag->axis, brume_dvec3_dot(offset, drag->axis));
    viewer_camera_hold(stage);
    viewer_selection_move(stage, offset,
                          viewer_sight_span_m(sight, viewer_sight_depth_m(sight, drag->anchor)));
}

static void steer(viewer_stage *stage, const viewer_sight *sight, viewer_place place) {
    const viewer_drag *drag = &stage->drag;
    const double right = (place.x - drag->last.x) * sight->focal[1] / sight->focal[0];
    const double down = place.y - drag->last.y;
    viewer_orbit *orbit = viewer_camera_steer(stage);
    const double span_m = viewer_sight_span_m(sight, viewer_orbit_distance_m(orbit));
    if (drag->grip == VIEWER_GRIP_ORBIT)
        viewer_orbit_circle(orbit, ORBIT_RADIANS * right, ORBIT_RADIANS * down);
    else if (drag->grip == VIEWER_GRIP_LOOK)
        viewer_orbit_look(orbit, LOOK_RADIANS * right, LOOK_RADIANS * down);
    else
        viewer_orbit_slide(orbit, (brume_dvec3){{-right * span_m, down * span_m, 0}});
}

void viewer_point(viewer_stage *stage, const json_t *command) {
    viewer_drag *drag = &stage->drag;
    if (drag->grip == VIEWER_GRIP_NONE)
        return;
    const viewer_place place = viewer_place_of(command);
    const viewer_sight sight = viewer_camera_sight(stage);
    drag->is_click &= viewer_sight_distance(&sight, place, drag->start) < MOST_CLICK_DISTANCE;
    if (drag->is_click)
        return;
    if (drag->grip == VIEWER_GRIP_MOVE)
        move_selection(stage, &sight, place);
    else
        steer(stage, &sight, place);
    drag->last = place;
}

void viewer_lift(viewer_stage *stage, const json_t *command) {
    (void)command;
    viewer_drag *drag = &stage->drag;
    if (drag->is_click && drag->grip == VIEWER_GRIP_ORBIT)
        viewer_select(stage, viewer_pick(stage, drag->start).entry);
    drag->grip = VIEWER_GRIP_NONE;
    drag->is_click = false;
}

void viewer_wheel(viewer_stage *stage, const json_t *command) {
    viewer_orbit_dolly(viewer_camera_steer(stage),
                       pow(DOLLY_A_STEP, -brume_json_number(command, "steps")));
}
