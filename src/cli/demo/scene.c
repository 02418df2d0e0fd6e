#include "cli/demo/scene.h"

bool demo_suggest_option(demo_scene *scene, const char *name, const char *value) {
    brume_option_state state = {.struct_size = sizeof state};
    DEMO_TRY(scene, brume_context_get_option, name, &state);
    if (!state.is_given)
        DEMO_TRY(scene, brume_context_set_option, name, value);
    return !state.is_given;
}

brume_instance demo_place_in(demo_scene *scene, brume_group group, brume_mesh mesh, vec3s position,
                             double heading) {
    const brume_instance_desc desc = {
        .struct_size = sizeof desc,
        .mesh = mesh,
        .group = group,
        .latency_critical = !group.id,
        .transform = {.position = {position.x, position.y, position.z}, .rotation = {0, heading}},
    };
    brume_instance instance = {0};
    DEMO_TRY(scene, brume_instance_create, &desc, &instance);
    return instance;
}

brume_instance demo_place(demo_scene *scene, brume_mesh mesh, vec3s position, double heading) {
    return demo_place_in(scene, (brume_group){0}, mesh, position, heading);
}

vec3s demo_placed_point(vec3s point, vec3s position, double heading) {
    return glms_vec3_add(position, glms_vec3_rotate(point, glm_rad(heading), DEMO_VEC3(0, 1, 0)));
}

brume_light demo_add_light(demo_scene *scene, vec3s position, vec3s direction,
                           brume_light_desc desc) {
    desc.struct_size = sizeof desc;
    desc.no_opaque_shadows |= scene->omission == DEMO_OMITS_SHADOWS;
    for (int axis = 0; axis < 3; axis++) {
        desc.position[axis] = position.raw[axis];
        desc.direction[axis] = direction.raw[axis];
    }
    brume_light light = {0};
    DEMO_TRY(scene, brume_light_create, &desc, &light);
    return light;
}

void demo_swing(demo_scene *scene, brume_id object, brume_field field, vec3s middle,
                vec3s amplitude, double period_seconds) {
    enum {
        STEPS = 8
    };
    double times[STEPS + 1], values[STEPS + 1][3];
    for (int key = 0; key <= STEPS; key++) {
        times[key] = period_seconds * key / STEPS;
        /* The axes are out of step, so that the motion never comes to a halt. */
        for (int axis = 0; axis < 3; axis++)
            values[key][axis] =
                middle.raw[axis] +
                amplitude.raw[axis] * sin(2 * GLM_PI * (key % STEPS) / STEPS + axis);
    }
    const brume_track_desc track = {
        .struct_size = sizeof track,
        .field = field,
        .curve = BRUME_CURVE_SMOOTH,
        .loop = true,
        .key_count = STEPS + 1,
        .times = times,
        .values = values[0],
    };
    DEMO_TRY(scene, brume_object_animate, object, &track);
}

void demo_glide(demo_scene *scene, brume_id object, brume_field field, vec3s from, vec3s to,
                double seconds) {
    const brume_track_desc track = {
        .struct_size = sizeof track,
        .field = field,
        .key_count = 2,
        .times = (const double[]){0, seconds},
        .values = (const double[]){from.x, from.y, from.z, to.x, to.y, to.z},
    };
    DEMO_TRY(scene, brume_object_animate, object, &track);
}
