#include "world/world.h"

#include "world/fire_lamps.h"
#include "world/group.h"
#include "world/slim/grouping.h"
#include "world/state.h"

static char *copy_or_null(const char *text) {
    return text ? brume_format("%s", text) : NULL;
}

brume_world *brume_world_create(const brume_world_desc *desc) {
    brume_world *world = brume_allocate(1, sizeof *world);
    world->store_desc = (brume_store_desc){
        .folder = copy_or_null(desc->store_folder),
        .transcoder_path = copy_or_null(desc->transcoder_path),
        .log = desc->log,
    };
    world->options = desc->options;
    world->log = desc->log;
    world->viewer.fire_lamp_count = BRUME_MAX_FIRE_LAMPS;
    world->stream = brume_frame_stream_create();
    for (int kind = 0; kind < BRUME_KIND_COUNT; kind++)
        TAILQ_INIT(&world->objects[kind]);
    TAILQ_INIT(&world->failed);
    TAILQ_INIT(&world->pending.list);
    world->changes = BRUME_CHANGE_STRUCTURE;
    world->content_revision = 1;
    world->default_camera = brume_camera_create_default(world);
    return world;
}

void brume_world_destroy(brume_world *world) {
    if (!world)
        return;
    for (size_t slot = 0; slot < world->handles.slots.count; slot++)
        brume_object_release(world, world->handles.slots.items[slot].item);
    brume_object_release(world, world->default_camera);
    brume_environment_free(world);
    brume_water_free(&world->water);
    brume_occlusion_free(&world->occlusion);
    brume_detail_free(&world->detail);
    brume_stage_free(&world->stage);
    brume_frame_stream_destroy(world->stream);
    brume_handles_free(&world->handles);
    if (!world->store && world->store_desc.remote)
        world->store_desc.remote->close(world->store_desc.remote);
    brume_store_close(world->store);
    free((char *)world->store_desc.folder);
    free((char *)world->store_desc.transcoder_path);
    free(world);
}

bool brume_world_adopt_remote(brume_world *world, brume_remote *remote) {
    if (world->store_desc.remote)
        return false;
    world->store_desc.remote = remote;
    if (world->store)
        brume_store_adopt_remote(world->store, remote);
    return true;
}

brume_store *brume_world_store(brume_world *world) {
    if (world->store)
        return world->store;
    if (world->options) {
        world->store_desc.capacity_bytes = world->options->store_capacity_bytes;
        world->store_desc.transcoder_memory_bytes = world->options->transcoder_memory_bytes;
        world->store_desc.transcoder_seconds = world->options->transcoder_seconds;
    }
    world->store = brume_store_open(&world->store_desc);
    return world->store;
}

uint64_t brume_world_streamed_bytes(const brume_world *world) {
    return brume_frame_stream_bytes(world->stream);
}

uint64_t brume_world_take_serials(brume_world *world, uint64_t count) {
    world->last_serial += count;
    return world->last_serial - count + 1;
}

void brume_world_keep_journal(brume_world *world, brume_ids *journal) {
    world->journal = journal;
}

bool brume_world_remove(brume_world *world, brume_id id, brume_error *error) {
    brume_object *object = brume_handles_find(&world->handles, id, BRUME_KIND_ANY, error);
    if (!object)
        return false;
    brume_handles_remove(&world->handles, id);
    brume_object_release(world, object);
    if (id == world->camera.id)
        world->camera.id = 0;
    world->changes |= BRUME_CHANGE_ANY;
    return true;
}

bool brume_world_move(brume_world *world, brume_id id, const brume_transform *transform,
                      brume_error *error) {
    brume_object *object = brume_handles_find(&world->handles, id, BRUME_KIND_ANY, error);
    if (!object)
        return false;
    if (!object->class->move)
        return brume_fail(error, BRUME_ERROR_HANDLE, "%s: a %s has no place to move from",
                          object->label, brume_kind_name(object->class->kind));
    return object->class->move(world, object, transform, error) ||
           brume_fail_within(error, "%s", object->label);
}

bool brume_world_animate(brume_world *world, brume_id id, const brume_track_desc *track,
                         brume_error *error) {
    brume_object *object = brume_handles_find(&world->handles, id, BRUME_KIND_ANY, error);
    if (!object)
        return false;
    const bool was_tracked = object->tracks.count;
    if (!brume_tracks_set(&object->tracks, object->class->targets, track, error))
        return brume_fail_within(error, "%s", object->label);
    const brume_kind kind = object->class->kind;
    if (kind == BRUME_KIND_INSTANCE) {
        brume_instance_object *instance = (brume_instance_object *)object;
        if (was_tracked != (object->tracks.count > 0) && (instance->host || instance->group))
            brume_grouping_note_edit(world, instance);
        brume_stage_note_move(world, instance);
    }
    if (kind == BRUME_KIND_GROUP)
        brume_group_note_move(world, (brume_group_object *)object);
    if (kind == BRUME_KIND_INSTANCE || kind == BRUME_KIND_GROUP)
        world->changes |= BRUME_CHANGE_STRUCTURE;
    world->content_revision +=
        kind != BRUME_KIND_LIGHT && kind != BRUME_KIND_FOG && kind != BRUME_KIND_EMITTER;
    world->changes |= BRUME_CHANGE_ANY;
    return true;
}

bool brume_world_set_time(brume_world *world, double seconds, brume_error *error) {
    const brume_field_range range = {"the time", &seconds, 1, -BRUME_MAX_MAGNITUDE,
                                     BRUME_MAX_MAGNITUDE};
    if (!brume_fields_check(&range, 1, error))
        return false;
    if (seconds != world->seconds)
        world->changes |= BRUME_CHANGE_TIME;
    world->seconds = seconds;
    return true;
}
