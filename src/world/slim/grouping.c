#include "world/slim/grouping.h"

#include "world/slim/assembly.h"
#include "world/slim/partition.h"
#include "world/state.h"

enum {
    /* A second edit within so many snapshots means that more will follow. */
    SETTLING_SNAPSHOTS = 30,
    /* An instance that is no larger shares a cell of the world with its neighbours. */
    MOST_LOOSE_DRAWS = 7,
    MOST_LOOSE_TRIANGLES = 4096
};

static bool is_restless(const brume_detail *detail, const brume_edits *edits) {
    return detail->snapshot_count < edits->restless_until;
}

static void count_edit(const brume_detail *detail, brume_edits *edits) {
    const uint64_t now = detail->snapshot_count, calm = now + SETTLING_SNAPSHOTS;
    if (now < edits->recent_until && calm != edits->recent_until)
        edits->restless_until = calm;
    edits->recent_until = calm;
}

static void end_assembly(brume_world *world, brume_assembly *assembly, brume_edits *edits) {
    if (assembly || is_restless(&world->detail, edits))
        count_edit(&world->detail, edits);
    if (!assembly)
        return;
    brume_assembly_end(assembly);
    world->detail.has_ended_some = true;
    world->changes |= BRUME_CHANGE_STRUCTURE;
}

void brume_grouping_note_edit(brume_world *world, brume_instance_object *instance) {
    brume_detail *detail = &world->detail;
    if (instance->group)
        end_assembly(world, instance->group->assembly, &instance->group->edits);
    else if (instance->host)
        end_assembly(world, instance->host, &detail->cell_edits);
    for (size_t draw = 0; instance->draws && draw < instance->model->layout.draws.count; draw++)
        end_assembly(world, instance->draws[draw].assembly, &instance->edits);
    instance->grouping = BRUME_GROUPED_NOT;
    detail->next_grouping = 0;
}

/* An aggregate is one placement, with one matte and one light group. */
static bool can_merge(const brume_instance_object *instance) {
    const brume_affine rest = brume_instance_rest_transform(instance);
    return !instance->desc.slim && !instance->desc.matte && !instance->membership.is_named &&
           !(instance->model->layout.marks & ~BRUME_NODE_IS_MOVABLE) &&
           brume_affine_invert(&rest, &(brume_affine){0});
}

void brume_grouping_note_move(brume_world *world, brume_instance_object *instance) {
    if (brume_instance_is_movable(instance))
        return;
    instance->rest_transform = instance->desc.transform;
    if (instance->host || (instance->group && instance->rig && can_merge(instance)))
        brume_grouping_note_edit(world, instance);
    /* Nobody said that it belongs with its neighbours, and what moves once will move again. */
    instance->has_wandered |= instance->is_staged;
}

/* True if a material has changed in a way that descriptors record. */
static bool restate_materials(brume_world *world) {
    bool has_changed = false;
    BRUME_EACH(brume_material_object, object, world, BRUME_KIND_MATERIAL) {
        const brume_bound_material material = brume_material_bind(object);
        const brume_descriptor_slot slot =
            brume_descriptor_slot_of(&material.data, material.textures[BRUME_SLOT_BASE_COLOR]);
        has_changed |= !brume_bytes_equal(BRUME_BYTES(slot), BRUME_BYTES(object->described));
        object->described = slot;
    }
    return has_changed;
}

void brume_grouping_follow_materials(brume_world *world) {
    const brume_assemblies *assemblies = &world->detail.assemblies;
    if (!restate_materials(world))
        return;
    for (size_t index = 0; index < assemblies->count; index++) {
        const brume_assembly *assembly = assemblies->items[index];
        if (assembly->aggregate && !assembly->members.items->instance->model->descriptor &&
            !brume_assembly_fits_materials(assembly))
            brume_grouping_note_edit(world, assembly->members.items->instance);
    }
}

/* If not, grouping is tried again once it may have settled. */
static bool has_settled(brume_detail *detail, const brume_edits *edits) {
    if (is_restless(detail, edits))
        detail->next_grouping = BRUME_MIN(detail->next_grouping, edits->restless_until);
    return !is_restless(detail, edits);
}

static void assemble(brume_world *world, brume_assembly_root root, brume_members members) {
    brume_assembly *assembly = members.count ? brume_assembly_create(world, &root, members) : NULL;
    if (!assembly)
        return;
    brume_array_push(&world->detail.assemblies, assembly);
    world->changes |= BRUME_CHANGE_STRUCTURE;
}

static bool may_be_replaced(const brume_instance_object *instance) {
    return brume_instance_is_shown(instance) && !instance->model->resource.shows_preview &&
           !instance->desc.latency_critical &&
           !(instance->group && instance->group->desc.latency_critical);
}

static bool is_loose(const brume_instance_object *instance) {
    const brume_layout *layout = &instance->model->layout;
    return !instance->group && !instance->has_wandered && !brume_instance_is_movable(instance) &&
           layout->draws.count > 0 && layout->draws.count <= MOST_LOOSE_DRAWS &&
           layout->triangle_count < MOST_LOOSE_TRIANGLES && layout->pose_count == 0 &&
           layout->model->channel_count == 0 && can_merge(instance);
}

static void add_all_draws(brume_members *members, brume_instance_object *instance) {
    const brume_layout *layout = &instance->model->layout;
    for (uint32_t draw = 0; draw < layout->draws.count; draw++)
        if (brume_draw_can_join(layout, &layout->draws.items[draw]))
            brume_array_push(members, (brume_member){instance, draw});
}

static void group_members(brume_world *world, brume_group_object *group) {
    brume_members members = {0};
    for (size_t index = 0; index < group->members.count; index++) {
        brume_instance_object *instance = group->members.items[index];
        if (may_be_replaced(instance) && can_merge(instance))
            add_all_draws(&members, instance);
    }
    assemble(world, (brume_assembly_root){NULL, BRUME_NONE, group, brume_affine_identity()},
             members);
}

static void group_within(brume_world *world, brume_instance_object *instance,
                         brume_grouping wanted) {
    const brume_layout *layout = &instance->model->layout;
    const brume_partition_desc desc = {.is_automatic = wanted == BRUME_GROUPED_ALL,
                                       .skips_latency_critical = true,
                                       .marks_the_rest = instance->desc.slim};
    if (desc.is_automatic || desc.marks_the_rest || layout->marks & BRUME_NODE_IS_GROUP) {
        brume_partition partition = brume_partition_build(layout, desc);
        const size_t first =
            instance->grouping == BRUME_GROUPED_MARKED ? partition.marked_count : 0;
        for (size_t index = first; index < partition.sets.count; index++) {
            const brume_draw_set *set = &partition.sets.items[index];
            brume_members members = {0};
            for (uint32_t draw = 0; draw < set->draw_count; draw++)
                brume_array_push(&members, (brume_member){instance, set->draws[draw]});
            assemble(world, (brume_assembly_root){instance, set->root, NULL, set->root_from_group},
                     members);
        }
        brume_partition_free(&partition);
    }
    instance->grouping = wanted;
}

/* The server has grouped it already. */
static void group_replica(brume_world *world, brume_instance_object *instance,
                          brume_grouping wanted) {
    brume_members members = {0};
    for (uint32_t draw = 0;
         instance->grouping == BRUME_GROUPED_NOT && draw < instance->model->layout.draws.count;
         draw++)
        brume_array_push(&members, (brume_member){instance, draw});
    assemble(world, (brume_assembly_root){instance, BRUME_NONE, NULL, brume_affine_identity()},
             members);
    instance->grouping = wanted;
}

typedef struct loose_instances {
    brume_world *world;
    brume_instance_list list;
    BRUME_ARRAY(brume_cell_item) items;
} loose_instances;

static void add_loose(loose_instances *loose, brume_instance_object *instance) {
    const brume_layout *layout = &instance->model->layout;
    const brume_affine world_from_model = brume_instance_rest_transform(instance);
    brume_cell_item item = {brume_crowd_empty(), (uint32_t)loose->list.count};
    for (size_t draw = 0; draw < layout->draws.count; draw++) {
        const brume_crowd part =
            brume_crowd_of_draw(layout, &layout->draws.items[draw], &world_from_model);
        brume_crowd_add(&item.crowd, &part);
    }
    brume_array_push(&loose->list, instance);
    brume_array_push(&loose->items, item);
}

static void group_cell(void *user, const brume_cell_item *items, size_t count, brume_dvec3 center) {
    const loose_instances *loose = user;
    brume_members members = {0};
    for (size_t index = 0; index < count; index++)
        add_all_draws(&members, loose->list.items[items[index].name]);
    assemble(loose->world,
             (brume_assembly_root){NULL, BRUME_NONE, NULL, brume_affine_translation(center)},
             members);
}

static void group_instances(brume_world *world) {
    brume_detail *detail = &world->detail;
    const brume_grouping wanted = detail->is_automatic ? BRUME_GROUPED_ALL : BRUME_GROUPED_MARKED;
    loose_instances loose = {.world = world};
    BRUME_EACH(brume_instance_object, instance, world, BRUME_KIND_INSTANCE) {
        if (instance->host || instance->grouping == wanted || !may_be_replaced(instance) ||
            (instance->group && can_merge(instance)))
            continue;
        if (instance->model->descriptor)
            group_replica(world, instance, wanted);
        else if (detail->is_automatic && is_loose(instance))
            add_loose(&loose, instance);
        else if (has_settled(detail, &instance->edits))
            group_within(world, instance, wanted);
    }
    if (has_settled(detail, &detail->cell_edits))
        brume_cells_visit(loose.items.items, loose.items.count, group_cell, &loose);
    free(loose.list.items);
    free(loose.items.items);
}

static uint64_t count_source_triangles(const brume_world *world) {
    uint64_t count = 0;
    BRUME_EACH(const brume_instance_object, instance, world, BRUME_KIND_INSTANCE) {
        count += brume_instance_is_shown(instance) ? instance->model->layout.triangle_count : 0;
    }
    return count;
}

void brume_grouping_update(brume_world *world) {
    brume_detail *detail = &world->detail;
    bool is_due = detail->snapshot_count >= detail->next_grouping;
    if (is_due)
        detail->source_triangle_count = count_source_triangles(world);
    /* A scene that fits as it is needs no groups of ours, and waits for none. */
    if (!detail->is_automatic && detail->source_triangle_count > world->viewer.budget.triangles)
        detail->is_automatic = is_due = true;
    if (!is_due)
        return;
    detail->next_grouping = UINT64_MAX;
    brume_grouping_follow_materials(world);
    BRUME_EACH(brume_group_object, group, world, BRUME_KIND_GROUP) {
        if (!group->assembly && has_settled(detail, &group->edits))
            group_members(world, group);
    }
    group_instances(world);
}
