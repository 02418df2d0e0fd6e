/* Reinsertion, after Bittner, Hapala and Havran, "Fast Insertion-Based Optimization of Bounding
 * Volume Hierarchies", 2013: a subtree is taken out, and put back where the tree grows least. */
#include "format/bvh_binary.h"

enum {
    ROUND_COUNT = 3,
    /* Rays spend their time in the largest nodes, so only this many move in a round. */
    MOST_MOVES = 1 << 14,
    MOST_SEARCHED = 512
};

typedef struct ranked_node {
    uint32_t node;
    float area;
} ranked_node;

static void refit_upwards(brume_binary_node *nodes, uint32_t index) {
    for (; index != BRUME_NONE; index = nodes[index].parent)
        nodes[index].bounds = brume_bounds_union(&nodes[nodes[index].children[0]].bounds,
                                                 &nodes[nodes[index].children[1]].bounds);
}

static void take_place(brume_binary_tree *tree, uint32_t newcomer, uint32_t holder) {
    const uint32_t parent = tree->nodes[holder].parent;
    tree->nodes[newcomer].parent = parent;
    if (parent == BRUME_NONE)
        tree->root = newcomer;
    else
        tree->nodes[parent].children[tree->nodes[parent].children[1] == holder] = newcomer;
}

static float joined_area(const brume_binary_node *node, const brume_bounds *bounds) {
    const brume_bounds joined = brume_bounds_union(&node->bounds, bounds);
    return brume_bounds_area(&joined);
}

static float cost_beside(const brume_binary_node *nodes, uint32_t sibling,
                         const brume_bounds *bounds) {
    float cost = joined_area(&nodes[sibling], bounds);
    for (uint32_t above = nodes[sibling].parent; above != BRUME_NONE; above = nodes[above].parent)
        cost += joined_area(&nodes[above], bounds) - brume_bounds_area(&nodes[above].bounds);
    return cost;
}

/* Branch and bound. A candidate's `area` is the growth of the nodes above it. */
static uint32_t find_best_sibling(const brume_binary_tree *tree, const brume_bounds *bounds,
                                  uint32_t best) {
    /* A tie must not move anything, or equal boxes would pile up into a chain. */
    float best_cost = 0.999F * cost_beside(tree->nodes, best, bounds);
    const float own_area = brume_bounds_area(bounds);
    ranked_node stack[MOST_SEARCHED + 1];
    stack[0] = (ranked_node){tree->root, 0};
    for (uint32_t count = 1, searched = 0; count > 0 && searched < MOST_SEARCHED; searched++) {
        const ranked_node candidate = stack[--count];
        const brume_binary_node *node = &tree->nodes[candidate.node];
        const float cost = candidate.area + joined_area(node, bounds);
        if (cost < best_cost) {
            best_cost = cost;
            best = candidate.node;
        }
        const float growth = cost - brume_bounds_area(&node->bounds);
        if (node->item == BRUME_NONE && growth + own_area < best_cost) {
            stack[count++] = (ranked_node){node->children[0], growth};
            stack[count++] = (ranked_node){node->children[1], growth};
        }
    }
    return best;
}

static void reinsert(brume_binary_tree *tree, uint32_t moved) {
    brume_binary_node *nodes = tree->nodes;
    const uint32_t joint = nodes[moved].parent;
    if (joint == BRUME_NONE)
        return;
    const int other_side = nodes[joint].children[0] == moved;
    const uint32_t old_sibling = nodes[joint].children[other_side];
    take_place(tree, old_sibling, joint);
    refit_upwards(nodes, nodes[old_sibling].parent);

    const uint32_t sibling = find_best_sibling(tree, &nodes[moved].bounds, old_sibling);
    take_place(tree, joint, sibling);
    nodes[joint].children[other_side] = sibling;
    nodes[sibling].parent = joint;
    refit_upwards(nodes, joint);
}

static int compare_largest_first(const void *first, const void *second) {
    const ranked_node *a = first, *b = second;
    if (a->area != b->area)
        return a->area > b->area ? -1 : 1;
    return a->node < b->node ? -1 : 1;
}

void brume_binary_tree_improve(brume_binary_tree *tree) {
    uint32_t count = 0;
    uint32_t *list = brume_binary_tree_list(tree, &count);
    ranked_node *ranked = brume_allocate(count, sizeof *ranked);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t parent = i == 0 ? tree->root : tree->nodes[list[i]].parent;
        ranked[i] = (ranked_node){list[i], brume_bounds_area(&tree->nodes[parent].bounds)};
    }
    qsort(ranked, count, sizeof *ranked, compare_largest_first);
    for (int round = 0; round < ROUND_COUNT; round++)
        for (uint32_t i = 0; i < count && i < MOST_MOVES; i++)
            reinsert(tree, ranked[i].node);
    free(ranked);
    free(list);
}
