#include "world/light.h"

#include "world/state.h"
#include "world/transform.h"

typedef struct light_object {
    brume_object object;
    brume_light_desc desc; /* with its defaults */
} light_object;

static bool configure(brume_world *world, brume_object *object, const void *given,
                      brume_error *error) {
    brume_light_desc desc = *(const brume_light_desc *)given;
    desc.label = NULL;
    brume_field_default(desc.color, 3, desc.literal & BRUME_FIELD_COLOR, 1);
    brume_field_default(&desc.intensity, 1, desc.literal & BRUME_FIELD_INTENSITY,
                        desc.kind == BRUME_LIGHT_SUN ? BRUME_SUN_LUX : 100);
    brume_field_default(&desc.angle, 1, desc.literal & BRUME_FIELD_ANGLE, BRUME_SUN_DEGREES);
    brume_field_default(&desc.outer_angle, 1, false, 45);
    const brume_field_range ranges[] = {
        BRUME_SIGNED(&desc, position),
        BRUME_SIGNED(&desc, direction),
        BRUME_UNSIGNED(&desc, color),
        BRUME_UNSIGNED(&desc, intensity),
        BRUME_UNSIGNED(&desc, radius_m),
        BRUME_UNSIGNED(&desc, range_m),
        BRUME_RANGE_OF(&desc, angle, 0, 180),
        BRUME_RANGE_OF(&desc, outer_angle, 0, 180),
        BRUME_RANGE_OF(&desc, inner_angle, 0, desc.outer_angle),
    };
    if (!brume_choice_check("kind", (int)desc.kind, BRUME_LIGHT_SUN, error) ||
        !brume_fields_check(ranges, BRUME_COUNT(ranges), error))
        return false;
    ((light_object *)object)->desc = desc;
    world->changes |= BRUME_CHANGE_ANY;
    return true;
}

static bool move(brume_world *world, brume_object *object, const brume_transform *given,
                 brume_error *error) {
    brume_transform transform = *given;
    if (!brume_transform_complete(&transform, 0, error))
        return false;
    const brume_affine world_from_light = brume_transform_matrix(&transform);
    brume_light_desc *desc = &((light_object *)object)->desc;
    for (int axis = 0; axis < 3; axis++) {
        desc->position[axis] = world_from_light.rows[axis][3];
        desc->direction[axis] = -world_from_light.rows[axis][2];
    }
    world->changes |= BRUME_CHANGE_ANY;
    return true;
}

static const brume_track_target targets[] = {
    BRUME_SIGNED_TARGET(brume_light_desc, position, BRUME_FIELD_POSITION),
    BRUME_SIGNED_TARGET(brume_light_desc, direction, BRUME_FIELD_DIRECTION),
    BRUME_TARGET(brume_light_desc, color, BRUME_FIELD_COLOR, 0, BRUME_MAX_MAGNITUDE),
    BRUME_TARGET(brume_light_desc, intensity, BRUME_FIELD_INTENSITY, 0, BRUME_MAX_MAGNITUDE),
    {0},
};

static const brume_object_class light_class = {
    .kind = BRUME_KIND_LIGHT,
    .bytes = sizeof(light_object),
    .targets = targets,
    .configure = configure,
    .move = move,
};

bool brume_world_add_light(brume_world *world, const brume_light_desc *desc, brume_light *light,
                           brume_error *error) {
    return brume_object_add(world, &light_class, desc->label, desc, &light->id, error);
}

bool brume_world_update_light(brume_world *world, brume_light light, const brume_light_desc *desc,
                              brume_error *error) {
    return brume_object_update(world, &light_class, light.id, desc->label, desc, error);
}

static void stage_light(brume_stage *stage, brume_snapshot_light light) {
    light.direction = brume_dvec3_normalize(light.direction);
    if (!(brume_dvec3_length(light.direction) > 0))
        light.direction = (brume_dvec3){{0, -1, 0}};
    if (glms_vec3_max(light.intensity) > 0 && isfinite(brume_dvec3_length(light.position)))
        brume_array_push(&stage->lights, light);
}

static brume_snapshot_light own_light(const light_object *light, double seconds) {
    static const brume_snapshot_light_kind kinds[] = {
        [BRUME_LIGHT_POINT] = BRUME_SNAPSHOT_POINT,
        [BRUME_LIGHT_SPOT] = BRUME_SNAPSHOT_SPOT,
        [BRUME_LIGHT_SUN] = BRUME_SNAPSHOT_SUN,
    };
    brume_light_desc desc = light->desc;
    brume_tracks_apply(&light->object.tracks, seconds, &desc);
    return (brume_snapshot_light){
        .kind = kinds[desc.kind],
        .position = brume_dvec3_from(desc.position),
        .direction = brume_dvec3_from(desc.direction),
        .intensity = brume_color_from(desc.color, desc.intensity),
        .radius_m = desc.radius_m,
        .range_m = desc.range_m,
        .sun_diameter_radians = desc.angle * BRUME_RADIANS_PER_DEGREE,
        .inner_half_angle_radians = desc.inner_angle * BRUME_RADIANS_PER_DEGREE,
        .outer_half_angle_radians = desc.outer_angle * BRUME_RADIANS_PER_DEGREE,
    };
}

/* KHR_lights_punctual: a node's scale changes neither the intensity nor the range. */
static brume_snapshot_light model_light(const brume_model_light *light,
                                        const brume_affine *world_from_light) {
    static const brume_snapshot_light_kind kinds[] = {
        [BRUME_MODEL_LIGHT_POINT] = BRUME_SNAPSHOT_POINT,
        [BRUME_MODEL_LIGHT_SPOT] = BRUME_SNAPSHOT_SPOT,
        [BRUME_MODEL_LIGHT_SUN] = BRUME_SNAPSHOT_SUN,
    };
    return (brume_snapshot_light){
        .kind = kinds[light->kind],
        .position = brume_affine_column(world_from_light, 3),
        .direction = brume_dvec3_scale(brume_affine_column(world_from_light, 2), -1),
        .intensity = glms_vec3_scale(light->color, light->intensity),
        .range_m = light->range,
        .inner_half_angle_radians = light->inner_half_angle_radians,
        .outer_half_angle_radians = light->outer_half_angle_radians,
    };
}

static void stage_model_lights(brume_world *world, const brume_instance_object *instance) {
    const brume_model_data *model = &instance->model->data;
    const brume_indices *nodes = &instance->model->layout.light_nodes;
    const brume_affine world_from_model = brume_instance_world_from_model(instance, world->seconds);
    brume_instance_pose(instance, world->seconds);
    for (size_t index = 0; index < nodes->count; index++) {
        const uint32_t node = nodes->items[index];
        const brume_affine world_from_light = brume_affine_multiply(
            &world_from_model, brume_rig_model_from_node(instance->rig, node));
        stage_light(&world->stage,
                    model_light(&model->lights[model->nodes[node].light], &world_from_light));
    }
}

void brume_lights_stage(brume_world *world) {
    brume_stage *stage = &world->stage;
    stage->lights.count = 0;
    BRUME_EACH(const light_object, light, world, BRUME_KIND_LIGHT) {
        stage_light(stage, own_light(light, world->seconds));
    }
    for (size_t index = 0; index < stage->lit_instances.count; index++)
        stage_model_lights(world, stage->lit_instances.items[index]);
}
