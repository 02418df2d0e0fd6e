#include "world/slim/partition.h"

#include <assert.h>

enum {
    /* A subtree of this many parts is taken as a prefab, since its copies then share a design. */
    FEWEST_PREFAB_PARTS = 8,
    MOST_PREFAB_PARTS = 4 * BRUME_CELL_MOST_PARTS,
    MOST_PREFAB_TRIANGLES = 4 * BRUME_CELL_MOST_TRIANGLES,
    /* A heavy mesh is a group by itself, so that its copies share their levels. */
    HEAVY_TRIANGLES = 4096,
    HEAVY_MOVING_TRIANGLES = 256,
    MOST_HEAVY_PARTS = 1 << 14
};

static bool has_inverse(const brume_affine *affine) {
    return brume_affine_invert(affine, &(brume_affine){0});
}

bool brume_draw_can_join(const brume_layout *layout, const brume_draw *draw) {
    const brume_affine model_from_source = brume_layout_model_from_source(layout, draw);
    const bool is_skinned = layout->model->nodes[draw->node].skin != BRUME_NONE;
    return layout->model->meshes[draw->mesh].data.morph_count == 0 &&
           !(is_skinned && draw->instance_matrix != BRUME_NONE) && has_inverse(&model_from_source);
}

brume_crowd brume_crowd_of_draw(const brume_layout *layout, const brume_draw *draw,
                                const brume_affine *space_from_model) {
    const brume_mesh_data *mesh = &layout->model->meshes[draw->mesh].data;
    const brume_affine model_from_source = brume_layout_model_from_source(layout, draw);
    const brume_affine space_from_source =
        brume_affine_multiply(space_from_model, &model_from_source);
    return brume_crowd_of_part(brume_affine_box(&space_from_source, brume_mesh_source_bounds(mesh)),
                               mesh->triangle_count);
}

typedef struct sorter {
    const brume_layout *layout;
    brume_partition partition;
    uint32_t *set_of_draw; /* BRUME_NONE while it has none */
    bool *is_free;         /* of each draw: it may still join a set */
} sorter;

static uint32_t add_set(sorter *work, uint32_t root, brume_affine root_from_group) {
    brume_array_push(&work->partition.sets, (brume_draw_set){root, root_from_group, NULL, 0});
    return (uint32_t)work->partition.sets.count - 1;
}

static void join(sorter *work, uint32_t draw, uint32_t set) {
    assert(work->partition.sets.items);
    work->set_of_draw[draw] = set;
    work->is_free[draw] = false;
    work->partition.sets.items[set].draw_count++;
}

/* `roots` has, for each node, the root of its group or BRUME_NONE. It is freed. */
static void join_subtrees(sorter *work, uint32_t *roots) {
    const brume_layout *layout = work->layout;
    uint32_t *sets = brume_allocate(layout->model->node_count, sizeof *sets); /* plus one */
    for (uint32_t draw = 0; draw < layout->draws.count; draw++) {
        const uint32_t root = roots[layout->draws.items[draw].node];
        if (!work->is_free[draw] || root == BRUME_NONE)
            continue;
        if (!sets[root] && has_inverse(&layout->model_from_node[root]))
            sets[root] = 1 + add_set(work, root, brume_affine_identity());
        if (sets[root])
            join(work, draw, sets[root] - 1);
    }
    free(sets);
    free(roots);
}

/* For each node, the nearest at or above it that has the mark. */
static uint32_t *find_marked(const brume_model_data *model, brume_node_mark mark) {
    uint32_t *marked = brume_allocate(model->node_count, sizeof *marked);
    for (uint32_t node = 0; node < model->node_count; node++) {
        const uint32_t parent = model->nodes[node].parent;
        marked[node] = parent == BRUME_NONE ? BRUME_NONE : marked[parent];
        if (model->nodes[node].marks & mark)
            marked[node] = node;
    }
    return marked;
}

static void join_the_rest(sorter *work) {
    uint32_t set = BRUME_NONE;
    for (uint32_t draw = 0; draw < work->layout->draws.count; draw++) {
        if (!work->is_free[draw])
            continue;
        if (set == BRUME_NONE)
            set = add_set(work, BRUME_NONE, brume_affine_identity());
        join(work, draw, set);
    }
}

static bool is_prefab(const brume_crowd *crowd) {
    return crowd->part_count >= FEWEST_PREFAB_PARTS && crowd->part_count <= MOST_PREFAB_PARTS &&
           crowd->triangle_count <= MOST_PREFAB_TRIANGLES && !brume_crowd_is_sparse(crowd);
}

/* The smallest such subtrees: a street of prefabs is not repeated as often as they are. */
static uint32_t *find_prefabs(const sorter *work) {
    const brume_layout *layout = work->layout;
    const brume_model_data *model = layout->model;
    const brume_affine identity = brume_affine_identity();
    brume_crowd *crowds = brume_allocate(model->node_count, sizeof *crowds);
    for (uint32_t node = 0; node < model->node_count; node++)
        crowds[node] = brume_crowd_empty();
    for (uint32_t index = 0; index < layout->draws.count; index++) {
        const brume_draw *draw = &layout->draws.items[index];
        if (!work->is_free[index])
            continue;
        const brume_crowd part = brume_crowd_of_draw(layout, draw, &identity);
        brume_crowd_add(&crowds[draw->node], &part);
    }
    for (uint32_t node = model->node_count; node-- > 0;)
        if (model->nodes[node].parent != BRUME_NONE && !is_prefab(&crowds[node]))
            brume_crowd_add(&crowds[model->nodes[node].parent], &crowds[node]);
    uint32_t *roots = brume_allocate(model->node_count, sizeof *roots);
    for (uint32_t node = 0; node < model->node_count; node++) {
        const uint32_t parent = model->nodes[node].parent;
        roots[node] = parent == BRUME_NONE ? BRUME_NONE : roots[parent];
        if (is_prefab(&crowds[node]))
            roots[node] = node;
    }
    free(crowds);
    return roots;
}

static void join_cell(void *user, const brume_cell_item *items, size_t count, brume_dvec3 center) {
    sorter *work = user;
    const uint32_t set = add_set(work, BRUME_NONE, brume_affine_translation(center));
    for (size_t index = 0; index < count; index++)
        join(work, items[index].name, set);
}

static void join_alone(sorter *work, uint32_t index) {
    const brume_layout *layout = work->layout;
    const brume_draw *draw = &layout->draws.items[index];
    if (has_inverse(&layout->model_from_node[draw->node]))
        join(work, index,
             add_set(work, draw->node,
                     draw->instance_matrix == BRUME_NONE
                         ? brume_affine_identity()
                         : layout->model->matrices[draw->instance_matrix]));
}

static void join_leftovers(sorter *work) {
    const brume_layout *layout = work->layout;
    const brume_affine identity = brume_affine_identity();
    const uint64_t heavy = BRUME_MAX(HEAVY_TRIANGLES, layout->triangle_count / MOST_HEAVY_PARTS);
    BRUME_ARRAY(brume_cell_item) items = {0};
    for (uint32_t index = 0; index < layout->draws.count; index++) {
        const brume_draw *draw = &layout->draws.items[index];
        if (!work->is_free[index])
            continue;
        const brume_cell_item item = {brume_crowd_of_draw(layout, draw, &identity), index};
        const bool moves = draw->pose != BRUME_NONE || layout->movers[draw->node] != BRUME_NONE;
        if (item.crowd.triangle_count >= (moves ? HEAVY_MOVING_TRIANGLES : heavy))
            join_alone(work, index);
        else if (!moves && item.crowd.size_squares < 1e30)
            brume_array_push(&items, item);
    }
    brume_cells_visit(items.items, items.count, join_cell, work);
    free(items.items);
}

static void list_draws(sorter *work) {
    brume_partition *partition = &work->partition;
    uint32_t *next = partition->draws = brume_allocate(work->layout->draws.count, sizeof *next);
    for (size_t index = 0; index < partition->sets.count; index++) {
        brume_draw_set *set = &partition->sets.items[index];
        set->draws = next;
        next += set->draw_count;
        set->draw_count = 0;
    }
    for (uint32_t draw = 0; draw < work->layout->draws.count; draw++) {
        if (work->set_of_draw[draw] == BRUME_NONE)
            continue;
        brume_draw_set *set = &partition->sets.items[work->set_of_draw[draw]];
        partition->draws[set->draws - partition->draws + set->draw_count++] = draw;
    }
}

brume_partition brume_partition_build(const brume_layout *layout, brume_partition_desc desc) {
    sorter work = {.layout = layout,
                   .set_of_draw = brume_allocate(layout->draws.count, sizeof(uint32_t)),
                   .is_free = brume_allocate(layout->draws.count, sizeof(bool))};
    uint32_t *critical = find_marked(layout->model, BRUME_NODE_IS_LATENCY_CRITICAL);
    for (uint32_t index = 0; index < layout->draws.count; index++) {
        const brume_draw *draw = &layout->draws.items[index];
        work.set_of_draw[index] = BRUME_NONE;
        work.is_free[index] =
            !(desc.skips_latency_critical && critical[draw->node] != BRUME_NONE) &&
            brume_draw_can_join(layout, draw);
    }
    join_subtrees(&work, find_marked(layout->model, BRUME_NODE_IS_GROUP));
    if (desc.marks_the_rest)
        join_the_rest(&work);
    work.partition.marked_count = (uint32_t)work.partition.sets.count;
    if (desc.is_automatic) {
        join_subtrees(&work, find_prefabs(&work));
        join_leftovers(&work);
    }
    list_draws(&work);
    free(critical);
    free(work.set_of_draw);
    free(work.is_free);
    return work.partition;
}

void brume_partition_free(brume_partition *partition) {
    free(partition->sets.items);
    free(partition->draws);
    *partition = (brume_partition){0};
}
