#include "world/occlusion/occlusion.h"

#include "world/live/design_model.h"
#include "world/occlusion/plan.h"
#include "world/state.h"

enum {
    /* Views take turns with a world, and one that wants occluders must find them still there. */
    LINGERING_SNAPSHOTS = 120
};

static bool is_wanted(const brume_world *world) {
    return world->detail.snapshot_count < world->occlusion.wanted_until;
}

static bool advance(brume_world *world) {
    brume_library *library = &world->occlusion.blockers.library;
    return library->pending.count &&
           brume_library_advance(library, brume_world_store(world),
                                 world->viewer.waits && world->viewer.wants_occluders, world->log);
}

static void follow_eye(brume_world *world) {
    const brume_sight sight = brume_sight_of(&world->viewer);
    for (size_t index = 0; index < world->detail.assemblies.count; index++) {
        brume_assembly *assembly = world->detail.assemblies.items[index];
        if (brume_plan_follow_eye(assembly, &sight))
            assembly->is_unsettled = world->occlusion.has_new_plans = true;
    }
}

void brume_occlusion_poll(brume_world *world) {
    brume_occlusion *occlusion = &world->occlusion;
    if (world->viewer.wants_occluders) {
        occlusion->wanted_until = world->detail.snapshot_count + LINGERING_SNAPSHOTS;
        follow_eye(world);
    }
    if (occlusion->has_new_plans || is_wanted(world) != (occlusion->listing > 0))
        world->changes |= BRUME_CHANGE_ANY;
    /* After a change, an asker may be gone. The staging then finds others and advances. */
    if (!world->changes && advance(world)) {
        occlusion->has_arrivals = true;
        world->changes |= BRUME_CHANGE_ANY;
    }
}

/* True if a material has changed in a way that fields record. */
static bool restate_materials(brume_world *world) {
    bool has_changed = false;
    BRUME_EACH(brume_material_object, object, world, BRUME_KIND_MATERIAL) {
        const brume_bound_material material = brume_material_bind(object);
        const brume_hash hash = brume_subject_hash_material(&material);
        /* Only what is new or edited can have a material that was never seen. */
        has_changed |= !brume_hash_equal(hash, object->occluding) &&
                       !brume_hash_equal(object->occluding, (brume_hash){0});
        object->occluding = hash;
    }
    return has_changed;
}

typedef struct lister {
    brume_occlusion *occlusion;
    bool materials_changed;
} lister;

/* The materials of a file's model never change. */
static bool has_editable_materials(brume_subject subject) {
    const brume_instance_object *instance =
        subject.assembly ? subject.assembly->root.instance : subject.member.instance;
    return !instance || brume_instance_material(instance, 0);
}

/* Keeps the subject's blocker through this listing, or adds one. True if it is not done yet. */
static bool keep(const lister *work, brume_subject subject) {
    brume_blockers *blockers = &work->occlusion->blockers;
    brume_blocker *blocker = brume_blockers_find(blockers, subject);
    const uint32_t edit_count = subject.member.instance ? subject.member.instance->edit_count : 0;
    const bool is_stale = !blocker ||
                          (work->materials_changed && has_editable_materials(subject)) ||
                          blocker->edit_count != edit_count;
    if (!blocker)
        blocker = brume_blockers_add(blockers, subject);
    if (is_stale)
        brume_blockers_describe(blockers, blocker);
    blocker->edit_count = edit_count;
    blocker->listing = work->occlusion->listing;
    return blocker->wanted && blocker->wanted->state != BRUME_STAND_IN_DONE;
}

/* A group keeps its old occluders until its new ones are done. */
static void keep_for_now(const lister *work, brume_assembly *assembly, brume_subject subject) {
    if (!brume_blockers_find(&work->occlusion->blockers, subject))
        return;
    keep(work, subject);
    assembly->is_unsettled = true;
}

static void list_assembly(const lister *work, brume_assembly *assembly) {
    const brume_subject group = {.assembly = assembly};
    const bool is_whole = brume_plan_wants_group_field(assembly);
    assembly->is_unsettled = false;
    if (is_whole && !keep(work, group))
        return;
    bool lacks_parts = false;
    for (size_t index = 0; index < assembly->members.count; index++) {
        const brume_subject part = {.member = assembly->members.items[index]};
        if (!part.member.instance->draws[part.member.draw].is_in_group_field)
            continue;
        if (is_whole)
            keep_for_now(work, assembly, part);
        else
            lacks_parts |= keep(work, part);
    }
    if (lacks_parts)
        keep_for_now(work, assembly, group);
}

static void list_blockers(brume_world *world, bool materials_changed) {
    brume_occlusion *occlusion = &world->occlusion;
    const lister work = {occlusion, materials_changed};
    occlusion->listing++;
    occlusion->has_new_plans = false;
    for (size_t index = 0; index < world->detail.assemblies.count; index++) {
        brume_assembly *assembly = world->detail.assemblies.items[index];
        if (brume_model_expand(world, assembly->members.items->instance->model,
                               world->viewer.waits))
            list_assembly(&work, assembly);
    }
    BRUME_EACH(brume_instance_object, instance, world, BRUME_KIND_INSTANCE) {
        if (!brume_instance_is_shown(instance) || instance->desc.no_occlusion ||
            !brume_model_expand(world, instance->model, world->viewer.waits))
            continue;
        for (uint32_t draw = 0; draw < instance->model->layout.draws.count; draw++)
            if (!instance->draws[draw].assembly || !instance->draws[draw].is_in_group_field)
                keep(&work, (brume_subject){.member = {instance, draw}});
    }
    for (size_t index = 0; index < occlusion->blockers.list.count; index++) {
        brume_blocker *blocker = &occlusion->blockers.list.items[index];
        if (blocker->listing && blocker->listing != occlusion->listing)
            brume_blockers_remove(&occlusion->blockers, blocker);
    }
}

static void drop_if_unlisted(brume_occlusion *occlusion, brume_subject subject) {
    brume_blocker *blocker = brume_blockers_find(&occlusion->blockers, subject);
    if (blocker && blocker->listing != occlusion->listing)
        brume_blockers_remove(&occlusion->blockers, blocker);
}

/* In a large world some group comes near or goes far in most frames, so only those are listed. */
static void list_unsettled(brume_world *world) {
    brume_occlusion *occlusion = &world->occlusion;
    occlusion->listing++;
    occlusion->has_new_plans = false;
    for (size_t index = 0; index < world->detail.assemblies.count; index++) {
        brume_assembly *assembly = world->detail.assemblies.items[index];
        if (!assembly->is_unsettled)
            continue;
        list_assembly(&(lister){occlusion, false}, assembly);
        drop_if_unlisted(occlusion, (brume_subject){.assembly = assembly});
        for (size_t place = 0; place < assembly->members.count; place++) {
            const brume_member member = assembly->members.items[place];
            if (member.instance->draws[member.draw].is_in_group_field)
                drop_if_unlisted(occlusion, (brume_subject){.member = member});
        }
    }
}

static void move_subject(brume_blockers *blockers, brume_subject subject) {
    brume_blocker *blocker = brume_blockers_find(blockers, subject);
    if (blocker && blocker->placed_revision != blockers->revision)
        brume_blockers_place(blockers, blocker);
}

static void move_instance(brume_blockers *blockers, brume_instance_object *instance, bool whole) {
    const brume_indices *moving = &instance->rig->moving_draws;
    const size_t count = whole ? instance->model->layout.draws.count : moving->count;
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t draw = whole ? index : moving->items[index];
        move_subject(blockers, (brume_subject){.member = {instance, draw}});
        if (instance->draws[draw].assembly)
            move_subject(blockers, (brume_subject){.assembly = instance->draws[draw].assembly});
    }
}

static void move_blockers(brume_world *world) {
    brume_blockers *blockers = &world->occlusion.blockers;
    const brume_instance_list *animated = &world->stage.animated_instances;
    for (size_t index = 0; world->changes & BRUME_CHANGE_TIME && index < animated->count; index++)
        move_instance(blockers, animated->items[index],
                      brume_instance_is_tracked(animated->items[index]));
    for (size_t index = 0; index < world->stage.moved_instances.count; index++)
        move_instance(blockers, world->stage.moved_instances.items[index], true);
}

static void serve(brume_blockers *blockers) {
    brume_blockers_serve_waiting(blockers);
    brume_library_sweep(&blockers->library);
}

static void update(brume_world *world) {
    brume_occlusion *occlusion = &world->occlusion;
    brume_blockers *blockers = &occlusion->blockers;
    blockers->revision = world->stage.snapshot.revision;
    blockers->seconds = world->seconds;
    const bool restructures = !occlusion->listing || world->changes & BRUME_CHANGE_STRUCTURE;
    const bool materials_changed =
        (restructures || world->changes & BRUME_CHANGE_MATERIALS) && restate_materials(world);
    if (restructures || materials_changed)
        list_blockers(world, materials_changed);
    else if (occlusion->has_new_plans)
        list_unsettled(world);
    move_blockers(world);
    serve(blockers);
    if (!advance(world) && !occlusion->has_arrivals)
        return;
    occlusion->has_arrivals = false;
    list_unsettled(world);
    serve(blockers);
}

void brume_occlusion_stage(brume_world *world) {
    brume_occlusion *occlusion = &world->occlusion;
    const brume_blockers *blockers = &occlusion->blockers;
    brume_snapshot *snapshot = &world->stage.snapshot;
    if (is_wanted(world)) {
        update(world);
        snapshot->occluder_revision =
            BRUME_MAX(snapshot->occluder_revision, blockers->latest_revision);
    } else if (occlusion->listing) {
        brume_occlusion_free(occlusion);
        snapshot->occluder_revision = snapshot->revision;
    }
    snapshot->fields = blockers->library.fields.items;
    snapshot->field_count = (uint32_t)blockers->library.fields.count;
    snapshot->occluders = blockers->occluders.items;
    snapshot->occluder_revisions = blockers->revisions.items;
    snapshot->occluder_count = (uint32_t)blockers->occluders.count;
}

void brume_occlusion_free(brume_occlusion *occlusion) {
    brume_blockers_free(&occlusion->blockers);
    *occlusion = (brume_occlusion){0};
}
