#include "world/camera.h"

#include "world/framing.h"
#include "world/lens.h"
#include "world/state.h"
#include "world/transform.h"

#include <math.h>

#define MIN_FOV 1e-6
#define MAX_FOV 179.9

enum {
    MAX_FRAMINGS = 16
};

static bool configure(brume_world *world, brume_object *object, const void *given,
                      brume_error *error) {
    brume_camera_object *camera = (brume_camera_object *)object;
    const brume_camera_desc *desc = given;
    const double least_fx = desc->projection == BRUME_PROJECTION_INTRINSICS ? 1e-6 : 0;
    const brume_field_range ranges[] = {
        BRUME_SIGNED(desc, position),
        BRUME_SIGNED(desc, target),
        BRUME_SIGNED(desc, up),
        BRUME_RANGE_OF(desc, fov, desc->fov == 0 ? 0 : MIN_FOV, MAX_FOV),
        BRUME_UNSIGNED(desc, height_m),
        BRUME_RANGE_OF(desc, fx, least_fx, BRUME_MAX_MAGNITUDE),
        BRUME_UNSIGNED(desc, fy),
        BRUME_SIGNED(desc, cx),
        BRUME_SIGNED(desc, cy),
        BRUME_UNSIGNED(desc, near_m),
        BRUME_UNSIGNED(desc, aperture_m),
        BRUME_UNSIGNED(desc, focus_m),
    };
    void *instance;
    if (!brume_choice_check("aim", (int)desc->aim, BRUME_AIM_FRAME, error) ||
        !brume_choice_check("projection", (int)desc->projection, BRUME_PROJECTION_INTRINSICS,
                            error) ||
        !brume_fields_check(ranges, BRUME_COUNT(ranges), error) ||
        !brume_object_find_optional(world, desc->instance.id, BRUME_KIND_INSTANCE, &instance,
                                    error))
        return false;
    camera->desc = *desc;
    camera->desc.label = NULL;
    camera->seen_revision = 0;
    return true;
}

static double target_distance_m(const brume_camera_desc *desc) {
    return brume_dvec3_length(
        brume_dvec3_subtract(brume_dvec3_from(desc->target), brume_dvec3_from(desc->position)));
}

static bool move(brume_world *world, brume_object *object, const brume_transform *given,
                 brume_error *error) {
    (void)world;
    brume_transform transform = *given;
    if (!brume_transform_complete(&transform, 0, error))
        return false;
    const brume_affine pose = brume_transform_matrix(&transform);
    const brume_dvec3 back = brume_dvec3_normalize(brume_affine_column(&pose, 2));
    brume_camera_desc *desc = &((brume_camera_object *)object)->desc;
    const double distance = target_distance_m(desc) > 0 ? target_distance_m(desc) : 1;
    desc->aim = BRUME_AIM_LOOK_AT;
    for (int axis = 0; axis < 3; axis++) {
        desc->position[axis] = pose.rows[axis][3];
        desc->target[axis] = pose.rows[axis][3] - distance * back.raw[axis];
        desc->up[axis] = pose.rows[axis][1];
    }
    return true;
}

static void clear(brume_world *world, brume_object *object) {
    (void)world;
    free(((brume_camera_object *)object)->framings.items);
}

static const brume_track_target targets[] = {
    BRUME_SIGNED_TARGET(brume_camera_desc, position, BRUME_FIELD_POSITION),
    BRUME_SIGNED_TARGET(brume_camera_desc, target, BRUME_FIELD_TARGET),
    BRUME_SIGNED_TARGET(brume_camera_desc, up, BRUME_FIELD_UP),
    BRUME_TARGET(brume_camera_desc, fov, BRUME_FIELD_FOV, MIN_FOV, MAX_FOV),
    {0},
};

static const brume_object_class camera_class = {
    .kind = BRUME_KIND_CAMERA,
    .bytes = sizeof(brume_camera_object),
    .targets = targets,
    .configure = configure,
    .move = move,
    .clear = clear,
};

brume_camera_object *brume_camera_create_default(brume_world *world) {
    return (brume_camera_object *)brume_object_create(world, &camera_class, NULL);
}

bool brume_world_add_camera(brume_world *world, const brume_camera_desc *desc, brume_camera *camera,
                            brume_error *error) {
    return brume_object_add(world, &camera_class, desc->label, desc, &camera->id, error);
}

bool brume_world_update_camera(brume_world *world, brume_camera camera,
                               const brume_camera_desc *desc, brume_error *error) {
    return brume_object_update(world, &camera_class, camera.id, desc->label, desc, error);
}

bool brume_world_set_camera(brume_world *world, brume_camera camera, brume_error *error) {
    void *found;
    if (!brume_object_find_optional(world, camera.id, BRUME_KIND_CAMERA, &found, error))
        return false;
    world->camera = camera;
    return true;
}

static brume_camera_data look_at(const brume_camera_desc *desc, uint32_t width, uint32_t height) {
    const brume_dvec3 position = brume_dvec3_from(desc->position);
    const brume_dvec3 forward = brume_dvec3_subtract(brume_dvec3_from(desc->target), position);
    brume_camera_data data = {.world_from_camera =
                                  brume_look_along(position, forward, brume_dvec3_from(desc->up))};
    brume_lens_apply(desc, target_distance_m(desc), width, height, &data);
    return data;
}

static bool carries_camera(const brume_instance_object *instance) {
    return instance && instance->rig && instance->model->layout.camera_node != BRUME_NONE;
}

/* Null if there is none. */
static const brume_instance_object *find_carrier(const brume_world *world, brume_instance named) {
    if (named.id) {
        const brume_instance_object *instance = brume_handles_peek(&world->handles, named.id);
        return carries_camera(instance) ? instance : NULL;
    }
    BRUME_EACH(const brume_instance_object, instance, world, BRUME_KIND_INSTANCE) {
        if (carries_camera(instance) && !instance->desc.hidden)
            return instance;
    }
    return NULL;
}

/* The model's far plane is left out: exporters write one to suit a depth buffer. */
static brume_camera_data ride(const brume_world *world, const brume_instance_object *carrier,
                              brume_camera_desc desc, uint32_t width, uint32_t height) {
    const brume_model_data *model = &carrier->model->data;
    const uint32_t node = carrier->model->layout.camera_node;
    const brume_model_camera *lens = &model->cameras[model->nodes[node].camera];
    const brume_affine world_from_model = brume_instance_world_from_model(carrier, world->seconds);
    brume_instance_pose(carrier, world->seconds);
    brume_affine pose =
        brume_affine_multiply(&world_from_model, brume_rig_model_from_node(carrier->rig, node));
    if (!brume_affine_is_finite(&pose))
        pose = brume_affine_identity();

    const double scale = brume_affine_mean_scale(&world_from_model);
    if (desc.near_m == 0)
        desc.near_m = lens->near * scale;
    if (desc.projection == BRUME_PROJECTION_PERSPECTIVE && desc.fov == 0) {
        desc.fov = lens->vertical_fov_radians / BRUME_RADIANS_PER_DEGREE;
        desc.height_m = 2 * lens->half_height * scale;
        if (lens->half_height > 0)
            desc.projection = BRUME_PROJECTION_ORTHOGRAPHIC;
    }
    brume_camera_data data = {
        .world_from_camera = brume_look_along(brume_affine_column(&pose, 3),
                                              brume_dvec3_scale(brume_affine_column(&pose, 2), -1),
                                              brume_affine_column(&pose, 1))};
    brume_lens_apply(&desc, 0, width, height, &data);
    return data;
}

static brume_camera_data frame(const brume_world *world, brume_camera_object *camera,
                               const brume_camera_desc *desc, uint32_t width, uint32_t height) {
    for (size_t index = 0; index < camera->framings.count; index++) {
        const brume_framing *framing = &camera->framings.items[index];
        if (framing->width == width && framing->height == height && framing->fov == desc->fov)
            return framing->camera;
    }
    if (camera->framings.count == MAX_FRAMINGS)
        camera->framings.count = 0;
    const brume_framing framing = {width, height, desc->fov,
                                   brume_frame_everything(world, desc, width, height)};
    brume_array_push(&camera->framings, framing);
    return framing.camera;
}

static bool is_aimed_by_hand(const brume_camera_object *camera) {
    const brume_camera_desc *desc = &camera->desc;
    if (desc->aim != BRUME_AIM_DEFAULT)
        return desc->aim == BRUME_AIM_LOOK_AT;
    return !brume_field_is_zero(desc->position, 3) || !brume_field_is_zero(desc->target, 3) ||
           brume_tracks_drive(&camera->object.tracks, BRUME_FIELD_POSITION | BRUME_FIELD_TARGET);
}

static void review_content(const brume_world *world, brume_camera_object *camera) {
    if (camera->seen_revision == world->content_revision)
        return;
    camera->seen_revision = world->content_revision;
    camera->framings.count = 0;
    camera->carrier = find_carrier(world, camera->desc.instance);
}

bool brume_world_resolve_camera(brume_world *world, brume_camera handle, uint32_t width,
                                uint32_t height, brume_camera_data *data, brume_error *error) {
    void *found;
    if (!brume_object_find_optional(world, handle.id ? handle.id : world->camera.id,
                                    BRUME_KIND_CAMERA, &found, error))
        return false;
    brume_camera_object *camera = found ? found : world->default_camera;
    brume_camera_desc desc = camera->desc;
    brume_tracks_apply(&camera->object.tracks, world->seconds, &desc);
    if (is_aimed_by_hand(camera)) {
        *data = look_at(&desc, width, height);
        return true;
    }
    review_content(world, camera);
    if (camera->carrier && desc.aim != BRUME_AIM_FRAME)
        *data = ride(world, camera->carrier, desc, width, height);
    else if (desc.aim == BRUME_AIM_MODEL && world->pending.count == 0)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: no model has a camera for it to follow",
                          camera->object.label);
    else
        *data = frame(world, camera, &desc, width, height);
    return true;
}
