#include "world/volume.h"

#include "world/state.h"
#include "world/transform.h"

#include <math.h>

/* Through the thick of a volume whose density is left to us: dense, but its edges stay soft. */
static const double SMOKE_OPTICAL_DEPTH = 7;

static bool configure(brume_world *world, brume_object *object, const void *given,
                      brume_error *error) {
    brume_volume_object *volume = (brume_volume_object *)object;
    brume_volume_desc desc = *(const brume_volume_desc *)given;
    desc.label = NULL;
    brume_field_default(desc.albedo, 3, desc.literal & BRUME_FIELD_ALBEDO, 0.8);
    const brume_field_range ranges[] = {
        BRUME_UNSIGNED(&desc, density),
        BRUME_RANGE_OF(&desc, albedo, 0, 1),
        BRUME_RANGE_OF(&desc, anisotropy, -1, 1),
        BRUME_SIGNED(&desc, start_seconds),
        BRUME_UNSIGNED(&desc, fps),
    };
    if (!brume_transform_complete(&desc.transform, desc.literal, error) ||
        !brume_fit_check(&desc.fit, error) ||
        !brume_fields_check(ranges, BRUME_COUNT(ranges), error))
        return false;
    void *grid = brume_handles_find(&world->handles, desc.grid.id, BRUME_KIND_GRID, error);
    if (!grid)
        return false;
    volume->desc = desc;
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
    brume_object_release(world, volume->grid);
}

static const brume_track_target targets[] = {
    BRUME_TRANSFORM_TARGETS(brume_volume_desc),
    BRUME_TARGET(brume_volume_desc, density, BRUME_FIELD_DENSITY, 0, BRUME_MAX_MAGNITUDE),
    BRUME_TARGET(brume_volume_desc, albedo, BRUME_FIELD_ALBEDO, 0, 1),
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

static brume_volume_desc desc_at(const brume_volume_object *volume, double seconds) {
    brume_volume_desc desc = volume->desc;
    brume_tracks_apply(&volume->object.tracks, seconds, &desc);
    return desc;
}

brume_affine brume_volume_world_from_grid(const brume_volume_object *volume, double seconds) {
    const brume_volume_desc desc = desc_at(volume, seconds);
    const brume_affine world_from_fitted = brume_transform_matrix(&desc.transform);
    const brume_affine fitted_from_grid =
        brume_fit_matrix(&desc.fit, volume->grid->bvol.description.bounds);
    return brume_affine_multiply(&world_from_fitted, &fitted_from_grid);
}

static double frames_per_second(const brume_volume_object *volume) {
    return volume->desc.fps > 0 ? volume->desc.fps
                                : volume->grid->bvol.description.frames_per_second;
}

double brume_volume_end_seconds(const brume_volume_object *volume) {
    const uint32_t frame_count = volume->grid->bvol.description.frame_count;
    const double tracks_end = brume_tracks_end_seconds(&volume->object.tracks);
    if (frame_count == 1)
        return tracks_end;
    return fmax(tracks_end, volume->desc.start_seconds + frame_count / frames_per_second(volume));
}

static uint32_t frame_at(const brume_volume_object *volume, double seconds) {
    const double count = volume->grid->bvol.description.frame_count;
    /* The margin keeps k / fps, rounded down, in frame k. */
    const double frame =
        floor((seconds - volume->desc.start_seconds) * frames_per_second(volume) + 1e-4);
    if (volume->desc.loop)
        return (uint32_t)fmod(fmod(frame, count) + count, count);
    return (uint32_t)fmin(fmax(frame, 0), count - 1);
}

static double extinction_per_m(const brume_volume_object *volume, double density,
                               const brume_affine *world_from_grid) {
    if (density > 0 || volume->desc.literal & BRUME_FIELD_DENSITY ||
        brume_tracks_drive(&volume->object.tracks, BRUME_FIELD_DENSITY))
        return density;
    const brume_bvol_description *description = &volume->grid->bvol.description;
    const double depth_m =
        description->channels[description->smoke_channel].statistics.typical_optical_depth *
        brume_affine_mean_scale(world_from_grid);
    return depth_m > 0 ? fmin(SMOKE_OPTICAL_DEPTH / depth_m, BRUME_MAX_MAGNITUDE) : 0;
}

static bool stage_volume(brume_world *world, const brume_volume_object *volume,
                         brume_error *error) {
    const brume_volume_desc desc = desc_at(volume, world->seconds);
    const brume_affine world_from_grid = brume_volume_world_from_grid(volume, world->seconds);
    const float extinction = (float)extinction_per_m(volume, desc.density, &world_from_grid);
    if (extinction == 0 || !brume_affine_invert(&world_from_grid, &(brume_affine){0}))
        return true;
    const uint32_t index = frame_at(volume, world->seconds);
    const brume_volume_frame *frame = brume_grid_frame(world, volume->grid, index, error);
    if (!frame)
        return false;
    const brume_snapshot_volume staged = {
        .frame_serial = volume->grid->resource.serial + index,
        .frame = frame,
        .channel = frame->smoke_channel,
        .multiple_scattering = 1,
        .world_from_volume = world_from_grid,
        .extinction_per_m = extinction,
        .albedo = brume_color_from(desc.albedo, 1),
        .anisotropy = brume_anisotropy_from(desc.anisotropy),
    };
    if (frame->channels[frame->smoke_channel].brick_count && !brume_box_is_empty(frame->bounds))
        brume_array_push(&world->stage.volumes, staged);
    return true;
}

bool brume_volumes_stage(brume_world *world, brume_error *error) {
    world->stage.volumes.count = 0;
    BRUME_EACH(const brume_volume_object, volume, world, BRUME_KIND_VOLUME) {
        if (brume_volume_is_shown(volume) && !stage_volume(world, volume, error))
            return false;
    }
    BRUME_EACH(brume_resource, grid, world, BRUME_KIND_GRID) {
        brume_grid_drop_unused((brume_grid_resource *)grid);
    }
    return true;
}
