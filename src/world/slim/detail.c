#include "world/slim/detail.h"

#include "base/jobs.h"
#include "world/live/design_model.h"
#include "world/slim/grouping.h"
#include "world/slim/residency.h"
#include "world/slim/targets.h"
#include "world/state.h"

/* Aggregates outlive this by a moment, so that a group which comes back unchanged finds its own. */
static void drop_ended(brume_assemblies *assemblies) {
    size_t kept = 0;
    for (size_t index = 0; index < assemblies->count; index++)
        if (assemblies->items[index]->aggregate)
            assemblies->items[kept++] = assemblies->items[index];
        else
            free(assemblies->items[index]);
    assemblies->count = kept;
}

static void locate_all(brume_world *world) {
    const brume_assemblies *assemblies = &world->detail.assemblies;
    const bool has_played = world->changes & BRUME_CHANGE_TIME;
    for (size_t index = 0; world->changes && index < assemblies->count; index++) {
        brume_assembly *assembly = assemblies->items[index];
        const brume_instance_object *owner = assembly->root.instance;
        if (!assembly->is_stale && !(has_played && assembly->follows_time) &&
            !(owner && owner->has_moved))
            continue;
        const bool was_posed = assembly->is_posed;
        brume_assembly_locate(assembly, world->seconds);
        world->changes |= assembly->is_posed != was_posed ? BRUME_CHANGE_STRUCTURE : 0;
    }
}

/* For when the sources around the camera would take too much of the budget. */
static void switch_to_interiors(brume_world *world) {
    brume_detail *detail = &world->detail;
    for (size_t index = 0; index < detail->assemblies.count; index++) {
        brume_assembly *assembly = detail->assemblies.items[index];
        brume_aggregate *old = assembly->aggregate;
        if (!assembly->is_entered || old->settings.keeps_hidden)
            continue;
        const brume_aggregate_source source = {
            &old->descriptor, {.keeps_hidden = true}, old->label};
        assembly->aggregate = brume_aggregates_use(&detail->aggregates, &source);
        old->user_count--;
        detail->has_ended_some = true;
        world->changes |= BRUME_CHANGE_STRUCTURE;
    }
}

static void gather_demands(const brume_detail *detail) {
    for (size_t index = 0; index < detail->aggregates.list.count; index++) {
        brume_aggregate *aggregate = detail->aggregates.list.items[index];
        memset(aggregate->demands, 0, sizeof aggregate->demands);
        aggregate->asker = NULL;
    }
    for (size_t index = 0; index < detail->assemblies.count; index++) {
        const brume_assembly *assembly = detail->assemblies.items[index];
        if (!assembly->is_entered || assembly->aggregate->settings.keeps_hidden)
            assembly->aggregate->asker = assembly;
        if (assembly->target < BRUME_SHOWS_NOTHING)
            assembly->aggregate->demands[assembly->target] += assembly->weight;
    }
}

/* Sets the targets, and has their levels loaded. Gives the triangles that they may have. */
static uint64_t select_targets(brume_world *world) {
    brume_detail *detail = &world->detail;
    const brume_detail_budget *budget = &world->viewer.budget;
    brume_survey_totals totals = brume_targets_survey(&detail->assemblies, &world->viewer);
    if (totals.entered > budget->triangles / 2) {
        switch_to_interiors(world);
        totals = brume_targets_survey(&detail->assemblies, &world->viewer);
    }
    /* A source that waits for its aggregate is not counted, or each arrival would change the levels
     * of all the others. Where the budget is lost anyway, the groups must not vanish as well. */
    const uint64_t ungrouped = detail->source_triangle_count - totals.grouped;
    const uint64_t spent = ungrouped + totals.entered;
    const uint64_t room =
        spent < budget->triangles ? budget->triangles - spent : budget->triangles / 2;
    brume_targets_choose(&detail->assemblies, room);
    gather_demands(detail);
    brume_residency_update(&detail->aggregates, budget->bytes, brume_world_store(world));
    detail->selected_triangle_count = ungrouped;
    return room;
}

/* Selects until nothing that is wanted is on its way, or only once if the viewer does not wait. */
static uint64_t select_and_load(brume_world *world) {
    brume_detail *detail = &world->detail;
    brume_aggregates_advance(world, false);
    for (;;) {
        const double start_seconds = brume_clock_seconds();
        const uint64_t room = select_targets(world);
        detail->selection_seconds = brume_clock_seconds() - start_seconds;
        const bool had_changed = detail->aggregates.has_changed;
        detail->aggregates.has_changed = false;
        const bool is_done = !brume_aggregates_advance(world, world->viewer.waits) &&
                             !detail->aggregates.has_changed;
        detail->aggregates.has_changed |= had_changed;
        if (is_done || !world->viewer.waits)
            return room;
    }
}

static uint8_t nearest_resident(const brume_assembly *assembly) {
    const brume_aggregate *aggregate = assembly->aggregate;
    if (assembly->target >= BRUME_SHOWS_NOTHING)
        return assembly->target;
    bool is_coming = false;
    for (uint8_t level = assembly->target; level < aggregate->table.level_count; level++) {
        if (aggregate->levels[level].is_resident)
            return level;
        is_coming |= aggregate->levels[level].is_planned;
    }
    return is_coming ? BRUME_SHOWS_SOURCE : BRUME_SHOWS_NOTHING;
}

/* What it would show in place of a target that is not in memory, if it had the triangles. */
static uint8_t finer_stand_in(const brume_assembly *assembly) {
    const brume_aggregate *aggregate = assembly->aggregate;
    if (aggregate->levels[assembly->target].is_planned)
        return assembly->staged < assembly->target &&
                       aggregate->levels[assembly->staged].is_resident
                   ? assembly->staged
                   : assembly->shown;
    return aggregate->user_count == 1 || assembly->shown == BRUME_SHOWS_NOTHING ? BRUME_SHOWS_SOURCE
                                                                                : assembly->shown;
}

static uint32_t triangles_in_view(const brume_assembly *assembly, uint8_t shown) {
    return assembly->is_in_view ? brume_assembly_triangles(assembly, shown) : 0;
}

static void choose_shown(const brume_assemblies *assemblies, uint64_t room) {
    for (size_t index = 0; index < assemblies->count; index++) {
        brume_assembly *assembly = assemblies->items[index];
        assembly->shown = nearest_resident(assembly);
        if (assembly->shown != BRUME_SHOWS_SOURCE)
            room -= triangles_in_view(assembly, assembly->shown);
    }
    for (size_t index = 0; index < assemblies->count; index++) {
        brume_assembly *assembly = assemblies->items[index];
        if (assembly->shown == assembly->target || assembly->shown == BRUME_SHOWS_SOURCE ||
            !assembly->is_in_view)
            continue;
        const uint8_t finer = finer_stand_in(assembly);
        const uint32_t added =
            triangles_in_view(assembly, finer) - triangles_in_view(assembly, assembly->shown);
        if (added <= room) {
            room -= added;
            assembly->shown = finer;
        }
    }
}

/* A replica's source is downloaded only where no level will do. Until then its finest one shows. */
static bool lacks_source(brume_world *world, brume_assembly *assembly) {
    if (assembly->shown != BRUME_SHOWS_SOURCE)
        return false;
    const brume_aggregate *aggregate = assembly->aggregate;
    brume_model_resource *model = assembly->members.items->instance->model;
    if (assembly->is_entered || aggregate->state == BRUME_AGGREGATE_FAILED)
        brume_model_expand(world, model, world->viewer.waits);
    if (!model->is_hollow)
        return false;
    assembly->shown = BRUME_SHOWS_NOTHING;
    for (uint8_t level = aggregate->table.level_count; level-- > 0;)
        assembly->shown = aggregate->levels[level].is_resident ? level : assembly->shown;
    return true;
}

static void note_changes(brume_world *world) {
    brume_detail *detail = &world->detail;
    size_t absent_count = 0;
    detail->awaited_count = 0;
    for (size_t index = 0; index < detail->assemblies.count; index++) {
        brume_assembly *assembly = detail->assemblies.items[index];
        absent_count += assembly->shown == BRUME_SHOWS_NOTHING && assembly->is_in_view;
        detail->awaited_count +=
            lacks_source(world, assembly) && assembly->shown == BRUME_SHOWS_NOTHING;
        if (assembly->aggregate->state != BRUME_AGGREGATE_FAILED)
            detail->selected_triangle_count += triangles_in_view(assembly, assembly->shown);
        if (assembly->shown != assembly->staged)
            world->changes |= BRUME_MAX(assembly->shown, assembly->staged) < BRUME_SHOWS_NOTHING
                                  ? BRUME_CHANGE_LEVELS
                                  : BRUME_CHANGE_STRUCTURE;
    }
    world->changes |= detail->aggregates.has_changed ? BRUME_CHANGE_LEVELS : 0;
    detail->aggregates.has_changed = false;
    if (absent_count && !detail->has_warned)
        brume_log_print(world->log, BRUME_LOG_WARNING,
                        "%zu groups in view are left out to keep within the budgets", absent_count);
    detail->has_warned |= absent_count > 0;
}

void brume_detail_regroup(brume_world *world, bool is_on) {
    brume_detail *detail = &world->detail;
    if (world->changes & BRUME_CHANGE_MATERIALS && detail->assemblies.count)
        brume_grouping_follow_materials(world);
    if (is_on)
        brume_grouping_update(world);
    if (detail->has_ended_some) {
        drop_ended(&detail->assemblies);
        brume_aggregates_sweep(&detail->aggregates);
    }
    detail->has_ended_some = false;
}

void brume_detail_update(brume_world *world) {
    brume_detail *detail = &world->detail;
    const bool is_on = world->viewer.budget.triangles > 0;
    brume_detail_regroup(world, is_on);
    locate_all(world);
    detail->selection_seconds = 0;
    detail->selected_triangle_count = is_on ? detail->source_triangle_count : 0;
    if (is_on && detail->assemblies.count) {
        const uint64_t room = select_and_load(world);
        const double start_seconds = brume_clock_seconds();
        choose_shown(&detail->assemblies, room);
        note_changes(world);
        detail->selection_seconds += brume_clock_seconds() - start_seconds;
    }
    for (size_t index = 0; !is_on && index < detail->assemblies.count; index++) {
        brume_assembly *assembly = detail->assemblies.items[index];
        assembly->shown = BRUME_SHOWS_SOURCE;
        world->changes |= assembly->staged != BRUME_SHOWS_SOURCE ? BRUME_CHANGE_STRUCTURE : 0;
    }
}

void brume_detail_free(brume_detail *detail) {
    drop_ended(&detail->assemblies);
    brume_aggregates_sweep(&detail->aggregates);
    free(detail->assemblies.items);
    free(detail->aggregates.list.items);
    free(detail->aggregates.indices.entries);
}
