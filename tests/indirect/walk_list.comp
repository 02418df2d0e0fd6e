#version 460
/* Each thread walks the tree of lamps by chance, and then again to the place that it found. */
#include "gpu/dispatch.glsl"

#include "render/path/sources.glsl"

uniform list_block {
    brume_source_node_buffer nodes;
    brume_vec4_output walks; /* the leaf's first place and its end, and both chances */
    brume_source_tree tree;
    vec3 position;
    uint count;
};

void main() {
    if (thread_index() >= count)
        return;
    float random = unit_from_bits(hash(thread_index())), chance, chance_again;
    uvec2 leaf = walk_tree(tree, nodes, position, BRUME_NONE, random, chance);
    walk_tree(tree, nodes, position, leaf.y - 1u, random, chance_again);
    walks.at[thread_index()] = vec4(leaf, chance, chance_again);
}
