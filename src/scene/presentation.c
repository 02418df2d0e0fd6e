/* Defaults for bare inputs that would otherwise give a blank or a black picture. */
#include "scene/bare.h"

#include <math.h>

/* An emitter below this is lost beside a white surface in the sun, which has 30,000 nits. */
#define FAINT_NITS 1000

static bool face_horizon(brume_world *world, brume_error *error) {
    brume_camera camera;
    brume_camera_desc desc = {.target = {0, 0.15, -1}, .fov = 65};
    return brume_world_add_camera(world, &desc, &camera, error) &&
           brume_world_set_camera(world, camera, error);
}

/* From below, smoke stands out against the sky; from above it is grey on grey ground. */
static bool look_up_at(brume_world *world, const brume_frame_settings *frame, brume_error *error) {
    const brume_dvec3 back = brume_dvec3_normalize((brume_dvec3){{0.54, -0.33, 0.77}});
    const brume_dvec3 right = brume_dvec3_normalize((brume_dvec3){{back.z, 0, -back.x}});
    const brume_dvec3 up = brume_dvec3_cross(back, right);
    const brume_extent extent = brume_world_measure_all(world);
    if (extent.min[0] > extent.max[0])
        return true;
    brume_camera_desc desc = {.fov = 35};
    double half_width = 0, half_height = 0, half_depth = 0;
    /* Those of the ellipsoid within the bounds, since smoke rarely reaches their corners. */
    for (int axis = 0; axis < 3; axis++) {
        double radius = (extent.max[axis] - extent.min[axis]) / 2;
        desc.target[axis] = extent.min[axis] + radius;
        half_width = hypot(half_width, radius * right.raw[axis]);
        half_height = hypot(half_height, radius * up.raw[axis]);
        half_depth = hypot(half_depth, radius * back.raw[axis]);
    }
    double slope = tan(desc.fov / 2 * BRUME_RADIANS_PER_DEGREE);
    double distance =
        half_depth + 1.1 * fmax(half_height, half_width * frame->height / frame->width) / slope;
    for (int axis = 0; axis < 3; axis++)
        desc.position[axis] = desc.target[axis] + distance * back.raw[axis];
    brume_camera camera;
    return brume_world_add_camera(world, &desc, &camera, error) &&
           brume_world_set_camera(world, camera, error);
}

/* Most models are made for viewers in which white is 1, and so are their unlit and glowing parts.
 */
static bool glows_faintly(const brume_snapshot *snapshot) {
    float brightest_nits = 0;
    for (uint32_t slot = 0; slot < snapshot->material_slot_count; slot++) {
        const brume_material_data *material = &snapshot->materials[snapshot->material_slots[slot]];
        float nits =
            material->flags & BRUME_MATERIAL_UNLIT ? 1 : glms_vec3_max(material->emission_nits);
        brightest_nits = BRUME_MAX(brightest_nits, nits);
    }
    return brightest_nits > 0 && brightest_nits < FAINT_NITS;
}

static bool dim_daylight(const brume_bare_inputs *inputs, brume_dvec3 direction,
                         brume_error *error) {
    brume_log_print(
        inputs->log, BRUME_LOG_NOTE,
        "lighting with a sun of 3 lux, since daylight would drown unlit and emissive materials");
    brume_light sun;
    brume_light_desc desc = {.kind = BRUME_LIGHT_SUN,
                             .direction = {direction.x, direction.y, direction.z},
                             .intensity = 3};
    return brume_world_add_light(inputs->world, &desc, &sun, error) &&
           brume_world_set_environment(inputs->world,
                                       &(brume_environment_desc){.color = {0.2, 0.24, 0.3}}, error);
}

bool brume_bare_inputs_present(const brume_bare_inputs *inputs, const brume_option_values *options,
                               brume_error *error) {
    if (inputs->instances.count == 0 && inputs->volumes.count == 0)
        return !inputs->sky_path || face_horizon(inputs->world, error);
    const brume_snapshot *snapshot = brume_world_snapshot(inputs->world, error);
    if (!snapshot)
        return false;
    if (inputs->volumes.count && !snapshot->volume_count && options->time_seconds == 0 &&
        !options->frames.count)
        brume_log_print(inputs->log, BRUME_LOG_NOTE,
                        "%s: it is empty at time 0; --time shows a later moment",
                        inputs->volumes.items[0].desc.label);
    if (inputs->instances.count == 0)
        return look_up_at(inputs->world, &options->frame, error);
    bool has_daylight = snapshot->sky.is_atmosphere;
    return !has_daylight || !glows_faintly(snapshot) ||
           dim_daylight(inputs, snapshot->lights[0].direction, error);
}
