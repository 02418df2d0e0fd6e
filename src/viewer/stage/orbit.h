/* A camera that the user steers, as plain geometry. Places in a picture run from 0 to 1, from its
 * top left corner. */
#pragma once

#include "base/affine.h"

typedef struct viewer_orbit {
    brume_dvec3 position, target, up;
    double zoom; /* multiplies the height of an orthographic view */
} viewer_orbit;

double viewer_orbit_distance_m(const viewer_orbit *orbit);
brume_affine viewer_orbit_pose(const viewer_orbit *orbit);

/* Both turn the view to the right and down, by radians, and stop short of the poles. */
void viewer_orbit_circle(viewer_orbit *orbit, double right, double down);
void viewer_orbit_look(viewer_orbit *orbit, double right, double down);
/* Moves the camera with its target, by metres along its own axes. */
void viewer_orbit_slide(viewer_orbit *orbit, brume_dvec3 offset_camera);
/* Multiplies the distance to the target. */
void viewer_orbit_dolly(viewer_orbit *orbit, double factor);

/* A camera's pose and its lens, with the picture's width and height as the units. */
typedef struct viewer_sight {
    brume_affine world_from_camera;
    bool is_orthographic;
    double focal[2], center[2];
    double near_m, aperture_m, focus_m;
} viewer_sight;

typedef struct viewer_place {
    double x, y;
} viewer_place;

/* A step of 1 along it is a metre of planar depth. */
typedef struct viewer_ray {
    brume_dvec3 origin, direction;
} viewer_ray;

viewer_ray viewer_sight_ray(const viewer_sight *sight, viewer_place place);
brume_dvec3 viewer_ray_point(viewer_ray ray, double depth_m);
double viewer_sight_depth_m(const viewer_sight *sight, brume_dvec3 point);
/* The height that the picture spans at that depth. */
double viewer_sight_span_m(const viewer_sight *sight, double depth_m);
/* The point must be before the camera. */
viewer_place viewer_sight_project(const viewer_sight *sight, brume_dvec3 point);
/* Between two places, in units of the picture's height. */
double viewer_sight_distance(const viewer_sight *sight, viewer_place a, viewer_place b);
