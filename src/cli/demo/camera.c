/* A slow drift along the quay. */
#include "cli/demo/subjects.h"

/* What the user has asked for wins. */
static void suggest_option(demo_scene *scene, const char *name, const char *value) {
    brume_option_state state = {.struct_size = sizeof state};
    DEMO_TRY(scene, brume_context_get_option, name, &state);
    if (!state.is_given)
        DEMO_TRY(scene, brume_context_set_option, name, value);
}

void demo_add_camera(demo_scene *scene) {
    const brume_camera_desc desc = {.struct_size = sizeof desc, .label = "harbour", .fov = 40};
    brume_camera camera = {0};
    DEMO_TRY(scene, brume_camera_create, &desc, &camera);
    DEMO_TRY(scene, brume_scene_set_camera, camera);
    demo_glide(scene, camera.id, BRUME_FIELD_POSITION, DEMO_VEC3(10, 4.9f, 23),
               DEMO_VEC3(13, 4.4f, 18));
    demo_glide(scene, camera.id, BRUME_FIELD_TARGET, DEMO_VEC3(0.5f, 11, -40),
               DEMO_VEC3(2, 11, -40));
    /* A meter would make noon of the dusk. */
    suggest_option(scene, "exposure", "3.4");
}
