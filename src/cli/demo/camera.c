/* In over the surf, past the fire, and out around the lighthouse. */
#include "cli/demo/shots.h"

enum {
    KEY_COUNT = 7
};

static const double times[KEY_COUNT] = {0, 3, 6, 9.5, 13, 16.5, DEMO_SECONDS};
static const double positions[KEY_COUNT][3] = {{-4, 3, 80},   {5, 3.6, 48}, {12.5, 4.2, 23},
                                               {25, 3.6, 11}, {48, 5, -22}, {74, 10, -86},
                                               {90, 15, -140}};
static const double targets[KEY_COUNT][3] = {{-10, 6, 0},  {-2, 8, -14}, {2.5, 8.5, -30},
                                             {4, 6, -13},  {7, 7, -20},  {18, 9, -58},
                                             {30, 11, -96}};

static void fly(demo_scene *scene, brume_camera camera) {
    brume_track_desc track = {
        .struct_size = sizeof track,
        .field = BRUME_FIELD_POSITION,
        .curve = BRUME_CURVE_SMOOTH,
        .key_count = KEY_COUNT,
        .times = times,
        .values = positions[0],
    };
    DEMO_TRY(scene, brume_object_animate, camera.id, &track);
    track.field = BRUME_FIELD_TARGET;
    track.values = targets[0];
    DEMO_TRY(scene, brume_object_animate, camera.id, &track);
}

void demo_add_camera(demo_scene *scene, const demo_shot *shot) {
    brume_camera_desc desc = {
        .struct_size = sizeof desc, .label = "harbour", .fov = 42, .aperture_m = 0.025};
    const bool stands_still = shot && shot->fov > 0;
    if (stands_still) {
        desc.fov = shot->fov;
        desc.aperture_m = scene->omission == DEMO_OMITS_APERTURE ? 0 : shot->aperture_m;
        for (int axis = 0; axis < 3; axis++) {
            desc.position[axis] = shot->position.raw[axis];
            desc.target[axis] = shot->target.raw[axis];
        }
    }
    brume_camera camera = {0};
    DEMO_TRY(scene, brume_camera_create, &desc, &camera);
    DEMO_TRY(scene, brume_scene_set_camera, camera);
    if (!stands_still)
        fly(scene, camera);
}
