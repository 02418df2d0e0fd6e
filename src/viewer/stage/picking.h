/* What is under the pointer. */
#pragma once

#include "viewer/stage/stage.h"

/* A command's "x" and "y". */
viewer_place viewer_place_of(const json_t *command);

/* The planar depth of the surface there; 0 if there is none. */
double viewer_find_surface_m(viewer_stage *stage, viewer_place place);

typedef struct viewer_hit {
    viewer_choice entry;
    double depth_m;
} viewer_hit;

/* A lamp's mark wins over smoke, and smoke that can be seen over the surface behind it. */
viewer_hit viewer_pick(viewer_stage *stage, viewer_place place);

/* Where to put something new. */
typedef struct viewer_spot {
    brume_dvec3 position, to_camera;
    double size_m; /* of something that is seen well there */
    double lux;    /* about what lights the picture */
} viewer_spot;

/* The light takes a frame of its own, so it is measured only `with_light`. */
viewer_spot viewer_find_spot(viewer_stage *stage, viewer_place place, bool with_light);
