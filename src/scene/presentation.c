/* Defaults for bare inputs that would otherwise give a blank or a black picture. */
#include "scene/bare.h"
#include "scene/survey.h"

#include "world/fields.h"

#include <math.h>

/* An emitter below this is lost beside a white surface in the sun, which has 30,000 nits. */
#define FAINT_NITS 1000
#define DIM_LUX 3
#define ROOM_LUX 300
/* Beyond these, the areas of triangles soon leave the range of floats. */
#define SMALLEST_M 1e-9
#define LARGEST_M 1e9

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
                             .intensity = DIM_LUX};
    return brume_world_add_light(inputs->world, &desc, &sun, error) &&
           brume_world_set_environment(inputs->world,
                                       &(brume_environment_desc){.color = {0.2, 0.24, 0.3}}, error);
}

/* An exposure that the user has set stays as it is. */
static bool bias_meter(brume_option_values *options, const char *stops, brume_error *error) {
    return !options->frame.auto_exposure ||
           brume_option_set(options, BRUME_OPTION_FROM_SCENE, "exposure_stops", stops, error);
}

/* Flames only add light, so before a bright blue sky they turn a pale pink. A still lower sun would
 * turn the sky green, and an unbiased meter would make day of the dusk again. */
static bool bring_dusk(const brume_bare_inputs *inputs, brume_option_values *options,
                       brume_error *error) {
    brume_log_print(inputs->log, BRUME_LOG_NOTE,
                    "lighting with a low sun, since daylight would pale the fire");
    const brume_light_desc sun = {.kind = BRUME_LIGHT_SUN, .direction = {0.85, -0.12, -0.5}};
    const brume_environment_desc air = {.literal = BRUME_FIELD_AERIAL_PERSPECTIVE,
                                        .atmosphere = true};
    return brume_world_add_light(inputs->world, &sun, &(brume_light){0}, error) &&
           brume_world_set_environment(inputs->world, &air, error) &&
           bias_meter(options, "-1.5", error);
}

/* The meter takes a picture of only sky and cloud for middle grey, as it would snow. */
static bool light_lone_volumes(const brume_bare_inputs *inputs, brume_option_values *options,
                               brume_error *error) {
    return brume_world_has_fire(inputs->world) ? bring_dusk(inputs, options, error)
                                               : bias_meter(options, "0.75", error);
}

static bool is_roofed(const brume_survey *survey, brume_dvec3 point) {
    bool is_blocked;
    brume_survey_free_distance_m(survey, point, (brume_dvec3){{0, 1, 0}}, &is_blocked);
    return is_blocked;
}

/* A key high on the left and a rim behind on the right, each well short of the wall in its
 * direction. The sky only stands in for the light that the walls would pass on. */
static bool light_room(const brume_bare_inputs *inputs, const brume_survey *survey,
                       const brume_affine *world_from_camera, brume_dvec3 subject, double lux,
                       brume_error *error) {
    static const struct {
        brume_dvec3 toward_camera_space;
        double share, color[3];
    } lamps[] = {{{{-0.75, 0.35, 0.55}}, 1, {1, 0.9, 0.78}},
                 {{{0.8, 0.3, -0.45}}, 0.35, {0.8, 0.9, 1}}};
    for (size_t index = 0; index < BRUME_COUNT(lamps); index++) {
        const brume_dvec3 toward = brume_dvec3_normalize(
            brume_affine_vector(world_from_camera, lamps[index].toward_camera_space));
        bool is_blocked;
        const double distance_m =
            fmax(0.55 * brume_survey_free_distance_m(survey, subject, toward, &is_blocked),
                 survey->cell_m);
        brume_light_desc desc = {.kind = BRUME_LIGHT_POINT,
                                 .intensity = lamps[index].share * lux * distance_m * distance_m,
                                 .radius_m = 0.1 * distance_m};
        for (int axis = 0; axis < 3; axis++) {
            desc.position[axis] = subject.raw[axis] + distance_m * toward.raw[axis];
            desc.color[axis] = lamps[index].color[axis];
        }
        brume_light lamp;
        if (!brume_world_add_light(inputs->world, &desc, &lamp, error))
            return false;
    }
    brume_log_print(
        inputs->log, BRUME_LOG_NOTE,
        "lighting the room with two lamps and a dim sky; a scene file can choose others");
    const brume_environment_desc sky = {.color = {1, 1, 1}, .intensity = 0.04 * lux / BRUME_PI};
    return brume_world_set_environment(inputs->world, &sky, error);
}

static bool contains(brume_box box, brume_dvec3 point) {
    for (int axis = 0; axis < 3; axis++)
        if (point.raw[axis] <= box.min.raw[axis] || point.raw[axis] >= box.max.raw[axis])
            return false;
    return true;
}

/* The sun does not get indoors, and the sky, which nothing occludes, lights all there alike. */
static bool replace_daylight(const brume_bare_inputs *inputs, const brume_snapshot *snapshot,
                             brume_option_values *options, brume_error *error) {
    const brume_frame_settings *frame = &options->frame;
    const bool is_faint = glows_faintly(snapshot);
    brume_camera_data camera;
    if (!brume_world_resolve_camera(inputs->world, (brume_camera){0}, frame->width, frame->height,
                                    &camera, error))
        return false;
    const brume_dvec3 eye = brume_affine_column(&camera.world_from_camera, 3);
    if (inputs->volumes.count && contains(snapshot->bounds, eye)) {
        brume_extent smoke;
        if (!brume_world_measure(inputs->world, inputs->volumes.items[0].volume.id, &smoke, error))
            return false;
        const brume_dvec3 subject =
            brume_box_center((brume_box){brume_dvec3_from(smoke.min), brume_dvec3_from(smoke.max)});
        brume_survey survey = brume_survey_create(snapshot, snapshot->bounds);
        const bool is_indoors = contains(snapshot->bounds, subject) && is_roofed(&survey, eye);
        const bool is_lit = is_indoors && light_room(inputs, &survey, &camera.world_from_camera,
                                                     subject, is_faint ? DIM_LUX : ROOM_LUX, error);
        brume_survey_free(&survey);
        if (is_indoors)
            return is_lit;
    }
    if (brume_world_has_fire(inputs->world))
        return bring_dusk(inputs, options, error);
    return !is_faint || dim_daylight(inputs, snapshot->lights[0].direction, error);
}

static void check_size(const brume_bare_inputs *inputs, const brume_snapshot *snapshot) {
    const double size_m = brume_box_is_empty(snapshot->bounds)
                              ? 0
                              : brume_dvec3_length(brume_box_size(snapshot->bounds));
    if (size_m == 0)
        brume_log_print(inputs->log, BRUME_LOG_WARNING, "%s: it has nothing to draw at time 0",
                        inputs->model_path);
    else if (!(size_m >= SMALLEST_M && size_m <= LARGEST_M))
        brume_log_print(inputs->log, BRUME_LOG_WARNING,
                        "%s: it is %.3g m across, and only sizes from %g to %g m are sure to show",
                        inputs->model_path, size_m, SMALLEST_M, LARGEST_M);
}

/* A model's own lights leave the sky black, and nothing but its author can say whether that is
 * meant. */
static void explain_black_sky(const brume_bare_inputs *inputs, const brume_snapshot *snapshot) {
    if (!inputs->sky_path && snapshot->light_count && glms_vec3_max(snapshot->sky.color) <= 0)
        brume_log_print(
            inputs->log, BRUME_LOG_NOTE,
            "the scene has its own lights, so the sky is black; add an .hdr or .exr sky "
            "to fill its shadows and to give metal and glass something to mirror");
}

bool brume_bare_inputs_present(const brume_bare_inputs *inputs, brume_option_values *options,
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
    if (inputs->instances.count == 0) {
        const bool has_daylight = snapshot->sky.is_atmosphere;
        return look_up_at(inputs->world, &options->frame, error) &&
               (!has_daylight || light_lone_volumes(inputs, options, error));
    }
    check_size(inputs, snapshot);
    explain_black_sky(inputs, snapshot);
    return !snapshot->sky.is_atmosphere || replace_daylight(inputs, snapshot, options, error);
}
