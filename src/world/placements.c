#include "world/placements.h"

#include "world/catalogue.h"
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
    staged.index = instance->first_placement + index;
    staged.placement = &stage->current.placements.items[staged.index];
    if (staged.draw->pose == BRUME_NONE)
        return staged;
    staged.pose = &stage->current.poses.items[instance->first_pose + staged.draw->pose];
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

/* A chain of scales can overflow. What it carries then shrinks to nothing. */
static brume_affine world_from_mesh(const brume_affine *world_from_model, const brume_rig *rig,
                                    const brume_draw *draw) {
    const brume_affine model_from_mesh = brume_rig_model_from_mesh(rig, draw);
    const brume_affine result = brume_affine_multiply(world_from_model, &model_from_mesh);
    for (int index = 0; index < 12; index++)
        if (!isfinite((float)result.rows[index / 4][index % 4]))
            return (brume_affine){0};
    return result;
}

/* Does nothing if the draw is where it was. The rig is posed. */
static void move_draw(brume_stage *stage, const brume_instance_object *instance,
                      const brume_affine *world_from_model, uint32_t index) {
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
            move_instance(world, instance, instance->object.tracks.count > 0);
    }
    for (size_t index = 0; index < stage->moved_instances.count; index++) {
        move_instance(world, stage->moved_instances.items[index], true);
        stage->moved_instances.items[index]->has_moved = false;
    }
    stage->moved_instances.count = 0;
}

static void append_new_draws(brume_world *world, const brume_instance_object *instance) {
    brume_stage *stage = &world->stage;
    const brume_affine world_from_model = brume_instance_world_from_model(instance, world->seconds);
    brume_instance_pose(instance, world->seconds);
    for (uint32_t index = 0; index < instance->model->layout.draws.count; index++) {
        const staged_draw staged = find_draw(stage, instance, index);
        const brume_affine now = world_from_mesh(&world_from_model, instance->rig, staged.draw);
        *staged.placement =
            (brume_placement){.world_from_mesh = now, .previous_world_from_mesh = now};
        stage->current.moved_revisions.items[staged.index] = stage->snapshot.revision;
        if (staged.pose) {
            brume_rig_deform(instance->rig, staged.draw, staged.floats);
            memcpy(staged.previous_floats, staged.floats, staged.float_bytes);
        }
    }
}

static void copy_old_draws(brume_stage *stage, const brume_instance_object *instance,
                           uint32_t old_first) {
    for (uint32_t index = 0; index < instance->model->layout.draws.count; index++) {
        const uint32_t from = old_first + index, to = instance->first_placement + index;
        stage->current.placements.items[to] = stage->spare.placements.items[from];
        stage->current.moved_revisions.items[to] = stage->spare.moved_revisions.items[from];
    }
}

/* Sets what depends on the order of the snapshot's arrays. */
static void link_draw(brume_stage *stage, const brume_instance_object *instance, uint32_t index) {
    const staged_draw staged = find_draw(stage, instance, index);
    brume_placement *placement = staged.placement;
    placement->mesh = instance->model->mesh_indices[staged.draw->mesh];
    placement->first_material_slot = brume_catalogue_first_slot(instance, staged.draw->mesh);
    placement->id = instance->first_id + index;
    placement->light_group = brume_instance_emission_group(instance);
    placement->matte = instance->desc.matte;
    placement->pose = staged.pose ? instance->first_pose + staged.draw->pose : BRUME_NONE;
    placement->movable |=
        instance->object.tracks.count || brume_rig_moves(instance->rig, staged.draw);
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
    include_in_bounds(stage, &staged);
}

static void make_room(brume_stage *stage, brume_instance_object *instance) {
    const brume_layout *layout = &instance->model->layout;
    brume_placement_arrays *arrays = &stage->current;
    instance->first_placement = (uint32_t)arrays->placements.count;
    instance->first_pose = (uint32_t)arrays->poses.count;
    arrays->placements.count += layout->draws.count;
    arrays->poses.count += layout->pose_count;
    brume_array_reserve(&arrays->placements, arrays->placements.count);
    brume_array_reserve(&arrays->moved_revisions, arrays->placements.count);
    brume_array_reserve(&arrays->poses, arrays->poses.count);
    if (layout->pose_count && !instance->deformations)
        instance->deformations = brume_allocate(2 * layout->float_count, sizeof(float));
    if (!instance->first_id) {
        instance->first_id = stage->last_id + 1;
        stage->last_id += layout->draws.count;
    }
}

static void list_instance(brume_world *world, brume_instance_object *instance) {
    brume_stage *stage = &world->stage;
    const uint32_t old_first = instance->first_placement;
    brume_catalogue_add(stage, instance);
    make_room(stage, instance);
    if (instance->is_staged)
        copy_old_draws(stage, instance, old_first);
    else
        append_new_draws(world, instance);
    for (uint32_t index = 0; index < instance->model->layout.draws.count; index++)
        link_draw(stage, instance, index);

    if (instance->has_moved)
        brume_array_push(&stage->moved_instances, instance);
    if (instance->object.tracks.count || instance->rig->moving_draws.count)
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
