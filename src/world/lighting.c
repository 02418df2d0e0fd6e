#include "world/lighting.h"

#include "world/catalogue.h"
#include "world/lens.h"
#include "world/light.h"
#include "world/state.h"

static brume_dvec3 upright(brume_dvec3 direction, brume_dvec3 wanted) {
    const brume_dvec3 candidates[] = {brume_dvec3_normalize(wanted), {{0, 1, 0}}, {{0, 0, -1}}};
    brume_dvec3 right = {0};
    for (size_t index = 0; index < BRUME_COUNT(candidates) && !(brume_dvec3_length(right) > 1e-6);
         index++)
        right = brume_dvec3_cross(direction, candidates[index]);
    return brume_dvec3_cross(brume_dvec3_normalize(right), direction);
}

static brume_dvec3 along(brume_dvec3 direction) {
    direction = brume_dvec3_normalize(direction);
    return brume_dvec3_length(direction) > 0 ? direction : (brume_dvec3){{0, -1, 0}};
}

brume_affine brume_light_pose(brume_dvec3 position, brume_dvec3 direction, brume_dvec3 up) {
    return brume_look_along(position, along(direction), upright(along(direction), up));
}

void brume_lighting_add(brume_stage *stage, brume_snapshot_light light) {
    light.direction = along(light.direction);
    light.up = upright(light.direction, light.up);
    stage->has_sun |= light.kind == BRUME_SNAPSHOT_SUN;
    if (glms_vec3_max(light.intensity) > 0 && isfinite(brume_dvec3_length(light.position)))
        brume_array_push(&stage->lights, light);
}

static uint32_t flags_of(const brume_light_desc *desc) {
    return (desc->ignores_surfaces ? BRUME_SNAPSHOT_SKIPS_SURFACES : 0) |
           (desc->ignores_volumes ? BRUME_SNAPSHOT_SKIPS_VOLUMES : 0) |
           (desc->ignores_fog ? BRUME_SNAPSHOT_SKIPS_FOG : 0) |
           (desc->no_opaque_shadows ? BRUME_SNAPSHOT_NO_OPAQUE_SHADOWS : 0) |
           (desc->no_volume_shadows ? BRUME_SNAPSHOT_NO_VOLUME_SHADOWS : 0) |
           (desc->only_instance_count ? BRUME_SNAPSHOT_CHOSEN_ONLY : 0);
}

static brume_snapshot_light own_light(const brume_light_object *light, double seconds) {
    static const brume_snapshot_light_kind kinds[] = {
        [BRUME_LIGHT_POINT] = BRUME_SNAPSHOT_POINT,
        [BRUME_LIGHT_SPOT] = BRUME_SNAPSHOT_SPOT,
        [BRUME_LIGHT_SUN] = BRUME_SNAPSHOT_SUN,
        [BRUME_LIGHT_RECTANGLE] = BRUME_SNAPSHOT_RECTANGLE,
        [BRUME_LIGHT_TUBE] = BRUME_SNAPSHOT_TUBE,
    };
    brume_light_desc desc = light->desc;
    brume_tracks_apply(&light->object.tracks, seconds, &desc);
    const bool is_rectangle = desc.kind == BRUME_LIGHT_RECTANGLE;
    const double length_m = desc.kind == BRUME_LIGHT_TUBE ? desc.length_m : 0;
    return (brume_snapshot_light){
        .id = light->snapshot_id,
        .flags = flags_of(&desc),
        .kind = kinds[desc.kind],
        .position = brume_dvec3_from(desc.position),
        .direction = brume_dvec3_from(desc.direction),
        .up = brume_dvec3_from(desc.up),
        .intensity = brume_color_from(desc.color, desc.intensity),
        .width_m = is_rectangle ? desc.width_m : length_m,
        .height_m = is_rectangle ? desc.height_m : 0,
        .radius_m = is_rectangle ? 0 : desc.radius_m,
        .range_m = desc.range_m,
        .sun_diameter_radians = desc.angle * BRUME_RADIANS_PER_DEGREE,
        .inner_half_angle_radians = desc.inner_angle * BRUME_RADIANS_PER_DEGREE,
        .outer_half_angle_radians = desc.outer_angle * BRUME_RADIANS_PER_DEGREE,
        .light_group = brume_light_group_or(light->membership, BRUME_GROUP_OF_LIGHTS),
    };
}

static int compare_ids(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* Appends the ids of the placements that the light has chosen, and gives their number. */
static uint32_t list_chosen(brume_world *world, const brume_light_desc *desc) {
    brume_indices *ids = &world->stage.chosen_ids;
    const size_t first = ids->count;
    for (size_t index = 0; index < desc->only_instance_count; index++) {
        const brume_instance_object *instance =
            brume_handles_peek(&world->handles, desc->only_instances[index].id);
        if (!instance || !instance->is_staged)
            continue;
        for (uint32_t draw = 0; draw < instance->model->layout.draws.count; draw++)
            brume_array_push(ids, instance->first_id + draw);
    }
    if (ids->count > first)
        qsort(&ids->items[first], ids->count - first, sizeof *ids->items, compare_ids);
    return (uint32_t)(ids->count - first);
}

static void stage_own_lights(brume_world *world) {
    brume_stage *stage = &world->stage;
    BRUME_EACH(const brume_light_object, object, world, BRUME_KIND_LIGHT) {
        const size_t index = stage->lights.count;
        brume_snapshot_light light = own_light(object, world->seconds);
        /* Even when the lamp is off, so that turning it on leaves the list of textures alone. */
        if (object->projector && object->projector->resource.ready)
            light.projector = 1 + brume_catalogue_add_texture(stage, &object->projector->data);
        brume_lighting_add(stage, light);
        if (stage->lights.count > index)
            stage->lights.items[index].chosen_count = list_chosen(world, &object->desc);
    }
    /* Only now has the array of ids stopped moving. */
    size_t first = 0;
    for (size_t index = 0; index < stage->lights.count; index++) {
        brume_snapshot_light *light = &stage->lights.items[index];
        light->chosen_ids = light->chosen_count ? &stage->chosen_ids.items[first] : NULL;
        first += light->chosen_count;
    }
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
        .up = brume_affine_column(world_from_light, 1),
        .intensity = glms_vec3_scale(light->color, light->intensity),
        .range_m = light->range,
        .inner_half_angle_radians = light->inner_half_angle_radians,
        .outer_half_angle_radians = light->outer_half_angle_radians,
    };
}

static void stage_model_lights(brume_world *world, brume_instance_object *instance) {
    const brume_model_data *model = &instance->model->data;
    const brume_indices *nodes = &instance->model->layout.light_nodes;
    const brume_affine world_from_model = brume_instance_world_from_model(instance, world->seconds);
    brume_instance_pose(instance, world->seconds);
    if (!instance->first_light_id)
        instance->first_light_id = brume_world_take_serials(world, nodes->count);
    for (size_t index = 0; index < nodes->count; index++) {
        const uint32_t node = nodes->items[index];
        const brume_affine world_from_light = brume_affine_multiply(
            &world_from_model, brume_rig_model_from_node(instance->rig, node));
        brume_snapshot_light light =
            model_light(&model->lights[model->nodes[node].light], &world_from_light);
        light.id = instance->first_light_id + index;
        light.light_group = brume_light_group_or(instance->membership, BRUME_GROUP_OF_LIGHTS);
        brume_lighting_add(&world->stage, light);
    }
}

void brume_lighting_stage(brume_world *world) {
    brume_stage *stage = &world->stage;
    stage->lights.count = stage->chosen_ids.count = 0;
    stage->has_sun = false;
    stage_own_lights(world);
    for (size_t index = 0; index < stage->lit_instances.count; index++)
        stage_model_lights(world, stage->lit_instances.items[index]);
}
