/* Named shots, each of which shows one technique on and off. */
#pragma once

#include "cli/demo/scene.h"

typedef struct demo_shot {
    const char *name;
    const char *seconds; /* as an option's value */
    /* With no field of view, it is seen from the camera's path. */
    vec3s position, target;
    float fov, aperture_m;
    /* Off is an omission, or an option's other value. */
    demo_omission omission;
    const char *option, *on, *off;
} demo_shot;

enum {
    DEMO_SHOT_COUNT = 12
};

extern const demo_shot demo_shots[DEMO_SHOT_COUNT];

/* That of the shot, or with null the one that flies over the harbour in DEMO_SECONDS. */
void demo_add_camera(demo_scene *scene, const demo_shot *shot);
