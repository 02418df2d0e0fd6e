#include "export/sets.h"

#include "world/slim/partition.h"

/* One group hides the most and spends its triangles best, but a single process must build it. */
enum {
    MOST_UNMARKED_TRIANGLES = 1 << 21
};

typedef struct visitor {
    const brume_layout *layout;
    brume_export_set_function *visit;
    void *user;
} visitor;

/* How many of the set's first draws one group can hold. It is at least one. */
static uint32_t count_fitting(const brume_layout *layout, const brume_draw_set *set,
                              uint64_t most_triangles) {
    const brume_model_data *model = layout->model;
    uint64_t triangles = 0, slots = 0, bones = 1;
    uint32_t latest_skin = BRUME_NONE;
    for (uint32_t count = 0; count < set->draw_count; count++) {
        const brume_draw *draw = &layout->draws.items[set->draws[count]];
        const uint32_t skin = model->nodes[draw->node].skin;
        triangles += model->meshes[draw->mesh].data.triangle_count;
        slots += model->meshes[draw->mesh].data.part_count;
        if (skin == BRUME_NONE)
            bones += brume_set_moves(layout, set, draw);
        else if (skin != latest_skin)
            bones += model->skins[latest_skin = skin].joint_count;
        if (triangles > most_triangles || slots > BRUME_GROUP_MAX_SLOTS ||
            bones > BRUME_GROUP_MAX_BONES)
            return BRUME_MAX(count, 1);
    }
    return set->draw_count;
}

static void visit_in_runs(const visitor *to, brume_draw_set left, uint64_t most_triangles) {
    while (left.draw_count > 0) {
        brume_draw_set run = left;
        run.draw_count = count_fitting(to->layout, &left, most_triangles);
        to->visit(to->user, &run);
        left.draws += run.draw_count;
        left.draw_count -= run.draw_count;
    }
}

/* The deepest movable node that carries all the draws, which then need no bones to follow it. */
static uint32_t find_carrier(const brume_layout *layout, const brume_indices *draws) {
    const brume_model_node *nodes = layout->model->nodes;
    /* Nodes are in depth-first order, so what is above the first and the last is above all. */
    uint32_t first = layout->draws.items[draws->items[0]].node;
    uint32_t last = layout->draws.items[draws->items[draws->count - 1]].node;
    while (first != last && first != BRUME_NONE && last != BRUME_NONE) {
        uint32_t *later = first > last ? &first : &last;
        *later = nodes[*later].parent;
    }
    const uint32_t carrier = first == last ? layout->movers[first] : BRUME_NONE;
    const bool is_usable =
        carrier != BRUME_NONE &&
        brume_affine_invert(&layout->model_from_node[carrier], &(brume_affine){0});
    return is_usable ? carrier : BRUME_NONE;
}

/* A set that lies far from its root gets a space of its own, so that its floats stay exact. */
static void center_if_distant(const brume_layout *layout, brume_draw_set *set) {
    const brume_affine model_from_root = brume_set_model_from_group(layout, set);
    brume_affine root_from_model;
    brume_affine_invert(&model_from_root, &root_from_model);
    brume_box bounds = brume_box_empty();
    for (uint32_t index = 0; index < set->draw_count; index++) {
        const brume_draw *draw = &layout->draws.items[set->draws[index]];
        bounds =
            brume_box_union(bounds, brume_crowd_of_draw(layout, draw, &root_from_model).bounds);
    }
    const brume_dvec3 center = brume_box_center(bounds);
    if (brume_dvec3_length(center) > 16 * brume_dvec3_length(brume_box_size(bounds)))
        set->root_from_group = brume_affine_translation(center);
}

/* The draws that could be in a group, and are not. The caller frees the set's list. */
static brume_draw_set gather_rest(const brume_layout *layout, const brume_partition *partition) {
    bool *is_taken = brume_allocate(layout->draws.count, sizeof *is_taken);
    for (size_t set = 0; set < partition->sets.count; set++)
        for (uint32_t index = 0; index < partition->sets.items[set].draw_count; index++)
            is_taken[partition->sets.items[set].draws[index]] = true;
    brume_indices draws = {0};
    for (uint32_t draw = 0; draw < layout->draws.count; draw++)
        if (!is_taken[draw] && brume_draw_can_join(layout, &layout->draws.items[draw]))
            brume_array_push(&draws, draw);
    free(is_taken);
    brume_draw_set rest = {draws.count ? find_carrier(layout, &draws) : BRUME_NONE,
                           brume_affine_identity(), draws.items, draws.count};
    center_if_distant(layout, &rest);
    return rest;
}

void brume_export_visit_sets(const brume_layout *layout, brume_export_set_function *visit,
                             void *user) {
    brume_partition partition = brume_partition_build(layout, (brume_partition_desc){0});
    brume_draw_set rest = gather_rest(layout, &partition);
    if (count_fitting(layout, &rest, MOST_UNMARKED_TRIANGLES) < rest.draw_count) {
        free((void *)rest.draws);
        brume_partition_free(&partition);
        partition = brume_partition_build(layout, (brume_partition_desc){.is_automatic = true});
        rest = gather_rest(layout, &partition);
    }
    const visitor to = {layout, visit, user};
    for (size_t set = 0; set < partition.sets.count; set++)
        visit_in_runs(&to, partition.sets.items[set], BRUME_GROUP_MAX_TRIANGLES);
    visit_in_runs(&to, rest, MOST_UNMARKED_TRIANGLES);
    free((void *)rest.draws);
    brume_partition_free(&partition);
}
