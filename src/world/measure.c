#include "world/measure.h"

#include "world/group.h"
#include "world/state.h"
#include "world/volume.h"

#include <math.h>
#include <string.h>

static void add_moments(brume_reach *reach, const brume_instance_object *instance,
                        const brume_tracks *tracks) {
    const brume_moments moments = brume_tracks_moments(tracks);
    for (size_t index = 0; index < moments.count; index++) {
        const brume_affine world_from_model =
            brume_instance_world_from_model(instance, moments.items[index]);
        brume_reach_add_box(reach, &world_from_model, brume_rig_bounds(instance->rig));
    }
    free(moments.items);
}

/* One that follows a track counts as its box at many moments. */
static void add_instance(brume_reach *reach, const brume_instance_object *instance) {
    if (!brume_instance_is_tracked(instance)) {
        const brume_affine world_from_model = brume_instance_world_from_model(instance, 0);
        brume_reach_add_rig(reach, &world_from_model, instance->rig);
        return;
    }
    add_moments(reach, instance, &instance->object.tracks);
    if (instance->group)
        add_moments(reach, instance, &instance->group->object.tracks);
}

static void add_volume(brume_reach *reach, const brume_volume_object *volume) {
    const brume_moments moments = brume_tracks_moments(&volume->object.tracks);
    for (size_t index = 0; index < moments.count; index++) {
        const brume_affine world_from_grid =
            brume_volume_world_from_grid(volume, moments.items[index]);
        brume_reach_add_box(reach, &world_from_grid, volume->grid->bvol.description.bounds);
    }
    free(moments.items);
}

brume_reach brume_world_reach(const brume_world *world,
                              const brume_dvec3 directions[BRUME_REACH_DIRECTIONS]) {
    uint64_t cost = 0;
    BRUME_EACH(const brume_instance_object, instance, world, BRUME_KIND_INSTANCE) {
        cost += brume_instance_is_shown(instance) ? brume_reach_cost(instance->rig) : 0;
    }
    brume_reach reach = brume_reach_begin(directions, cost);
    BRUME_EACH(const brume_instance_object, instance, world, BRUME_KIND_INSTANCE) {
        if (brume_instance_is_shown(instance))
            add_instance(&reach, instance);
    }
    BRUME_EACH(const brume_volume_object, volume, world, BRUME_KIND_VOLUME) {
        if (brume_volume_is_shown(volume))
            add_volume(&reach, volume);
    }
    return reach;
}

static brume_extent extent_of(brume_box box, double duration_seconds) {
    brume_extent extent = {.struct_size = sizeof extent, .duration_seconds = duration_seconds};
    memcpy(extent.min, box.min.raw, sizeof extent.min);
    memcpy(extent.max, box.max.raw, sizeof extent.max);
    return extent;
}

static double tracks_end_seconds(const brume_object_list *objects) {
    double end = 0;
    for (const brume_object *object = TAILQ_FIRST(objects); object;
         object = TAILQ_NEXT(object, link))
        end = fmax(end, brume_tracks_end_seconds(&object->tracks));
    return end;
}

static double end_seconds(const brume_world *world) {
    double end = 0;
    BRUME_EACH(const brume_instance_object, instance, world, BRUME_KIND_INSTANCE) {
        if (brume_instance_is_shown(instance))
            end = fmax(end, brume_instance_end_seconds(instance));
    }
    BRUME_EACH(const brume_volume_object, volume, world, BRUME_KIND_VOLUME) {
        if (brume_volume_is_shown(volume))
            end = fmax(end, brume_volume_end_seconds(volume));
    }
    end = fmax(end, tracks_end_seconds(&world->objects[BRUME_KIND_GROUP]));
    end = fmax(end, tracks_end_seconds(&world->objects[BRUME_KIND_FOG]));
    end = fmax(end, tracks_end_seconds(&world->objects[BRUME_KIND_LIGHT]));
    return fmax(end, tracks_end_seconds(&world->objects[BRUME_KIND_CAMERA]));
}

brume_extent brume_world_measure_all(brume_world *world) {
    brume_world_collect(world);
    const brume_reach reach = brume_world_reach(world, brume_reach_begin_box(0).directions);
    return extent_of(brume_reach_box(&reach), end_seconds(world));
}

static brume_extent measure_model(brume_model_resource *model) {
    brume_rig *rig = brume_model_rig(model, model->default_clips);
    return extent_of(brume_rig_bounds(rig), rig->duration_seconds);
}

static brume_extent measure_grid(const brume_grid_resource *grid) {
    const brume_bvol_description *description = &grid->bvol.description;
    const double seconds = description->frame_count / description->frames_per_second;
    return extent_of(description->bounds, description->frame_count > 1 ? seconds : 0);
}

static brume_extent measure_instance(const brume_instance_object *instance) {
    brume_reach reach = brume_reach_begin_box(brume_reach_cost(instance->rig));
    add_instance(&reach, instance);
    return extent_of(brume_reach_box(&reach), brume_instance_end_seconds(instance));
}

static brume_extent measure_volume(const brume_volume_object *volume) {
    brume_reach reach = brume_reach_begin_box(0);
    add_volume(&reach, volume);
    return extent_of(brume_reach_box(&reach), brume_volume_end_seconds(volume));
}

bool brume_world_measure(brume_world *world, brume_id id, brume_extent *extent,
                         brume_error *error) {
    if (!brume_world_poll(world, id, true, error))
        return false;
    void *object = brume_handles_peek(&world->handles, id);
    const brume_kind kind = brume_id_kind(id);
    if (kind == BRUME_KIND_MODEL || kind == BRUME_KIND_MESH)
        *extent = measure_model(object);
    else if (kind == BRUME_KIND_GRID)
        *extent = measure_grid(object);
    else if (kind == BRUME_KIND_INSTANCE)
        *extent = measure_instance(object);
    else if (kind == BRUME_KIND_VOLUME)
        *extent = measure_volume(object);
    else
        return brume_fail(error, BRUME_ERROR_HANDLE, "%s: a %s has no size to measure",
                          ((brume_object *)object)->label, brume_kind_name(kind));
    return true;
}
