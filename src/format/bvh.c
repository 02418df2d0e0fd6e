/* Collapses a binary tree into the wide one of least area, by the dynamic programme of Ylitie,
 * Karras and Laine, and compresses its nodes. */
#include "format/bvh_binary.h"

#include <string.h>

/* Entry n is for a subtree that may fill n + 1 slots of a wide node. */
typedef struct collapse_plan {
    float costs[BRUME_BVH_WIDTH];        /* the area of all the wide nodes that it then needs */
    uint8_t low_shares[BRUME_BVH_WIDTH]; /* the slots that go to its first child */
} collapse_plan;

typedef struct collapser {
    const brume_binary_node *nodes;
    collapse_plan *plans;
    brume_bvh bvh;
} collapser;

typedef struct child_list {
    uint32_t count, nodes[BRUME_BVH_WIDTH];
} child_list;

static void plan_node(const brume_binary_node *node, collapse_plan *plans, collapse_plan *plan) {
    const float *low = plans[node->children[0]].costs, *high = plans[node->children[1]].costs;
    for (uint32_t slots = 2; slots <= BRUME_BVH_WIDTH; slots++) {
        uint32_t best = slots / 2;
        float best_cost = low[best - 1] + high[slots - best - 1];
        for (uint32_t share = 1; share < slots; share++) {
            const float cost = low[share - 1] + high[slots - share - 1];
            best = cost < best_cost ? share : best;
            best_cost = BRUME_MIN(cost, best_cost);
        }
        plan->costs[slots - 1] = best_cost;
        plan->low_shares[slots - 1] = best;
    }
    plan->costs[0] = brume_bounds_area(&node->bounds) + plan->costs[BRUME_BVH_WIDTH - 1];
    for (uint32_t i = 1; i < BRUME_BVH_WIDTH - 1; i++)
        if (plan->costs[0] < plan->costs[i]) {
            plan->costs[i] = plan->costs[0];
            plan->low_shares[i] = 0;
        }
}

static collapse_plan *plan_collapse(const brume_binary_tree *tree) {
    collapse_plan *plans = brume_allocate(tree->capacity, sizeof *plans);
    uint32_t count = 0;
    uint32_t *list = brume_binary_tree_list(tree, &count);
    while (count-- > 0)
        if (tree->nodes[list[count]].item == BRUME_NONE)
            plan_node(&tree->nodes[list[count]], plans, &plans[list[count]]);
    free(list);
    return plans;
}

static void gather_children(const collapser *state, uint32_t node, uint32_t slots,
                            child_list *children) {
    const uint32_t low_share = state->plans[node].low_shares[slots - 1];
    if (low_share == 0) {
        children->nodes[children->count++] = node;
        return;
    }
    gather_children(state, state->nodes[node].children[0], low_share, children);
    gather_children(state, state->nodes[node].children[1], slots - low_share, children);
}

/* Exchanges children between slots until each lies as far towards its slot's corner as it can. */
static void assign_slots(const collapser *state, const child_list *children,
                         uint32_t slot_nodes[BRUME_BVH_WIDTH], const brume_bounds *parent) {
    float fits[BRUME_BVH_WIDTH][BRUME_BVH_WIDTH] = {{0}};
    uint32_t holders[BRUME_BVH_WIDTH] = {0, 1, 2, 3, 4, 5, 6, 7};
    for (uint32_t child = 0; child < children->count; child++) {
        const brume_bounds *bounds = &state->nodes[children->nodes[child]].bounds;
        const brume_vec4 offset = glms_vec4_add(glms_vec4_sub(bounds->min, parent->min),
                                                glms_vec4_sub(bounds->max, parent->max));
        for (uint32_t slot = 0; slot < BRUME_BVH_WIDTH; slot++)
            fits[child][slot] = (slot & 1 ? offset.x : -offset.x) +
                                (slot & 2 ? offset.y : -offset.y) +
                                (slot & 4 ? offset.z : -offset.z);
    }
    for (bool exchanged = true; exchanged;) {
        exchanged = false;
        for (uint32_t a = 0; a < BRUME_BVH_WIDTH; a++)
            for (uint32_t b = 0; b < a; b++) {
                const uint32_t in_a = holders[a], in_b = holders[b];
                if (fits[in_a][b] + fits[in_b][a] > fits[in_a][a] + fits[in_b][b]) {
                    holders[a] = in_b;
                    holders[b] = in_a;
                    exchanged = true;
                }
            }
    }
    for (uint32_t slot = 0; slot < BRUME_BVH_WIDTH; slot++)
        slot_nodes[slot] =
            holders[slot] < children->count ? children->nodes[holders[slot]] : BRUME_NONE;
}

/* Until its turn, a wide node holds its binary node in `first_node`. */
static void collapse_node(collapser *state, size_t index) {
    brume_bvh *bvh = &state->bvh;
    const uint32_t binary = bvh->nodes.items[index].first_node;
    child_list children = {0};
    gather_children(state, binary, BRUME_BVH_WIDTH, &children);
    uint32_t slot_nodes[BRUME_BVH_WIDTH];
    assign_slots(state, &children, slot_nodes, &state->nodes[binary].bounds);

    brume_bvh_node node = {.first_node = bvh->nodes.count, .first_leaf = bvh->leaf_items.count};
    brume_bounds slots[BRUME_BVH_WIDTH];
    for (uint32_t slot = 0; slot < BRUME_BVH_WIDTH; slot++) {
        slots[slot] = brume_bounds_empty();
        if (slot_nodes[slot] == BRUME_NONE)
            continue;
        const brume_binary_node *child = &state->nodes[slot_nodes[slot]];
        slots[slot] = child->bounds;
        if (child->item == BRUME_NONE) {
            node.step.x |= 1U << slot;
            brume_array_push(&bvh->nodes, (brume_bvh_node){.first_node = slot_nodes[slot]});
        } else {
            node.step.y |= 1U << slot;
            brume_array_push(&bvh->leaf_items, child->item);
        }
    }
    brume_bvh_fit_node(&node, slots);
    bvh->nodes.items[index] = node;
}

brume_bvh brume_bvh_build(const brume_bvh_input *input) {
    if (input->item_count == 0)
        return (brume_bvh){0};
    brume_binary_tree tree = brume_binary_tree_build(input);
    if (input->thorough)
        brume_binary_tree_improve(&tree);
    collapser state = {.nodes = tree.nodes, .plans = plan_collapse(&tree)};
    brume_array_push(&state.bvh.nodes, (brume_bvh_node){.first_node = tree.root});
    for (size_t i = 0; i < state.bvh.nodes.count; i++)
        collapse_node(&state, i);
    free(state.plans);
    free(tree.nodes);
    return state.bvh;
}

void brume_bvh_free(brume_bvh *bvh) {
    free(bvh->nodes.items);
    free(bvh->leaf_items.items);
    *bvh = (brume_bvh){0};
}

/* Returns the step. Rounding the origin only lowers it, and the mask only raises the step. */
static float fit_axis(brume_bvh_node *node, int axis, float min, float max) {
    const float spare_steps = (UINT8_MAX - BRUME_BVH_SPAN_STEPS) / 2;
    const float rounding = fabsf(min) * FLT_EPSILON + 1e-20F;
    const float origin = min - ((max - min) * (spare_steps / BRUME_BVH_SPAN_STEPS) + rounding);
    float step = (max - origin) / (BRUME_BVH_SPAN_STEPS + spare_steps);
    uint32_t bits;
    memcpy(&bits, &step, sizeof bits);
    node->origin.raw[axis] = origin;
    node->step.raw[axis] = (bits | UINT8_MAX) + 1 + (node->step.raw[axis] & UINT8_MAX);
    memcpy(&step, &node->step.raw[axis], sizeof step);
    return step;
}

brume_bounds brume_bvh_fit_node(brume_bvh_node *node, const brume_bounds slots[BRUME_BVH_WIDTH]) {
    brume_bounds bounds = brume_bounds_empty();
    for (uint32_t slot = 0; slot < BRUME_BVH_WIDTH; slot++)
        brume_bounds_grow(&bounds, &slots[slot]);
    const brume_bounds span = brume_bounds_is_empty(&bounds) ? (brume_bounds){0} : bounds;
    for (int axis = 0; axis < 3; axis++) {
        const float steps_per_unit =
            1 / fit_axis(node, axis, span.min.raw[axis], span.max.raw[axis]);
        uint8_t planes[2][BRUME_BVH_WIDTH];
        for (uint32_t slot = 0; slot < BRUME_BVH_WIDTH; slot++) {
            const float low = (slots[slot].min.raw[axis] - node->origin.raw[axis]) * steps_per_unit;
            const float high =
                (slots[slot].max.raw[axis] - node->origin.raw[axis]) * steps_per_unit;
            planes[0][slot] = (uint8_t)glm_clamp(low - BRUME_BVH_MARGIN_STEPS, 0, UINT8_MAX);
            planes[1][slot] = (uint8_t)glm_clamp(high + BRUME_BVH_MARGIN_STEPS + 1, 0, UINT8_MAX);
        }
        memcpy(&node->planes[axis], planes, sizeof planes);
    }
    return bounds;
}

uint32_t *brume_bvh_find_parents(const brume_bvh_node *nodes, uint32_t node_count) {
    uint32_t *parents = brume_allocate(node_count, sizeof *parents);
    memset(parents, 0xff, node_count * sizeof *parents);
    for (uint32_t i = 0; i < node_count; i++)
        for (int child = 0; child < __builtin_popcount(brume_bvh_node_slots(&nodes[i])); child++)
            parents[nodes[i].first_node + child] = i;
    return parents;
}
