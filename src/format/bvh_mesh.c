#include "format/bvh_mesh.h"

#include <string.h>

/* An edge is named by the corner that it starts from: 3 * triangle + corner. */
typedef struct pairing {
    const brume_mesh_data *mesh;
    uint32_t *corners;   /* welded vertices, which no two parts share */
    uint32_t *opposites; /* for each edge, one that runs the other way, or BRUME_NONE */
    bool *taken;
    BRUME_ARRAY(brume_bvh_leaf) leaves;
} pairing;

/* Triangles pair up if their joint box has at most this share of the area of their two boxes. The
 * halves of a quadrilateral come first. */
static const float pairing_rounds[] = {0.52F, 0.6F, 0.75F, 1.0F};

/* The search for a neighbour gives up early around the hub of a fan. */
enum {
    MOST_EDGES_SEARCHED = 64
};

static uint32_t next_edge(uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

uint32_t *brume_mesh_weld_corners(const brume_mesh_data *mesh) {
    uint32_t *corners = brume_allocate(mesh->triangle_count, sizeof(brume_uvec3));
    for (uint32_t i = 0; i < mesh->cluster_count; i++) {
        const brume_cluster *cluster = &mesh->clusters[i];
        for (uint32_t corner = 0; corner < 3 * cluster->triangle_count; corner++) {
            const uint32_t packed = mesh->cluster_triangles[cluster->first_triangle + corner / 3];
            const uint32_t vertex = packed >> 8 * (corner % 3) & UINT8_MAX;
            corners[3 * cluster->first_triangle + corner] =
                mesh->cluster_vertices[cluster->first_vertex + vertex];
        }
    }
    return corners;
}

static uint32_t *find_opposites(const brume_mesh_data *mesh, const uint32_t *corners) {
    const uint32_t edge_count = 3 * mesh->triangle_count;
    uint32_t *opposites = brume_allocate(edge_count, sizeof *opposites);
    /* Lists of the edges that start at each vertex and have no opposite yet. */
    uint32_t *first = brume_allocate(mesh->vertex_count, sizeof *first);
    uint32_t *next = brume_allocate(edge_count, sizeof *next);
    memset(first, 0xff, mesh->vertex_count * sizeof *first);
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        uint32_t *link = &first[corners[next_edge(edge)]];
        opposites[edge] = BRUME_NONE;
        for (int i = 0; i < MOST_EDGES_SEARCHED && *link != BRUME_NONE; i++, link = &next[*link])
            if (corners[next_edge(*link)] == corners[edge]) {
                opposites[edge] = *link;
                opposites[*link] = edge;
                *link = next[*link];
                break;
            }
        if (opposites[edge] == BRUME_NONE) {
            next[edge] = first[corners[edge]];
            first[corners[edge]] = edge;
        }
    }
    free(first);
    free(next);
    return opposites;
}

static void include(brume_bounds *bounds, brume_vec3 point) {
    const brume_vec4 wide = glms_vec4(point, 0);
    brume_bounds_grow(bounds, &(brume_bounds){wide, wide});
}

static brume_vec3 corner_position(const pairing *state, uint32_t corner) {
    return state->mesh->positions[state->corners[corner]];
}

static brume_bounds bound_triangle(const pairing *state, uint32_t triangle) {
    brume_bounds bounds = brume_bounds_empty();
    for (uint32_t corner = 0; corner < 3; corner++)
        include(&bounds, corner_position(state, 3 * triangle + corner));
    return bounds;
}

static void add_leaf(pairing *state, uint32_t edge, uint32_t opposite) {
    const bool alone = edge == opposite;
    const brume_bvh_leaf leaf = {
        .a = corner_position(state, edge),
        .b = corner_position(state, next_edge(edge)),
        .c = corner_position(state, next_edge(next_edge(edge))),
        .d = corner_position(state, alone ? edge : next_edge(next_edge(opposite))),
        .first_triangle = edge / 3,
        .second_triangle = opposite / 3,
        .part = state->mesh->triangles[edge / 3].w,
        /* A lone triangle's second is itself, turned so that its last corner is a. */
        .rotations = edge % 3 | (alone ? next_edge(edge) : opposite) % 3 << 2,
    };
    brume_array_push(&state->leaves, leaf);
    state->taken[edge / 3] = state->taken[opposite / 3] = true;
}

static void pair_triangle(pairing *state, uint32_t triangle, float best_share) {
    const brume_bounds own = bound_triangle(state, triangle);
    uint32_t best = BRUME_NONE;
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const uint32_t opposite = state->opposites[edge];
        if (opposite == BRUME_NONE || state->taken[opposite / 3])
            continue;
        const brume_bounds other = bound_triangle(state, opposite / 3);
        const brume_bounds joint = brume_bounds_union(&own, &other);
        const float share =
            brume_bounds_area(&joint) / (brume_bounds_area(&own) + brume_bounds_area(&other));
        if (share <= best_share) {
            best_share = share;
            best = edge;
        }
    }
    if (best != BRUME_NONE)
        add_leaf(state, best, state->opposites[best]);
}

static brume_bvh_leaf *pair_triangles(const brume_mesh_data *mesh, uint32_t *leaf_count) {
    pairing state = {.mesh = mesh, .corners = brume_mesh_weld_corners(mesh)};
    state.opposites = find_opposites(mesh, state.corners);
    state.taken = brume_allocate(mesh->triangle_count, sizeof *state.taken);
    for (size_t round = 0; round < BRUME_COUNT(pairing_rounds); round++)
        for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++)
            if (!state.taken[triangle])
                pair_triangle(&state, triangle, pairing_rounds[round]);
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++)
        if (!state.taken[triangle])
            add_leaf(&state, 3 * triangle, 3 * triangle);
    free(state.corners);
    free(state.opposites);
    free(state.taken);
    *leaf_count = state.leaves.count;
    return state.leaves.items;
}

static brume_bounds bound_leaf(const brume_bvh_leaf *leaf) {
    brume_bounds bounds = brume_bounds_empty();
    include(&bounds, leaf->a);
    include(&bounds, leaf->b);
    include(&bounds, leaf->c);
    include(&bounds, leaf->d);
    return bounds;
}

/* Grows a part of a leaf by the margin for the whole, and by the rounding of its own corners. */
static brume_bounds add_margin(const brume_bounds *part, const brume_bounds *whole) {
    const float size = glms_vec4_max(glms_vec4_sub(whole->max, whole->min));
    brume_bounds grown = *part;
    for (int axis = 0; axis < 3; axis++) {
        const float reach = BRUME_MAX(-whole->min.raw[axis], whole->max.raw[axis]);
        const float margin = BRUME_BVH_LEAF_MARGIN * size + FLT_EPSILON * reach;
        grown.min.raw[axis] -= margin;
        grown.max.raw[axis] += margin;
    }
    return grown;
}

brume_bounds brume_bvh_leaf_bounds(const brume_bvh_leaf *leaf) {
    const brume_bounds whole = bound_leaf(leaf);
    return add_margin(&whole, &whole);
}

static void split_leaf(const void *user, uint32_t item, int axis, float plane,
                       brume_bounds sides[2]) {
    static const uint8_t edges[5][2] = {{0, 1}, {1, 2}, {2, 0}, {0, 3}, {3, 1}};
    const brume_bvh_leaf *leaf = (const brume_bvh_leaf *)user + item;
    const brume_vec3 corners[4] = {leaf->a, leaf->b, leaf->c, leaf->d};
    sides[0] = sides[1] = brume_bounds_empty();
    for (int i = 0; i < 4; i++)
        include(&sides[corners[i].raw[axis] > plane], corners[i]);
    const brume_bounds whole = brume_bounds_union(&sides[0], &sides[1]);
    for (size_t i = 0; i < BRUME_COUNT(edges); i++) {
        const brume_vec3 from = corners[edges[i][0]], to = corners[edges[i][1]];
        if ((from.raw[axis] > plane) == (to.raw[axis] > plane))
            continue;
        const float along = (plane - from.raw[axis]) / (to.raw[axis] - from.raw[axis]);
        const brume_vec3 crossing = glms_vec3_lerp(from, to, along);
        include(&sides[0], crossing);
        include(&sides[1], crossing);
    }
    for (int side = 0; side < 2; side++)
        sides[side] = add_margin(&sides[side], &whole);
}

brume_mesh_bvh brume_mesh_bvh_build(const brume_mesh_data *mesh) {
    if (mesh->triangle_count == 0)
        return (brume_mesh_bvh){0};
    uint32_t pair_count = 0;
    brume_bvh_leaf *pairs = pair_triangles(mesh, &pair_count);
    brume_bounds *bounds = brume_allocate(pair_count, sizeof *bounds);
    for (uint32_t i = 0; i < pair_count; i++)
        bounds[i] = brume_bvh_leaf_bounds(&pairs[i]);
    /* Reinsertion mixes parts that merely lie close at rest. */
    const bool rigid = !mesh->joint_count && !mesh->morph_count;
    const brume_bvh bvh = brume_bvh_build(&(brume_bvh_input){
        .bounds = bounds,
        .item_count = pair_count,
        .split = rigid ? split_leaf : NULL,
        .user = pairs,
        .thorough = rigid,
    });
    brume_bvh_leaf *leaves = brume_allocate(bvh.leaf_items.count, sizeof *leaves);
    for (size_t i = 0; i < bvh.leaf_items.count; i++)
        leaves[i] = pairs[bvh.leaf_items.items[i]];
    free(bvh.leaf_items.items);
    free(bounds);
    free(pairs);
    return (brume_mesh_bvh){bvh.nodes.items, leaves, bvh.nodes.count, bvh.leaf_items.count};
}
