#include "render/rays/rays.h"

#include "render/rays/rays_layout.h"

#include <string.h>

/* Refitting goes on until the nodes' area has grown by this factor. */
static const double rebuild_growth = 1.5;

/* The margin covers the rounding of a ray's origin into the top level's space. */
static brume_bounds bound_placement(const brume_top_level *top, const brume_gpu_scene *scene,
                                    uint32_t index) {
    const brume_box box = scene->placements[index].bounds;
    const brume_dvec3 low = brume_dvec3_subtract(box.min, top->origin);
    const brume_dvec3 high = brume_dvec3_subtract(box.max, top->origin);
    const double margin = 4 * FLT_EPSILON * fmax(brume_dvec3_length(low), brume_dvec3_length(high));
    const double limit = 1e18; /* keeps areas finite */
    brume_bounds bounds = {0};
    for (int axis = 0; axis < 3; axis++) {
        bounds.min.raw[axis] = (float)fmin(fmax(low.raw[axis] - margin, -limit), limit);
        bounds.max.raw[axis] = (float)fmin(fmax(high.raw[axis] + margin, -limit), limit);
    }
    return bounds;
}

static void place_leaf(brume_top_level *top, const brume_gpu_scene *scene,
                       const brume_snapshot *snapshot, uint32_t index) {
    const uint32_t leaf = top->placement_leaves[index];
    /* A mesh that its transform flattens still casts shadows. */
    brume_affine transform = snapshot->placements[index].world_from_mesh, inverse;
    if (!brume_affine_thicken(&transform, &inverse)) {
        top->leaf_bounds[leaf] = brume_bounds_empty();
        return;
    }
    top->leaf_bounds[leaf] = bound_placement(top, scene, index);
    const brume_gpu_instance *instance = (brume_gpu_instance *)scene->instances.items + index;
    const brume_gpu_geometry *geometry =
        (brume_gpu_geometry *)scene->geometries.items + instance->geometry;
    brume_ray_instance *record = brume_table_edit(&top->leaves, leaf);
    *record = (brume_ray_instance){
        .mesh_from_world = brume_matrix_from(&inverse),
        .translation_low = instance->transform.translation_low,
        .instance = index | (uint32_t)scene->placements[index].holed_parts << BRUME_RAY_HOLES_SHIFT,
        .nodes = geometry->nodes,
        .leaves = geometry->leaves,
    };
    for (int row = 0; row < 3; row++)
        record->mesh_from_world.rows[row].w = instance->transform.world_from_mesh.rows[row].w;
}

static double area_of(const brume_bounds *bounds) {
    return brume_bounds_is_empty(bounds) ? 0 : brume_bounds_area(bounds);
}

static void refit_node(brume_top_level *top, uint32_t index) {
    brume_bvh_node *node = brume_table_edit(&top->nodes, index);
    brume_bounds slots[BRUME_BVH_WIDTH];
    uint32_t child = node->first_node, leaf = node->first_leaf;
    for (uint32_t slot = 0; slot < BRUME_BVH_WIDTH; slot++) {
        slots[slot] = brume_bounds_empty();
        if (brume_bvh_node_slots(node) >> slot & 1)
            slots[slot] = top->node_bounds[child++];
        else if (brume_bvh_leaf_slots(node) >> slot & 1)
            slots[slot] = top->leaf_bounds[leaf++];
    }
    top->area -= area_of(&top->node_bounds[index]);
    top->node_bounds[index] = brume_bvh_fit_node(node, slots);
    top->area += area_of(&top->node_bounds[index]);
}

static void free_links(brume_top_level *top) {
    free(top->leaf_bounds);
    free(top->node_bounds);
    free(top->placement_leaves);
    free(top->leaf_parents);
    free(top->node_parents);
}

static void adopt_tree(brume_top_level *top, const brume_bvh *bvh) {
    const uint32_t node_count = bvh->nodes.count, leaf_count = bvh->leaf_items.count;
    free_links(top);
    top->leaf_bounds = brume_allocate(leaf_count, sizeof *top->leaf_bounds);
    top->node_bounds = brume_allocate(node_count, sizeof *top->node_bounds);
    top->placement_leaves = brume_allocate(leaf_count, sizeof *top->placement_leaves);
    top->leaf_parents = brume_allocate(leaf_count, sizeof *top->leaf_parents);
    top->node_parents = brume_bvh_find_parents(bvh->nodes.items, node_count);
    brume_table_reset(&top->leaves, leaf_count, sizeof(brume_ray_instance));
    /* With nothing to hit there is still a root, whose slots are empty. */
    brume_bvh_node *nodes = brume_table_reset(&top->nodes, BRUME_MAX(node_count, 1), sizeof *nodes);
    for (uint32_t i = 0; i < node_count; i++) {
        nodes[i] = bvh->nodes.items[i];
        for (int leaf = 0; leaf < __builtin_popcount(brume_bvh_leaf_slots(&nodes[i])); leaf++)
            top->leaf_parents[nodes[i].first_leaf + leaf] = i;
    }
    for (uint32_t leaf = 0; leaf < leaf_count; leaf++)
        top->placement_leaves[bvh->leaf_items.items[leaf]] = leaf;
}

static void rebuild(brume_top_level *top, const brume_gpu_scene *scene,
                    const brume_snapshot *snapshot) {
    const uint32_t count = snapshot->placement_count;
    top->origin = brume_box_center(snapshot->bounds);
    brume_bounds *bounds = brume_allocate(count, sizeof *bounds);
    for (uint32_t i = 0; i < count; i++)
        bounds[i] = bound_placement(top, scene, i);
    brume_bvh bvh = brume_bvh_build(&(brume_bvh_input){.bounds = bounds, .item_count = count});
    free(bounds);
    adopt_tree(top, &bvh);
    for (uint32_t i = 0; i < count; i++)
        place_leaf(top, scene, snapshot, i);
    top->area = 0;
    for (uint32_t node = bvh.nodes.count; node-- > 0;)
        refit_node(top, node);
    top->built_area = top->area;
    brume_bvh_free(&bvh);
}

static void refit(brume_top_level *top, const brume_gpu_scene *scene,
                  const brume_snapshot *snapshot) {
    bool *stale = brume_allocate(top->nodes.count, sizeof *stale);
    for (size_t i = 0; i < scene->changes.moved.count; i++) {
        const uint32_t placement = scene->changes.moved.items[i];
        place_leaf(top, scene, snapshot, placement);
        stale[top->leaf_parents[top->placement_leaves[placement]]] = true;
    }
    for (uint32_t node = top->nodes.count; node-- > 0;) {
        if (!stale[node])
            continue;
        refit_node(top, node);
        if (node > 0)
            stale[top->node_parents[node]] = true;
    }
    free(stale);
}

void brume_top_level_update(brume_top_level *top, const brume_gpu_scene *scene,
                            brume_frame *frame) {
    const bool is_stale = scene->changes.restructured || top->nodes.count == 0;
    if (!is_stale && scene->changes.moved.count)
        refit(top, scene, frame->snapshot);
    if (is_stale || top->area > rebuild_growth * top->built_area)
        rebuild(top, scene, frame->snapshot);
    brume_table_upload(&top->nodes, frame->gpu);
    brume_table_upload(&top->leaves, frame->gpu);
    top->eye = brume_vec3_from(brume_dvec3_subtract(frame->eye, top->origin));
    frame->rays = (brume_inputs){
        .reads = {{"top_nodes", brume_graph_import(frame->graph, top->nodes.storage)},
                  {"top_leaves", brume_graph_import(frame->graph, top->leaves.storage)}},
        .constants = {{"eye_top", BRUME_BYTES(top->eye)}},
    };
}

void brume_top_level_free(brume_top_level *top) {
    free_links(top);
    brume_table_free(&top->nodes);
    brume_table_free(&top->leaves);
    *top = (brume_top_level){0};
}
