#include "world/slim/staging.h"

#include "world/catalogue.h"
#include "world/slim/assembly.h"
#include "world/state.h"
#include "world/transform.h"

static void reserve_meshes(brume_stage *stage, brume_aggregate *aggregate) {
    if (aggregate->staged_revision == stage->snapshot.structure_revision)
        return;
    aggregate->staged_revision = stage->snapshot.structure_revision;
    aggregate->first_mesh = (uint32_t)stage->meshes.count;
    for (uint32_t level = 0; level < aggregate->table.level_count; level++)
        brume_array_push(&stage->meshes, (brume_snapshot_mesh){aggregate->serial + level, NULL});
}

static void list_resident_meshes(brume_stage *stage, const brume_aggregates *aggregates) {
    for (size_t index = 0; index < aggregates->list.count; index++) {
        const brume_aggregate *aggregate = aggregates->list.items[index];
        if (aggregate->staged_revision != stage->snapshot.structure_revision)
            continue;
        for (uint32_t level = 0; level < aggregate->table.level_count; level++)
            stage->meshes.items[aggregate->first_mesh + level].data =
                aggregate->levels[level].is_resident ? &aggregate->levels[level].mesh : NULL;
    }
}

/* A run of slots for each look in turn. */
static void add_slots(brume_stage *stage, const brume_assembly *assembly) {
    for (brume_look look = 0; look < BRUME_LOOK_COUNT; look++) {
        const brume_descriptor_slot *slot = assembly->aggregate->descriptor.slots;
        for (size_t index = 0; index < assembly->members.count; index++) {
            const brume_member member = assembly->members.items[index];
            const uint32_t first =
                brume_catalogue_first_slot(member.instance, brume_member_draw(member)->mesh);
            for (uint32_t part = 0; part < brume_member_mesh(member)->data.part_count; part++) {
                const uint32_t material = stage->material_slots.items[first + part];
                brume_array_push(&stage->material_slots,
                                 brume_catalogue_with_look(
                                     stage, material, brume_look_of_slot(look, slot++->state)));
            }
        }
    }
}

static uint32_t add_part_ids(brume_stage *stage, const brume_assembly *assembly) {
    const brume_descriptor *descriptor = &assembly->aggregate->descriptor;
    const size_t first = stage->part_ids.count;
    stage->part_ids.count += descriptor->slot_count;
    uint32_t *id = brume_array_reserve(&stage->part_ids, stage->part_ids.count);
    id += first;
    for (uint32_t index = 0; index < descriptor->part_count; index++) {
        const brume_member member = assembly->members.items[index];
        for (uint32_t slot = 0; slot < descriptor->parts[index].slot_count; slot++)
            *id++ = member.instance->first_id + member.draw;
    }
    return (uint32_t)first;
}

static brume_affine place_mesh(const brume_affine *world_from_group, const brume_mesh_data *mesh) {
    const brume_affine group_from_mesh = brume_affine_translation(mesh->origin);
    return brume_affine_multiply(world_from_group, &group_from_mesh);
}

/* True if it is not where, or as, it was last staged. */
static bool has_really_moved(const brume_assembly *assembly) {
    const size_t count = assembly->is_posed ? assembly->aggregate->descriptor.bone_count : 0;
    return !brume_affine_is_same(&assembly->world_from_group, &assembly->staged_world_from_group) ||
           (count && assembly->bones &&
            !brume_bytes_equal(
                (brume_bytes){assembly->bones, count * sizeof(brume_matrix)},
                (brume_bytes){assembly->bones + count, count * sizeof(brume_matrix)}));
}

static void remember_pose(brume_assembly *assembly) {
    const size_t count = assembly->aggregate->descriptor.bone_count;
    assembly->staged_world_from_group = assembly->world_from_group;
    if (assembly->bones)
        memmove(assembly->bones + count, assembly->bones, 2 * count * sizeof(brume_matrix));
}

/* Sets all of the placement that depends on the level or the moment. */
static void stage_level(brume_stage *stage, brume_assembly *assembly) {
    const brume_aggregate *aggregate = assembly->aggregate;
    const brume_mesh_data *mesh = &aggregate->levels[assembly->shown].mesh;
    brume_placement *placement = &stage->current.placements.items[assembly->placement];
    placement->movable = assembly->is_movable |=
        assembly->follows_time || has_really_moved(assembly);
    placement->world_from_mesh = place_mesh(&assembly->world_from_group, mesh);
    placement->previous_world_from_mesh = place_mesh(&assembly->staged_world_from_group, mesh);
    placement->mesh = aggregate->first_mesh + assembly->shown;
    placement->level = assembly->shown + 1;
    placement->first_material_slot =
        assembly->first_slot +
        aggregate->table.levels[assembly->shown].look * aggregate->descriptor.slot_count;
    remember_pose(assembly);
    brume_box bounds = mesh->bounds;
    if (assembly->is_posed) {
        const uint32_t bone_count = aggregate->descriptor.bone_count;
        bounds = brume_mesh_posed_bounds(mesh, assembly->bones, NULL);
        stage->current.poses.items[placement->pose] = (brume_pose){
            .placement = assembly->placement,
            .mesh_from_bind = assembly->bones + bone_count,
            .previous_mesh_from_bind = assembly->bones + 2 * bone_count,
            .bounds_mesh = bounds,
        };
    }
    stage->placement_bounds =
        brume_box_union(brume_box_union(stage->placement_bounds, assembly->bounds),
                        brume_affine_box(&placement->world_from_mesh, bounds));
    stage->current.moved_revisions.items[assembly->placement] = stage->snapshot.revision;
    assembly->staged = assembly->shown;
}

static void add_placement(brume_stage *stage, brume_assembly *assembly) {
    brume_placement_arrays *arrays = &stage->current;
    const brume_instance_object *instance = assembly->members.items->instance;
    const brume_placement placement = {
        .id = add_part_ids(stage, assembly),
        .pose = assembly->is_posed ? (uint32_t)arrays->poses.count : BRUME_NONE,
        .light_group = brume_instance_emission_group(instance),
        .matte = instance->desc.matte,
    };
    assembly->placement = (uint32_t)arrays->placements.count;
    brume_array_push(&arrays->placements, placement);
    brume_array_push(&arrays->moved_revisions, 0);
    if (assembly->is_posed)
        brume_array_push(&arrays->poses, (brume_pose){0});
    if (assembly->staged >= BRUME_SHOWS_NOTHING)
        remember_pose(assembly);
    stage_level(stage, assembly);
}

void brume_staging_list(brume_world *world) {
    brume_stage *stage = &world->stage;
    brume_serials bindings = {0};
    brume_indices first_slots = {0};
    stage->part_ids.count = 0;
    for (size_t index = 0; index < world->detail.assemblies.count; index++) {
        brume_assembly *assembly = world->detail.assemblies.items[index];
        assembly->has_moved = false;
        if (assembly->shown >= BRUME_SHOWS_NOTHING) {
            assembly->staged = assembly->shown;
            continue;
        }
        const uint32_t binding = brume_serials_index(&bindings, assembly->binding);
        if (!first_slots.items || binding == first_slots.count) {
            brume_array_push(&first_slots, (uint32_t)stage->material_slots.count);
            add_slots(stage, assembly);
        }
        assembly->first_slot = first_slots.items[binding];
        reserve_meshes(stage, assembly->aggregate);
        add_placement(stage, assembly);
    }
    list_resident_meshes(stage, &world->detail.aggregates);
    free(bindings.entries);
    free(first_slots.items);
}

void brume_staging_update(brume_world *world) {
    brume_stage *stage = &world->stage;
    if (world->changes & BRUME_CHANGE_LEVELS)
        list_resident_meshes(stage, &world->detail.aggregates);
    for (size_t index = 0; index < world->detail.assemblies.count; index++) {
        brume_assembly *assembly = world->detail.assemblies.items[index];
        if (assembly->shown < BRUME_SHOWS_NOTHING &&
            (assembly->shown != assembly->staged ||
             (assembly->has_moved && has_really_moved(assembly)))) {
            stage_level(stage, assembly);
            if (brume_catalogue_use_slots(stage,
                                          &stage->current.placements.items[assembly->placement]))
                world->changes |= BRUME_CHANGE_MATERIALS;
        }
        assembly->has_moved = false;
    }
}
