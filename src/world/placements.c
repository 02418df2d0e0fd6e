#include "world/placements.h"

#include "world/catalogue.h"
#include "world/live/design_model.h"
#include "world/slim/assembly.h"
#include "world/state.h"
#include "world/transform.h"

#include <string.h>

bool brume_placements_check_limit(const brume_world *world, brume_error *error) {
    size_t count = 0;
    BRUME_EACH(const brume_instance_object, instance, world, BRUME_KIND_INSTANCE) {
        count += brume_instance_is_shown(instance) ? instance->model->layout.draws.count : 0;
    }
    return count <= BRUME_MAX_PLACEMENTS ||
           brume_fail(error, BRUME_ERROR_LIMIT, "the scene draws %zu meshes, and the limit is %d",
                      count, BRUME_MAX_PLACEMENTS);
}

/* One draw of an instance, and where the snapshot has it. */
typedef struct staged_draw {
    const brume_draw *draw;
    const brume_mesh_data *mesh;
    uint32_t index;
    brume_placement *placement;
    brume_pose *pose; /* null if it does not deform; so are the floats */
    float *floats, *previous_floats;
    size_t float_bytes;
} staged_draw;

static staged_draw find_draw(brume_stage *stage, const brume_instance_object *instance,
                             uint32_t index) {
    const brume_layout *layout = &instance->model->layout;
    staged_draw staged = {.draw = &layout->draws.items[index]};
    staged.mesh = &layout->model->meshes[staged.draw->mesh].data;
    staged.index = instance->draws[index].placement;
    staged.placement = &stage->current.placements.items[staged.index];
    if (staged.draw->pose == BRUME_NONE)
        return staged;
    staged.pose = &stage->current.poses.items[staged.placement->pose];
    staged.floats = instance->deformations + staged.draw->first_float;
    staged.previous_floats = staged.floats + layout->float_count;
    staged.float_bytes = brume_deformation_float_count(staged.mesh) * sizeof(float);
    return staged;
}

static void include_in_bounds(brume_stage *stage, const staged_draw *staged) {
    brume_box bounds = staged->mesh->bounds;
    if (staged->pose)
        bounds = staged->pose->bounds_mesh = brume_mesh_posed_bounds(
            staged->mesh, staged->pose->mesh_from_bind, staged->pose->morph_weights);
    bounds = brume_affine_box(&staged->placement->world_from_mesh, bounds);
    stage->placement_bounds = brume_box_union(stage->placement_bounds, bounds);
}

static brume_affine world_from_mesh(const brume_affine *world_from_model, const brume_rig *rig,
                                    const brume_draw *draw) {
    const brume_affine model_from_mesh = brume_rig_model_from_mesh(rig, draw);
    return brume_affine_or_nothing(brume_affine_multiply(world_from_model, &model_from_mesh));
}

/* Does nothing if the draw is where it was. The rig is posed. */
static void move_draw(brume_stage *stage, const brume_instance_object *instance,
                      const brume_affine *world_from_model, uint32_t index) {
    if (instance->draws[index].placement == BRUME_NONE)
        return;
    const staged_draw staged = find_draw(stage, instance, index);
    const brume_affine now = world_from_mesh(world_from_model, instance->rig, staged.draw);
    bool same = brume_affine_is_same(&now, &staged.placement->world_from_mesh);
    if (staged.pose) {
        brume_array_reserve(&stage->deformation, staged.float_bytes / sizeof(float));
        brume_rig_deform(instance->rig, staged.draw, stage->deformation.items);
        same &= memcmp(stage->deformation.items, staged.floats, staged.float_bytes) == 0;
    }
    if (same)
        return;
    staged.placement->previous_world_from_mesh = staged.placement->world_from_mesh;
    staged.placement->world_from_mesh = now;
    staged.placement->movable = true;
    if (staged.pose) {
        memcpy(staged.previous_floats, staged.floats, staged.float_bytes);
        memcpy(staged.floats, stage->deformation.items, staged.float_bytes);
    }
    stage->current.moved_revisions.items[staged.index] = stage->snapshot.revision;
    include_in_bounds(stage, &staged);
}

static void move_instance(brume_world *world, const brume_instance_object *instance, bool whole) {
    const brume_indices *moving = &instance->rig->moving_draws;
    const size_t count = whole ? instance->model->layout.draws.count : moving->count;
    const brume_affine world_from_model = brume_instance_world_from_model(instance, world->seconds);
    brume_instance_pose(instance, world->seconds);
    for (uint32_t index = 0; index < count; index++)
        move_draw(&world->stage, instance, &world_from_model, whole ? index : moving->items[index]);
}

void brume_placements_move(brume_world *world, bool time_changed) {
    brume_stage *stage = &world->stage;
    for (size_t index = 0; time_changed && index < stage->animated_instances.count; index++) {
        const brume_instance_object *instance = stage->animated_instances.items[index];
        if (!instance->has_moved)
            move_instance(world, instance, brume_instance_is_tracked(instance));
    }
    for (size_t index = 0; index < stage->moved_instances.count; index++) {
        move_instance(world, stage->moved_instances.items[index], true);
        stage->moved_instances.items[index]->has_moved = false;
    }
    stage->moved_instances.count = 0;
}

/* A draw that was listed before keeps its past. */
static void append_draw(brume_stage *stage, brume_instance_object *instance, uint32_t index,
                        uint32_t old) {
    brume_placement_arrays *arrays = &stage->current;
    brume_placement placement = {0};
    if (old != BRUME_NONE)
        placement = stage->spare.placements.items[old];
    placement.pose = BRUME_NONE;
    if (instance->model->layout.draws.items[index].pose != BRUME_NONE) {
        placement.pose = (uint32_t)arrays->poses.count;
        brume_array_push(&arrays->poses, (brume_pose){0});
    }
    instance->draws[index].placement = (uint32_t)arrays->placements.count;
    brume_array_push(&arrays->placements, placement);
    brume_array_push(&arrays->moved_revisions, old == BRUME_NONE
                                                   ? stage->snapshot.revision
                                                   : stage->spare.moved_revisions.items[old]);
}

/* The rig is posed. */
static void place_new_draw(brume_stage *stage, const brume_instance_object *instance,
                           const brume_affine *world_from_model, uint32_t index) {
    const staged_draw staged = find_draw(stage, instance, index);
    staged.placement->world_from_mesh = staged.placement->previous_world_from_mesh =
        world_from_mesh(world_from_model, instance->rig, staged.draw);
    if (staged.pose) {
        brume_rig_deform(instance->rig, staged.draw, staged.floats);
        memcpy(staged.previous_floats, staged.floats, staged.float_bytes);
    }
}

/* Sets what depends on the order of the snapshot's arrays. */
static void link_draw(brume_stage *stage, const brume_instance_object *instance, uint32_t index) {
    const staged_draw staged = find_draw(stage, instance, index);
    brume_placement *placement = staged.placement;
    placement->mesh = brume_catalogue_mesh(stage, instance->model, staged.draw->mesh);
    placement->first_material_slot = brume_catalogue_first_slot(instance, staged.draw->mesh);
    placement->id = instance->first_id + index;
    placement->light_group = brume_instance_emission_group(instance);
    placement->matte = instance->desc.matte;
    placement->movable |=
        brume_instance_is_tracked(instance) || brume_rig_moves(instance->rig, staged.draw);
    if (staged.pose) {
        const brume_deformation now = brume_deformation_of(staged.mesh, staged.floats);
        const brume_deformation before = brume_deformation_of(staged.mesh, staged.previous_floats);
        *staged.pose = (brume_pose){
            .placement = staged.index,
            .mesh_from_bind = now.mesh_from_bind,
            .previous_mesh_from_bind = before.mesh_from_bind,
            .morph_weights = now.morph_weights,
            .previous_morph_weights = before.morph_weights,
        };
    }
    stage->batch_count += staged.mesh->part_count;
    include_in_bounds(stage, &staged);
}

/* Those that an aggregate stands for get no placement. */
static void list_draws(brume_world *world, brume_instance_object *instance) {
    brume_stage *stage = &world->stage;
    brume_affine world_from_model;
    bool is_posed = false;
    for (uint32_t index = 0; index < instance->model->layout.draws.count; index++) {
        brume_draw_state *state = &instance->draws[index];
        const uint32_t old = instance->is_staged ? state->placement : BRUME_NONE;
        state->placement = BRUME_NONE;
        if (state->assembly && state->assembly->shown != BRUME_SHOWS_SOURCE)
            continue;
        if (!brume_model_expand(world, instance->model, world->viewer.waits))
            continue;
        append_draw(stage, instance, index, old);
        if (old == BRUME_NONE && !is_posed) {
            world_from_model = brume_instance_world_from_model(instance, world->seconds);
            brume_instance_pose(instance, world->seconds);
            is_posed = true;
        }
        if (old == BRUME_NONE)
            place_new_draw(stage, instance, &world_from_model, index);
        link_draw(stage, instance, index);
    }
}

static void list_instance(brume_world *world, brume_instance_object *instance) {
    brume_stage *stage = &world->stage;
    const brume_layout *layout = &instance->model->layout;
    brume_catalogue_add(stage, instance);
    if (layout->pose_count && !instance->deformations)
        instance->deformations = brume_allocate(2 * layout->float_count, sizeof(float));
    if (!instance->first_id) {
        instance->first_id = stage->last_id + 1;
        stage->last_id += layout->draws.count;
    }
    list_draws(world, instance);

    if (instance->has_moved)
        brume_array_push(&stage->moved_instances, instance);
    if (brume_instance_is_tracked(instance) || instance->rig->moving_draws.count)
        brume_array_push(&stage->animated_instances, instance);
    if (instance->model->layout.light_nodes.count)
        brume_array_push(&stage->lit_instances, instance);
}

void brume_placements_list(brume_world *world) {
    brume_stage *stage = &world->stage;
    const brume_placement_arrays old = stage->current;
    stage->current = stage->spare;
    stage->spare = old;
    stage->current.placements.count = stage->current.poses.count = 0;
    stage->current.moved_revisions.count = stage->batch_count = 0;
    stage->moved_instances.count = stage->animated_instances.count = stage->lit_instances.count = 0;
    stage->placement_bounds = brume_box_empty();

    /* After four billion placements have come and gone, the living ones are numbered anew. */
    const bool ids_ran_out = stage->last_id >= UINT32_MAX - BRUME_MAX_PLACEMENTS;
    if (ids_ran_out)
        stage->last_id = 0;
    BRUME_EACH(brume_instance_object, instance, world, BRUME_KIND_INSTANCE) {
        if (ids_ran_out)
            instance->first_id = 0;
        const bool shown = brume_instance_is_shown(instance);
        instance->has_moved &= shown && instance->is_staged;
        if (shown)
            list_instance(world, instance);
        instance->is_staged = shown;
    }
}
