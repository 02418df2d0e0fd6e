#include "image/huffman.h"

#include "base/memory.h"

#include <assert.h>

/* The leaves come first, lightest first, and then their parents in the order of their making. */
typedef struct tree_node {
    uint32_t weight;
    uint16_t symbol, parent, depth;
} tree_node;

static int compare_leaves(const void *first, const void *second) {
    const tree_node *a = first, *b = second;
    return a->weight != b->weight ? (a->weight < b->weight ? -1 : 1) : a->symbol - b->symbol;
}

/* Parents are made in order of weight too, so the lightest node heads one of two queues (van
 * Leeuwen, 1976). Gives the greatest depth. */
static uint32_t grow_tree(tree_node *nodes, uint32_t leaf_count) {
    const uint32_t root = 2 * leaf_count - 2;
    uint32_t next_leaf = 0, next_parent = leaf_count, greatest_depth = 0;
    for (uint32_t parent = leaf_count; parent <= root; parent++) {
        nodes[parent] = (tree_node){0};
        for (int side = 0; side < 2; side++) {
            const bool takes_leaf =
                next_leaf < leaf_count &&
                (next_parent == parent || nodes[next_leaf].weight <= nodes[next_parent].weight);
            tree_node *child = &nodes[takes_leaf ? next_leaf++ : next_parent++];
            child->parent = parent;
            nodes[parent].weight += child->weight;
        }
    }
    for (uint32_t node = root; node-- > 0;) {
        nodes[node].depth = nodes[nodes[node].parent].depth + 1;
        greatest_depth = BRUME_MAX(greatest_depth, nodes[node].depth);
    }
    return greatest_depth;
}

/* RFC 1951, section 3.2.2. */
static void assign_bits(brume_huffman_code *codes) {
    uint32_t length_counts[BRUME_HUFFMAN_LONGEST + 1] = {0}, next[BRUME_HUFFMAN_LONGEST + 1] = {0};
    for (int symbol = 0; symbol < BRUME_HUFFMAN_SYMBOLS; symbol++)
        length_counts[codes[symbol].length]++;
    for (int length = 2; length <= BRUME_HUFFMAN_LONGEST; length++)
        next[length] = (next[length - 1] + length_counts[length - 1]) << 1;
    for (brume_huffman_code *code = codes; code < codes + BRUME_HUFFMAN_SYMBOLS; code++)
        code->bits = brume_reverse_bits(next[code->length]++, code->length);
}

void brume_huffman_build(const uint32_t counts[BRUME_HUFFMAN_SYMBOLS],
                         brume_huffman_code codes[BRUME_HUFFMAN_SYMBOLS]) {
    tree_node nodes[2 * BRUME_HUFFMAN_SYMBOLS] = {0};
    uint32_t leaf_count = 0;
    for (int symbol = 0; symbol < BRUME_HUFFMAN_SYMBOLS; symbol++) {
        codes[symbol] = (brume_huffman_code){0};
        if (counts[symbol])
            nodes[leaf_count++] = (tree_node){.weight = counts[symbol], .symbol = symbol};
    }
    assert(leaf_count >= 2);
    qsort(nodes, leaf_count, sizeof *nodes, compare_leaves);
    /* Making the rarest symbols likelier flattens the tree at little cost, and keeps the order. */
    for (uint32_t least = 2; grow_tree(nodes, leaf_count) > BRUME_HUFFMAN_LONGEST; least *= 2)
        for (uint32_t leaf = 0; leaf < leaf_count; leaf++)
            nodes[leaf].weight = BRUME_MAX(nodes[leaf].weight, least);
    for (uint32_t leaf = 0; leaf < leaf_count; leaf++)
        codes[nodes[leaf].symbol].length = nodes[leaf].depth;
    assign_bits(codes);
}
