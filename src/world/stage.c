#include "world/stage.h"

#include "world/catalogue.h"
#include "world/fog.h"
#include "world/lighting.h"
#include "world/media.h"
#include "world/placements.h"
#include "world/slim/assembly.h"
#include "world/slim/staging.h"
#include "world/state.h"

void brume_stage_note_move(brume_world *world, brume_instance_object *instance) {
    world->uncounted_changes |= BRUME_CHANGE_ANY;
    if (instance->host)
        instance->host->is_stale = true;
    if (!instance->is_staged || instance->has_moved)
        return;
    instance->has_moved = true;
    brume_array_push(&world->stage.moved_instances, instance);
    world->changes |= BRUME_CHANGE_ANY;
}

static void publish(brume_stage *stage) {
    brume_snapshot *snapshot = &stage->snapshot;
#define PUBLISH(array, member, count_member)                                                       \
    (snapshot->member = (array).items, snapshot->count_member = (uint32_t)(array).count)
    PUBLISH(stage->meshes, meshes, mesh_count);
    PUBLISH(stage->textures, textures, texture_count);
    PUBLISH(stage->materials, materials, material_count);
    PUBLISH(stage->material_slots, material_slots, material_slot_count);
    PUBLISH(stage->current.placements, placements, placement_count);
    PUBLISH(stage->current.poses, poses, pose_count);
    PUBLISH(stage->part_ids, part_ids, part_id_count);
    PUBLISH(stage->lights, lights, light_count);
    PUBLISH(stage->volumes, volumes, volume_count);
    PUBLISH(stage->fogs, fogs, fog_count);
#undef PUBLISH
    snapshot->moved_revisions = stage->current.moved_revisions.items;
    snapshot->bounds = stage->placement_bounds;
    for (size_t index = 0; index < stage->volumes.count; index++) {
        const brume_snapshot_volume *volume = &stage->volumes.items[index];
        snapshot->bounds = brume_box_union(
            snapshot->bounds, brume_affine_box(&volume->world_from_volume, volume->frame->bounds));
    }
}

static void stage_surfaces(brume_world *world) {
    brume_stage *stage = &world->stage;
    brume_snapshot *snapshot = &stage->snapshot;
    if (world->changes & BRUME_CHANGE_STRUCTURE) {
        snapshot->structure_revision = snapshot->revision;
        brume_catalogue_clear(stage);
        brume_placements_list(world);
        brume_staging_list(world);
    }
    brume_occlusion_stage(world);
    brume_placements_move(world, world->changes & BRUME_CHANGE_TIME);
    brume_staging_update(world);
    if (world->changes & BRUME_CHANGE_LEVELS)
        snapshot->level_revision = snapshot->revision;
    if (world->changes & (BRUME_CHANGE_STRUCTURE | BRUME_CHANGE_MATERIALS)) {
        snapshot->material_revision = snapshot->revision;
        brume_catalogue_list_materials(stage);
    }
}

const brume_snapshot *brume_stage_update(brume_world *world, brume_error *error) {
    brume_stage *stage = &world->stage;
    brume_snapshot *snapshot = &stage->snapshot;
    brume_world_collect(world);
    world->changes |= world->unstaged_changes;
    world->unstaged_changes = 0;
    if (stage->was_handed_out)
        brume_media_settle(world);
    stage->was_handed_out = false;
    brume_water_follow_ground(world);
    const bool is_edited = world->changes;
    brume_detail_update(world);
    brume_occlusion_poll(world);
    if (!world->changes && !brume_media_are_stale(world))
        return snapshot;
    world->changes |= BRUME_CHANGE_ANY;
    if (!brume_media_stage(world, error) ||
        (world->changes & BRUME_CHANGE_STRUCTURE && !brume_placements_check_limit(world, error)))
        return NULL;

    snapshot->revision++;
    snapshot->edit_revision = is_edited ? snapshot->revision : snapshot->edit_revision;
    snapshot->time_seconds = world->seconds;
    snapshot->sea = world->water.exists ? &world->water.sea : NULL;
    stage_surfaces(world);
    brume_lighting_stage(world);
    brume_environment_stage(world);
    for (size_t index = 0; index < stage->fire_lamps.count; index++)
        brume_lighting_add(stage, stage->fire_lamps.items[index]);
    brume_fogs_stage(world);
    brume_light_groups_stage(world);
    publish(stage);
    world->uncounted_changes |= world->changes;
    world->changes = 0;
    return snapshot;
}

const brume_snapshot *brume_world_snapshot(brume_world *world, brume_error *error) {
    const brume_snapshot *snapshot = brume_stage_update(world, error);
    world->stage.was_handed_out = snapshot != NULL;
    world->detail.snapshot_count++;
    return snapshot;
}

static void free_arrays(brume_placement_arrays *arrays) {
    free(arrays->placements.items);
    free(arrays->moved_revisions.items);
    free(arrays->poses.items);
}

void brume_stage_free(brume_stage *stage) {
    brume_catalogue_free(stage);
    free(stage->part_ids.items);
    free_arrays(&stage->current);
    free_arrays(&stage->spare);
    free(stage->moved_instances.items);
    free(stage->animated_instances.items);
    free(stage->lit_instances.items);
    free(stage->deformation.items);
    free(stage->lights.items);
    free(stage->chosen_ids.items);
    free(stage->volumes.items);
    free(stage->fire_lamps.items);
    free(stage->fogs.items);
}
