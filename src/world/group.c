#include "world/group.h"

#include "world/reach.h"
#include "world/slim/grouping.h"
#include "world/state.h"
#include "world/transform.h"

void brume_group_admit(brume_world *world, brume_group_object *group,
                       brume_instance_object *instance) {
    brume_group_object *old = instance->group;
    if (group == old)
        return;
    if (old) {
        brume_instance_object *last = old->members.items[--old->members.count];
        last->place_in_group = instance->place_in_group;
        old->members.items[last->place_in_group] = last;
    }
    if (group) {
        instance->place_in_group = group->members.count;
        brume_array_push(&group->members, instance);
    }
    instance->group = brume_object_replace(world, old, group);
}

void brume_group_note_move(brume_world *world, brume_group_object *group) {
    for (size_t index = 0; index < group->members.count; index++)
        brume_stage_note_move(world, group->members.items[index]);
}

void brume_group_widen_hull(brume_group_object *group, const brume_instance_object *member) {
    if (!group->floater || !member->rig)
        return;
    const brume_affine group_from_model = brume_instance_rest_transform(member);
    group->floater->hull = brume_box_union(
        group->floater->hull, brume_affine_box(&group_from_model, brume_rig_bounds(member->rig)));
}

bool brume_group_is_tracked(const brume_group_object *group) {
    return group->object.tracks.count || group->floater;
}

brume_affine brume_group_world_from_group(const brume_group_object *group, double seconds) {
    brume_group_desc desc = group->desc;
    brume_tracks_apply(&group->object.tracks, seconds, &desc);
    return brume_floater_carry(group->floater, brume_transform_matrix(&desc.transform), seconds);
}

static bool move(brume_world *world, brume_object *object, const brume_transform *given,
                 brume_error *error) {
    brume_group_object *group = (brume_group_object *)object;
    brume_transform transform = *given;
    if (!brume_transform_complete(&transform, group->desc.literal, error))
        return false;
    group->desc.transform = transform;
    brume_group_note_move(world, group);
    return true;
}

static bool configure(brume_world *world, brume_object *object, const void *given,
                      brume_error *error) {
    brume_group_object *group = (brume_group_object *)object;
    brume_group_desc desc = *(const brume_group_desc *)given;
    if (!brume_transform_complete(&desc.transform, desc.literal, error))
        return false;
    const bool is_edit =
        desc.latency_critical != group->desc.latency_critical || desc.floats != group->desc.floats;
    if (is_edit) {
        brume_floater_set(world, &group->floater, desc.floats);
        world->changes |= BRUME_CHANGE_STRUCTURE;
    }
    for (size_t index = 0; is_edit && index < group->members.count; index++) {
        brume_grouping_note_edit(world, group->members.items[index]);
        brume_group_widen_hull(group, group->members.items[index]);
    }
    desc.label = NULL;
    group->desc = desc;
    world->content_revision++;
    brume_group_note_move(world, group);
    return true;
}

static void clear(brume_world *world, brume_object *object) {
    (void)world;
    free(((brume_group_object *)object)->members.items);
    free(((brume_group_object *)object)->floater);
}

static const brume_track_target targets[] = {BRUME_TRANSFORM_TARGETS(brume_group_desc), {0}};

static const brume_object_class group_class = {
    .kind = BRUME_KIND_GROUP,
    .bytes = sizeof(brume_group_object),
    .targets = targets,
    .configure = configure,
    .move = move,
    .clear = clear,
};

bool brume_world_add_group(brume_world *world, const brume_group_desc *desc, brume_group *group,
                           brume_error *error) {
    return brume_object_add(world, &group_class, desc->label, desc, &group->id, error);
}

bool brume_world_update_group(brume_world *world, brume_group group, const brume_group_desc *desc,
                              brume_error *error) {
    return brume_object_update(world, &group_class, group.id, desc->label, desc, error);
}
