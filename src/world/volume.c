#include "world/volume.h"

#include "world/fire_lamps.h"
#include "world/playback.h"
#include "world/state.h"
#include "world/transform.h"

#include <math.h>

/* That of a bright wood fire, which still shows in sunshine. */
static const double FIRE_NITS = 20000;

/* From here on `literal` also marks the values that were given, of those that the grid decides. */
static void complete(brume_volume_desc *desc) {
    desc->label = NULL;
    desc->literal |= (desc->density != 0 ? BRUME_FIELD_DENSITY : 0) |
                     (brume_field_is_zero(desc->albedo, 3) ? 0 : BRUME_FIELD_ALBEDO) |
                     (desc->velocity_scale != 0 ? BRUME_FIELD_VELOCITY_SCALE : 0);
    brume_field_default(&desc->speed, 1, desc->literal & BRUME_FIELD_SPEED, 1);
    brume_field_default(&desc->multiple_scattering, 1,
                        desc->literal & BRUME_FIELD_MULTIPLE_SCATTERING, 1);
    brume_field_default(&desc->fire_intensity, 1, desc->literal & BRUME_FIELD_INTENSITY, FIRE_NITS);
}

static bool check(const brume_volume_desc *desc, brume_error *error) {
    const brume_field_range ranges[] = {
        BRUME_UNSIGNED(desc, density),
        BRUME_RANGE_OF(desc, albedo, 0, 1),
        BRUME_RANGE_OF(desc, anisotropy, -1, 1),
        BRUME_RANGE_OF(desc, second_anisotropy, -1, 1),
        BRUME_RANGE_OF(desc, second_lobe_share, 0, 1),
        BRUME_RANGE_OF(desc, multiple_scattering, 0, 1),
        BRUME_SIGNED(desc, start_seconds),
        BRUME_UNSIGNED(desc, fps),
        BRUME_SIGNED(desc, speed),
        BRUME_UNSIGNED(desc, shutter_seconds),
        BRUME_SIGNED(desc, velocity_scale),
    };
    return brume_fit_check(&desc->fit, error) &&
           brume_fields_check(ranges, BRUME_COUNT(ranges), error) &&
           brume_choice_check("blend", (int)desc->blend, BRUME_FRAME_BLEND_ON, error) &&
           brume_fire_check(desc, error);
}

static bool configure(brume_world *world, brume_object *object, const void *given,
                      brume_error *error) {
    brume_volume_object *volume = (brume_volume_object *)object;
    brume_volume_desc desc = *(const brume_volume_desc *)given;
    complete(&desc);
    if (!brume_transform_complete(&desc.transform, desc.literal, error) || !check(&desc, error))
        return false;
    void *grid = brume_handles_find(&world->handles, desc.grid.id, BRUME_KIND_GRID, error);
    if (!grid)
        return false;
    desc.fire_ramp = desc.fire_ramp_count ? brume_duplicate(desc.fire_ramp, desc.fire_ramp_count,
                                                            sizeof *desc.fire_ramp)
                                          : NULL;
    free((void *)volume->desc.fire_ramp);
    volume->desc = desc;
    volume->fire.is_prepared = false;
    if (!volume->first_lamp_id)
        volume->first_lamp_id = brume_world_take_serials(world, BRUME_MAX_FIRE_LAMPS);
    if (volume->grid != grid)
        brume_flow_clear(&volume->flow);
    volume->grid = brume_object_replace(world, volume->grid, grid);
    world->content_revision++;
    world->changes |= BRUME_CHANGE_ANY;
    return true;
}

static bool move(brume_world *world, brume_object *object, const brume_transform *given,
                 brume_error *error) {
    brume_volume_object *volume = (brume_volume_object *)object;
    brume_transform transform = *given;
    if (!brume_transform_complete(&transform, volume->desc.literal, error))
        return false;
    volume->desc.transform = transform;
    world->changes |= BRUME_CHANGE_ANY;
    return true;
}

static void clear(brume_world *world, brume_object *object) {
    brume_volume_object *volume = (brume_volume_object *)object;
    world->content_revision += volume->grid != NULL;
    brume_flow_clear(&volume->flow);
    brume_object_release(world, volume->grid);
    free((void *)volume->desc.fire_ramp);
}

static const brume_track_target targets[] = {
    BRUME_TRANSFORM_TARGETS(brume_volume_desc),
    BRUME_TARGET(brume_volume_desc, density, BRUME_FIELD_DENSITY, 0, BRUME_MAX_MAGNITUDE),
    BRUME_TARGET(brume_volume_desc, albedo, BRUME_FIELD_ALBEDO, 0, 1),
    BRUME_TARGET(brume_volume_desc, fire_intensity, BRUME_FIELD_INTENSITY, 0, BRUME_MAX_MAGNITUDE),
    {0},
};

static const brume_object_class volume_class = {
    .kind = BRUME_KIND_VOLUME,
    .bytes = sizeof(brume_volume_object),
    .targets = targets,
    .configure = configure,
    .move = move,
    .clear = clear,
};

bool brume_world_add_volume(brume_world *world, const brume_volume_desc *desc, brume_volume *volume,
                            brume_error *error) {
    return brume_object_add(world, &volume_class, desc->label, desc, &volume->id, error);
}

bool brume_world_update_volume(brume_world *world, brume_volume volume,
                               const brume_volume_desc *desc, brume_error *error) {
    return brume_object_update(world, &volume_class, volume.id, desc->label, desc, error);
}

bool brume_volume_is_shown(const brume_volume_object *volume) {
    return volume->grid->resource.ready && !volume->desc.hidden;
}

brume_volume_desc brume_volume_desc_at(const brume_volume_object *volume, double seconds) {
    brume_volume_desc desc = volume->desc;
    brume_tracks_apply(&volume->object.tracks, seconds, &desc);
    return desc;
}

brume_affine brume_volume_world_from_grid(const brume_volume_object *volume, double seconds) {
    const brume_volume_desc desc = brume_volume_desc_at(volume, seconds);
    const brume_affine world_from_fitted = brume_transform_matrix(&desc.transform);
    const brume_affine fitted_from_grid =
        brume_fit_matrix(&desc.fit, volume->grid->bvol.description.bounds);
    return brume_affine_multiply(&world_from_fitted, &fitted_from_grid);
}

double brume_volume_end_seconds(const brume_volume_object *volume) {
    return fmax(brume_tracks_end_seconds(&volume->object.tracks),
                brume_playback_end_seconds(&volume->desc, &volume->grid->bvol.description));
}

bool brume_volume_is_given(const brume_volume_object *volume, brume_field field) {
    return volume->desc.literal & field || brume_tracks_drive(&volume->object.tracks, field);
}

bool brume_world_has_fire(const brume_world *world) {
    BRUME_EACH(const brume_volume_object, volume, world, BRUME_KIND_VOLUME) {
        if (brume_volume_is_shown(volume) && volume->fire.glows)
            return true;
    }
    return false;
}
