#include "world/light.h"

#include "world/state.h"
#include "world/transform.h"

static bool complete(brume_light_desc *desc, brume_error *error) {
    brume_field_default(desc->color, 3, desc->literal & BRUME_FIELD_COLOR, 1);
    brume_field_default(&desc->intensity, 1, desc->literal & BRUME_FIELD_INTENSITY,
                        desc->kind == BRUME_LIGHT_SUN ? 100000 : 100);
    brume_field_default(&desc->angle, 1, desc->literal & BRUME_FIELD_ANGLE, BRUME_SUN_DEGREES);
    brume_field_default(&desc->outer_angle, 1, false, 45);
    brume_field_default(&desc->width_m, 1, false, 1);
    brume_field_default(&desc->height_m, 1, false, 1);
    brume_field_default(&desc->length_m, 1, false, 1);
    const brume_field_range ranges[] = {
        BRUME_SIGNED(desc, position),
        BRUME_SIGNED(desc, direction),
        BRUME_SIGNED(desc, up),
        BRUME_UNSIGNED(desc, color),
        BRUME_UNSIGNED(desc, intensity),
        BRUME_UNSIGNED(desc, radius_m),
        BRUME_UNSIGNED(desc, range_m),
        BRUME_UNSIGNED(desc, width_m),
        BRUME_UNSIGNED(desc, height_m),
        BRUME_UNSIGNED(desc, length_m),
        BRUME_RANGE_OF(desc, angle, 0, 180),
        BRUME_RANGE_OF(desc, outer_angle, 0, 180),
        BRUME_RANGE_OF(desc, inner_angle, 0, desc->outer_angle),
    };
    return brume_choice_check("kind", (int)desc->kind, BRUME_LIGHT_TUBE, error) &&
           brume_fields_check(ranges, BRUME_COUNT(ranges), error);
}

static bool find_projector(const brume_world *world, const brume_light_desc *desc, void **projector,
                           brume_error *error) {
    if (!brume_object_find_optional(world, desc->projector.id, BRUME_KIND_TEXTURE, projector,
                                    error))
        return brume_fail_within(error, "projector");
    const brume_texture_resource *texture = *projector;
    if (!texture)
        return true;
    if (desc->kind == BRUME_LIGHT_SUN)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "a sun cannot have a projector");
    if ((desc->kind == BRUME_LIGHT_SPOT || desc->kind == BRUME_LIGHT_RECTANGLE) &&
        desc->outer_angle >= 90)
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "with a projector, outer_angle must be below 90");
    return texture->kind == BRUME_TEXTURE_COLOR ||
           brume_fail(error, BRUME_ERROR_ARGUMENT, "projector must hold BRUME_TEXELS_COLOR");
}

static bool check_instances(const brume_world *world, const brume_light_desc *desc,
                            brume_error *error) {
    if (desc->only_instance_count && !desc->only_instances)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "only_instances is null");
    for (size_t index = 0; index < desc->only_instance_count; index++)
        if (!brume_handles_find(&world->handles, desc->only_instances[index].id,
                                BRUME_KIND_INSTANCE, error))
            return brume_fail_within(error, "only_instances[%zu]", index);
    return true;
}

static void set_projector(brume_world *world, brume_light_object *light, void *projector) {
    world->changes |= projector != light->projector ? BRUME_CHANGE_MATERIALS : BRUME_CHANGE_ANY;
    light->projector = brume_object_replace(world, light->projector, projector);
}

static bool configure(brume_world *world, brume_object *object, const void *given,
                      brume_error *error) {
    brume_light_object *light = (brume_light_object *)object;
    brume_light_desc desc = *(const brume_light_desc *)given;
    void *projector;
    if (!complete(&desc, error) || !find_projector(world, &desc, &projector, error) ||
        !check_instances(world, &desc, error) ||
        !brume_light_group_join(world, &light->membership, desc.light_group, error))
        return false;
    desc.label = desc.light_group = NULL;
    desc.only_instances =
        brume_duplicate(desc.only_instances, desc.only_instance_count, sizeof(brume_instance));
    free((void *)light->desc.only_instances);
    light->desc = desc;
    set_projector(world, light, projector);
    if (!light->snapshot_id)
        light->snapshot_id = brume_world_take_serials(world, 1);
    return true;
}

static void clear(brume_world *world, brume_object *object) {
    brume_light_object *light = (brume_light_object *)object;
    set_projector(world, light, NULL);
    brume_light_group_leave(world, &light->membership);
    free((void *)light->desc.only_instances);
}

static bool move(brume_world *world, brume_object *object, const brume_transform *given,
                 brume_error *error) {
    brume_transform transform = *given;
    if (!brume_transform_complete(&transform, 0, error))
        return false;
    const brume_affine world_from_light = brume_transform_matrix(&transform);
    brume_light_desc *desc = &((brume_light_object *)object)->desc;
    for (int axis = 0; axis < 3; axis++) {
        desc->position[axis] = world_from_light.rows[axis][3];
        desc->direction[axis] = -world_from_light.rows[axis][2];
        desc->up[axis] = world_from_light.rows[axis][1];
    }
    world->changes |= BRUME_CHANGE_ANY;
    return true;
}

static const brume_track_target targets[] = {
    BRUME_SIGNED_TARGET(brume_light_desc, position, BRUME_FIELD_POSITION),
    BRUME_SIGNED_TARGET(brume_light_desc, direction, BRUME_FIELD_DIRECTION),
    BRUME_SIGNED_TARGET(brume_light_desc, up, BRUME_FIELD_UP),
    BRUME_TARGET(brume_light_desc, color, BRUME_FIELD_COLOR, 0, BRUME_MAX_MAGNITUDE),
    BRUME_TARGET(brume_light_desc, intensity, BRUME_FIELD_INTENSITY, 0, BRUME_MAX_MAGNITUDE),
    {0},
};

static const brume_object_class light_class = {
    .kind = BRUME_KIND_LIGHT,
    .bytes = sizeof(brume_light_object),
    .targets = targets,
    .configure = configure,
    .move = move,
    .clear = clear,
};

bool brume_world_add_light(brume_world *world, const brume_light_desc *desc, brume_light *light,
                           brume_error *error) {
    return brume_object_add(world, &light_class, desc->label, desc, &light->id, error);
}

bool brume_world_update_light(brume_world *world, brume_light light, const brume_light_desc *desc,
                              brume_error *error) {
    return brume_object_update(world, &light_class, light.id, desc->label, desc, error);
}
