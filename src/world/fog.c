#include "world/fog.h"

#include "world/state.h"

_Static_assert((int)BRUME_MAX_FOGS == BRUME_SNAPSHOT_MAX_FOGS, "a snapshot holds every fog");

static bool is_bounded(const brume_fog_desc *desc) {
    return !brume_field_is_zero(desc->bounds_min, 3) || !brume_field_is_zero(desc->bounds_max, 3);
}

static bool configure(brume_world *world, brume_object *object, const void *given,
                      brume_error *error) {
    brume_fog_desc desc = *(const brume_fog_desc *)given;
    desc.label = NULL;
    brume_field_default(&desc.density, 1, desc.literal & BRUME_FIELD_DENSITY, 0.02);
    brume_field_default(desc.albedo, 3, desc.literal & BRUME_FIELD_ALBEDO, 1);
    brume_field_default(&desc.sun_reach_m, 1, false, 30);
    const brume_field_range ranges[] = {
        BRUME_UNSIGNED(&desc, density),           BRUME_RANGE_OF(&desc, albedo, 0, 1),
        BRUME_RANGE_OF(&desc, anisotropy, -1, 1), BRUME_SIGNED(&desc, bounds_min),
        BRUME_SIGNED(&desc, bounds_max),          BRUME_SIGNED(&desc, base_height_m),
        BRUME_UNSIGNED(&desc, falloff_height_m),  BRUME_UNSIGNED(&desc, sun_reach_m),
    };
    if (!brume_fields_check(ranges, BRUME_COUNT(ranges), error))
        return false;
    for (int axis = 0; axis < 3 && is_bounded(&desc); axis++)
        if (desc.bounds_min[axis] >= desc.bounds_max[axis])
            return brume_fail(error, BRUME_ERROR_ARGUMENT,
                              "bounds_max must be above bounds_min on every axis");
    ((brume_fog_object *)object)->desc = desc;
    world->changes |= BRUME_CHANGE_ANY;
    return true;
}

static const brume_track_target targets[] = {
    BRUME_TARGET(brume_fog_desc, density, BRUME_FIELD_DENSITY, 0, BRUME_MAX_MAGNITUDE),
    BRUME_TARGET(brume_fog_desc, albedo, BRUME_FIELD_ALBEDO, 0, 1),
    {0},
};

static const brume_object_class fog_class = {
    .kind = BRUME_KIND_FOG,
    .bytes = sizeof(brume_fog_object),
    .targets = targets,
    .configure = configure,
};

bool brume_world_add_fog(brume_world *world, const brume_fog_desc *desc, brume_fog *fog,
                         brume_error *error) {
    fog->id = 0;
    int count = 0;
    BRUME_EACH(const brume_fog_object, other, world, BRUME_KIND_FOG) {
        count++;
    }
    if (count == BRUME_MAX_FOGS)
        return brume_fail(error, BRUME_ERROR_LIMIT, "a scene holds at most %d fogs",
                          BRUME_MAX_FOGS);
    return brume_object_add(world, &fog_class, desc->label, desc, &fog->id, error);
}

bool brume_world_update_fog(brume_world *world, brume_fog fog, const brume_fog_desc *desc,
                            brume_error *error) {
    return brume_object_update(world, &fog_class, fog.id, desc->label, desc, error);
}

void brume_fogs_stage(brume_world *world) {
    world->stage.fogs.count = 0;
    BRUME_EACH(const brume_fog_object, fog, world, BRUME_KIND_FOG) {
        brume_fog_desc desc = fog->desc;
        brume_tracks_apply(&fog->object.tracks, world->seconds, &desc);
        const brume_snapshot_fog staged = {
            .extinction_per_m = desc.density,
            .base_m = desc.base_height_m,
            .falloff_per_m = desc.falloff_height_m > 0
                                 ? fmin(1 / desc.falloff_height_m, BRUME_MAX_MAGNITUDE)
                                 : 0,
            .albedo = brume_color_from(desc.albedo, 1),
            .anisotropy = brume_anisotropy_from(desc.anisotropy),
            .bounded = is_bounded(&desc),
            .bounds = {brume_dvec3_from(desc.bounds_min), brume_dvec3_from(desc.bounds_max)},
            .sun_reach_m = desc.sun_reach_m,
        };
        if (desc.density > 0)
            brume_array_push(&world->stage.fogs, staged);
    }
}
