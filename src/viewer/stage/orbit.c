#include "viewer/stage/orbit.h"

#include "base/trs.h"
#include "world/lens.h"

#include <math.h>

static const double LEAST_POLE_ANGLE = 0.01, LEAST_DISTANCE_M = 1e-9, MOST_DISTANCE_M = 1e12;

static brume_dvec3 forward_of(const viewer_orbit *orbit) {
    return brume_dvec3_subtract(orbit->target, orbit->position);
}

double viewer_orbit_distance_m(const viewer_orbit *orbit) {
    return brume_dvec3_length(forward_of(orbit));
}

brume_affine viewer_orbit_pose(const viewer_orbit *orbit) {
    return brume_look_along(orbit->position, forward_of(orbit), orbit->up);
}

static brume_dvec3 turned_forward(const viewer_orbit *orbit, double right, double down) {
    const brume_affine pose = viewer_orbit_pose(orbit);
    const brume_dvec3 up = brume_dvec3_normalize(orbit->up), forward = forward_of(orbit);
    const double from_up =
        acos(fmin(fmax(brume_dvec3_dot(brume_dvec3_normalize(forward), up), -1), 1));
    const double pitch =
        fmin(fmax(from_up + down, LEAST_POLE_ANGLE), BRUME_PI - LEAST_POLE_ANGLE) - from_up;
    const brume_quaternion pitched = brume_turn_apply(
        (brume_quaternion){.w = 1}, brume_dvec3_scale(brume_affine_column(&pose, 0), -pitch));
    const brume_affine turn = brume_trs_matrix(
        &(brume_trs){.rotation = brume_turn_apply(pitched, brume_dvec3_scale(up, -right)),
                     .scale = {{1, 1, 1}}});
    return brume_affine_vector(&turn, forward);
}

void viewer_orbit_circle(viewer_orbit *orbit, double right, double down) {
    orbit->position = brume_dvec3_subtract(orbit->target, turned_forward(orbit, right, down));
}

void viewer_orbit_look(viewer_orbit *orbit, double right, double down) {
    orbit->target = brume_dvec3_add(orbit->position, turned_forward(orbit, right, down));
}

void viewer_orbit_slide(viewer_orbit *orbit, brume_dvec3 offset_camera) {
    const brume_affine pose = viewer_orbit_pose(orbit);
    const brume_dvec3 offset = brume_affine_vector(&pose, offset_camera);
    orbit->position = brume_dvec3_add(orbit->position, offset);
    orbit->target = brume_dvec3_add(orbit->target, offset);
}

void viewer_orbit_dolly(viewer_orbit *orbit, double factor) {
    /* Any closer, and doubles could not tell the camera from its target. */
    const double least_m = LEAST_DISTANCE_M * fmax(brume_dvec3_length(orbit->target), 1);
    const double distance_m = viewer_orbit_distance_m(orbit);
    factor = fmin(fmax(factor * distance_m, least_m), MOST_DISTANCE_M) / distance_m;
    orbit->position =
        brume_dvec3_subtract(orbit->target, brume_dvec3_scale(forward_of(orbit), factor));
    orbit->zoom *= factor;
}

viewer_ray viewer_sight_ray(const viewer_sight *sight, viewer_place place) {
    const brume_dvec3 across = {{(place.x - sight->center[0]) / sight->focal[0],
                                 (sight->center[1] - place.y) / sight->focal[1], 0}};
    const brume_dvec3 none = {0}, ahead = {{0, 0, -1}};
    const brume_affine *pose = &sight->world_from_camera;
    return (viewer_ray){
        brume_affine_point(pose, sight->is_orthographic ? across : none),
        brume_affine_vector(pose, brume_dvec3_add(sight->is_orthographic ? none : across, ahead))};
}

brume_dvec3 viewer_ray_point(viewer_ray ray, double depth_m) {
    return brume_dvec3_add(ray.origin, brume_dvec3_scale(ray.direction, depth_m));
}

static double along_axis_m(const viewer_sight *sight, brume_dvec3 point, int axis) {
    const brume_affine *pose = &sight->world_from_camera;
    return brume_dvec3_dot(brume_dvec3_subtract(point, brume_affine_column(pose, 3)),
                           brume_affine_column(pose, axis));
}

double viewer_sight_depth_m(const viewer_sight *sight, brume_dvec3 point) {
    return -along_axis_m(sight, point, 2);
}

double viewer_sight_span_m(const viewer_sight *sight, double depth_m) {
    return (sight->is_orthographic ? 1 : depth_m) / sight->focal[1];
}

viewer_place viewer_sight_project(const viewer_sight *sight, brume_dvec3 point) {
    const double divisor = sight->is_orthographic ? 1 : viewer_sight_depth_m(sight, point);
    return (viewer_place){
        sight->center[0] + sight->focal[0] * along_axis_m(sight, point, 0) / divisor,
        sight->center[1] - sight->focal[1] * along_axis_m(sight, point, 1) / divisor};
}

double viewer_sight_distance(const viewer_sight *sight, viewer_place a, viewer_place b) {
    return hypot((a.x - b.x) * sight->focal[1] / sight->focal[0], a.y - b.y);
}
