#include "viewer/stage/camera.h"

#include "viewer/stage/frames.h"
#include "viewer/stage/picking.h"
#include "viewer/stage/selection.h"
#include "viewer/tree.h"
#include "world/fields.h"

#include <math.h>

static json_t *camera_key(const viewer_stage *stage, const char *key) {
    json_t *value = json_object_get(json_object_get(stage->scene, "camera"), key);
    return json_is_null(value) ? NULL : value;
}

static bool is_placed(const viewer_stage *stage) {
    return camera_key(stage, "position") || camera_key(stage, "target");
}

static viewer_sight scene_sight(const viewer_stage *stage) {
    const uint32_t *size = stage->frames.size;
    brume_camera_state state = {.struct_size = sizeof state};
    brume_camera_resolve(stage->context, (brume_camera){0}, size[0], size[1], &state);
    return (viewer_sight){.world_from_camera = brume_affine_from_columns(state.world_from_camera),
                          .is_orthographic = state.orthographic,
                          .focal = {state.fx / size[0], state.fy / size[1]},
                          .center = {state.cx / size[0], state.cy / size[1]},
                          .near_m = state.near_m,
                          .aperture_m = state.aperture_m,
                          .focus_m = state.focus_m};
}

viewer_sight viewer_camera_sight(const viewer_stage *stage) {
    viewer_sight sight = scene_sight(stage);
    if (!stage->is_steered)
        return sight;
    sight.world_from_camera = viewer_orbit_pose(&stage->orbit);
    sight.near_m = json_number_value(camera_key(stage, "near"));
    if (sight.aperture_m > 0 && !camera_key(stage, "focus"))
        sight.focus_m = viewer_orbit_distance_m(&stage->orbit);
    for (int axis = 0; axis < 2 && sight.is_orthographic; axis++)
        sight.focal[axis] /= stage->orbit.zoom;
    return sight;
}

brume_camera_desc viewer_camera_describe(const viewer_stage *stage, uint32_t width,
                                         uint32_t height) {
    const viewer_sight sight = viewer_camera_sight(stage);
    brume_camera_desc desc = {
        .struct_size = sizeof desc,
        .aim = BRUME_AIM_LOOK_AT,
        .projection =
            sight.is_orthographic ? BRUME_PROJECTION_ORTHOGRAPHIC : BRUME_PROJECTION_INTRINSICS,
        .height_m = sight.is_orthographic ? viewer_sight_span_m(&sight, 1) : 0,
        .fx = sight.focal[0] * width,
        .fy = sight.focal[1] * height,
        .cx = sight.center[0] * width,
        .cy = sight.center[1] * height,
        .near_m = sight.near_m,
        .aperture_m = sight.aperture_m,
        .focus_m = sight.focus_m,
    };
    for (int axis = 0; axis < 3; axis++) {
        const double *row = sight.world_from_camera.rows[axis];
        desc.position[axis] = row[3];
        desc.target[axis] = row[3] - row[2];
        desc.up[axis] = row[1];
    }
    return desc;
}

static brume_box scene_bounds(const viewer_stage *stage) {
    brume_extent extent = {.struct_size = sizeof extent};
    brume_scene_measure(stage->context, &extent);
    return (brume_box){brume_dvec3_from(extent.min), brume_dvec3_from(extent.max)};
}

/* A camera with no target circles the middle of what it frames, or else what it faces. */
double viewer_camera_target_depth_m(viewer_stage *stage) {
    if (stage->is_steered)
        return viewer_orbit_distance_m(&stage->orbit);
    const viewer_sight sight = scene_sight(stage);
    if (is_placed(stage) && !camera_key(stage, "keyframes"))
        return viewer_sight_depth_m(&sight, viewer_read_vector(camera_key(stage, "target")));
    const brume_box bounds = scene_bounds(stage);
    const double size_m = brume_dvec3_length(brume_box_size(bounds));
    const double middle_m = viewer_sight_depth_m(&sight, brume_box_center(bounds));
    if (size_m > 0 && middle_m > size_m / 3)
        return middle_m;
    const double surface_m = viewer_find_surface_m(stage, (viewer_place){0.5, 0.5});
    const double usual_m = 6;
    return surface_m > 0 ? surface_m : size_m > 0 ? size_m / 10 : usual_m;
}

viewer_orbit *viewer_camera_steer(viewer_stage *stage) {
    if (!stage->is_steered) {
        const brume_affine pose = scene_sight(stage).world_from_camera;
        const brume_dvec3 ahead = {{0, 0, -viewer_camera_target_depth_m(stage)}};
        const json_t *up = camera_key(stage, "up");
        stage->orbit = (viewer_orbit){.position = brume_affine_column(&pose, 3),
                                      .target = brume_affine_point(&pose, ahead),
                                      .up = up ? viewer_read_vector(up) : (brume_dvec3){{0, 1, 0}},
                                      .zoom = 1};
    }
    stage->is_steered = stage->frames.is_stale = true;
    return &stage->orbit;
}

void viewer_camera_hold(viewer_stage *stage) {
    if (!is_placed(stage) && !camera_key(stage, "keyframes") && !stage->desc->is_populated)
        viewer_camera_steer(stage);
}

json_t *viewer_camera_write(const viewer_stage *stage) {
    if (!stage->is_steered)
        return NULL;
    if (camera_key(stage, "keyframes")) {
        viewer_say(stage->board, BRUME_LOG_NOTE, "the camera has keyframes, so it stays as it is");
        return NULL;
    }
    const double distance_m = viewer_orbit_distance_m(&stage->orbit);
    json_t *keys = json_pack(
        "{so so}", "position",
        brume_json_vector(viewer_round_vector(stage->orbit.position, distance_m).raw), "target",
        brume_json_vector(viewer_round_vector(stage->orbit.target, distance_m).raw));
    const viewer_sight sight = viewer_camera_sight(stage);
    const double span_m = viewer_sight_span_m(&sight, 1);
    const double fov = 2 * atan(span_m / 2) / BRUME_RADIANS_PER_DEGREE;
    if (sight.is_orthographic)
        json_object_update_new(
            keys, json_pack("{ss sf}", "type", "orthographic", "height", viewer_round(span_m, 5)));
    else if (!camera_key(stage, "fov") && !camera_key(stage, "fx"))
        json_object_set_new(keys, "fov", json_real(viewer_round(fov, 5)));
    return keys;
}

void viewer_frame_selection(viewer_stage *stage, const json_t *command) {
    (void)command;
    const bool has_place = stage->selection.is_movable;
    const brume_box bounds = has_place ? stage->selection.bounds : scene_bounds(stage);
    viewer_orbit *orbit = viewer_camera_steer(stage);
    if (!has_place && brume_box_is_empty(bounds))
        return;
    const brume_dvec3 center =
        has_place ? viewer_selection_center(stage) : brume_box_center(bounds);
    orbit->position = brume_dvec3_add(orbit->position, brume_dvec3_subtract(center, orbit->target));
    orbit->target = center;
    const viewer_sight sight = viewer_camera_sight(stage);
    const double size_m = brume_dvec3_length(brume_box_size(bounds)), margin = 1.1;
    if (size_m > 0)
        viewer_orbit_dolly(orbit, margin * size_m /
                                      viewer_sight_span_m(&sight, viewer_orbit_distance_m(orbit)));
}

void viewer_go_home(viewer_stage *stage, const json_t *command) {
    (void)command;
    stage->frames.is_stale |= stage->is_steered;
    stage->is_steered = false;
}
