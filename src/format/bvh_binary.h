/* The binary tree that a wide one is collapsed from. */
#pragma once

#include "format/bvh.h"

typedef struct brume_binary_node {
    brume_bounds bounds;
    uint32_t parent, children[2];
    uint32_t item; /* BRUME_NONE unless it is a leaf */
} brume_binary_node;

/* Not every entry of `nodes` is in the tree. */
typedef struct brume_binary_tree {
    brume_binary_node *nodes;
    uint32_t capacity, root;
} brume_binary_tree;

/* There must be an item. The caller frees `nodes`. */
brume_binary_tree brume_binary_tree_build(const brume_bvh_input *input);

/* Lists the tree's nodes, each before its children. The caller frees the list. */
uint32_t *brume_binary_tree_list(const brume_binary_tree *tree, uint32_t *count);

/* Moves subtrees to where they cost less. */
void brume_binary_tree_improve(brume_binary_tree *tree);
