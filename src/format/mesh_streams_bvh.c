/* Only the tree's shape is costly to find, so that is stored. A leaf's corners are copied from its
 * triangles, and the boxes are fitted again, which gives them exactly unless a leaf was cut. */
#include "format/mesh_streams_bvh.h"

#include "format/bvh_mesh.h"

#include <assert.h>

/* Small steps in either direction get small codes. */
static uint32_t fold_sign(uint32_t step) {
    return step << 1 ^ -(step >> 31);
}

static uint32_t unfold_sign(uint32_t code) {
    return code >> 1 ^ -(code & 1);
}

/* Children follow in the order of their parents, so the masks are the whole shape. */
static bool link_nodes(const brume_mesh_data *mesh, const uint8_t *masks, brume_bvh_node *nodes) {
    uint64_t node_count = mesh->bvh_node_count > 0, leaf_count = 0;
    for (uint32_t index = 0; index < mesh->bvh_node_count; index++, masks += 2) {
        if (node_count <= index || masks[0] & masks[1])
            return false;
        nodes[index] = (brume_bvh_node){
            .first_node = node_count, .first_leaf = leaf_count, .step = {{masks[0], masks[1], 0}}};
        node_count += __builtin_popcount(masks[0]);
        leaf_count += __builtin_popcount(masks[1]);
    }
    return node_count == mesh->bvh_node_count && leaf_count == mesh->bvh_leaf_count;
}

static void fit_nodes(const brume_mesh_data *mesh, brume_bvh_node *nodes) {
    brume_bounds *bounds = brume_allocate(mesh->bvh_node_count, sizeof *bounds);
    for (uint32_t index = mesh->bvh_node_count; index-- > 0;) {
        brume_bvh_node *node = &nodes[index];
        uint32_t child = node->first_node, leaf = node->first_leaf;
        brume_bounds slots[BRUME_BVH_WIDTH];
        for (uint32_t slot = 0; slot < BRUME_BVH_WIDTH; slot++) {
            slots[slot] = brume_bounds_empty();
            if (brume_bvh_node_slots(node) >> slot & 1)
                slots[slot] = bounds[child++];
            if (brume_bvh_leaf_slots(node) >> slot & 1)
                slots[slot] = brume_bvh_leaf_bounds(&mesh->bvh_leaves[leaf++]);
        }
        bounds[index] = brume_bvh_fit_node(node, slots);
    }
    free(bounds);
}

/* Null if the masks are not those of a tree of the mesh's size. */
static uint8_t *predict_nodes(const brume_mesh_data *mesh, const uint8_t *masks) {
    brume_bvh_node *nodes = brume_allocate(mesh->bvh_node_count, sizeof *nodes);
    if (!link_nodes(mesh, masks, nodes)) {
        free(nodes);
        return NULL;
    }
    fit_nodes(mesh, nodes);
    return (uint8_t *)nodes;
}

void brume_mesh_streams_add_bvh(brume_mesh_streams *streams, const brume_mesh_data *mesh) {
    uint32_t previous = 0;
    for (uint32_t index = 0; index < mesh->bvh_leaf_count; index++) {
        const brume_bvh_leaf *leaf = &mesh->bvh_leaves[index];
        const brume_uvec3 codes = {{fold_sign(leaf->first_triangle - previous),
                                    fold_sign(leaf->second_triangle - leaf->first_triangle),
                                    leaf->rotations}};
        brume_write_bytes(&streams->leaves, &codes, sizeof codes);
        previous = leaf->first_triangle;
    }
    const size_t count = mesh->bvh_node_count;
    uint8_t *masks = brume_allocate(count, 2);
    for (size_t index = 0; index < count; index++) {
        masks[2 * index] = brume_bvh_node_slots(&mesh->bvh_nodes[index]);
        masks[2 * index + 1] = brume_bvh_leaf_slots(&mesh->bvh_nodes[index]);
    }
    uint8_t *misses = predict_nodes(mesh, masks);
    assert(misses);
    for (size_t byte = 0; byte < count * sizeof(brume_bvh_node); byte++)
        misses[byte] = ((const uint8_t *)mesh->bvh_nodes)[byte] - misses[byte];
    brume_write_bytes(&streams->node_masks, masks, 2 * count);
    brume_write_bytes(&streams->node_misses, misses, count * sizeof(brume_bvh_node));
    free(misses);
    free(masks);
}

static brume_vec3 corner_position(const brume_mesh_data *mesh, uint32_t triangle, uint32_t corner) {
    return mesh->positions[mesh->triangles[triangle].raw[corner % 3]];
}

static bool take_leaves(const brume_uvec3 *codes, brume_mesh_data *mesh) {
    brume_bvh_leaf *leaves = brume_allocate(mesh->bvh_leaf_count, sizeof *leaves);
    mesh->bvh_leaves = leaves;
    uint32_t first = 0;
    for (uint32_t index = 0; index < mesh->bvh_leaf_count; index++) {
        first += unfold_sign(codes[index].x);
        const uint32_t second = first + unfold_sign(codes[index].y), rotations = codes[index].z;
        if (first >= mesh->triangle_count || second >= mesh->triangle_count)
            return false;
        leaves[index] = (brume_bvh_leaf){
            .a = corner_position(mesh, first, rotations & 3),
            .b = corner_position(mesh, first, (rotations & 3) + 1),
            .c = corner_position(mesh, first, (rotations & 3) + 2),
            .d = corner_position(mesh, second, (rotations >> 2) + 2),
            .first_triangle = first,
            .second_triangle = second,
            .part = mesh->triangles[first].w,
            .rotations = rotations,
        };
    }
    return true;
}

bool brume_mesh_streams_take_bvh(brume_mesh_readers *readers, brume_mesh_data *mesh) {
    const size_t count = mesh->bvh_node_count;
    const brume_uvec3 *codes =
        brume_take_items(&readers->leaves, mesh->bvh_leaf_count, sizeof *codes);
    const uint8_t *masks = brume_take_items(&readers->node_masks, count, 2);
    const uint8_t *misses = brume_take_items(&readers->node_misses, count, sizeof(brume_bvh_node));
    /* The limit keeps leaves, which grow the most, in proportion to what was unpacked. */
    if (readers->leaves.failed || readers->node_masks.failed || readers->node_misses.failed ||
        mesh->bvh_leaf_count > (uint64_t)2 * mesh->triangle_count || !take_leaves(codes, mesh))
        return false;
    uint8_t *nodes = predict_nodes(mesh, masks);
    for (size_t byte = 0; nodes && byte < count * sizeof(brume_bvh_node); byte++)
        nodes[byte] += misses[byte];
    mesh->bvh_nodes = (const brume_bvh_node *)nodes;
    return nodes != NULL;
}
