#version 460
/* Refits one level of posed hierarchies, whose deeper levels are done. The nodes come out as
 * brume_bvh_fit_node would make them. */
#include "gpu/dispatch.glsl"

#include "render/deform/deform.glsl"

const float FLOAT_EPSILON = 1.2e-7;

struct box {
    vec3 low, high;
};

box refit_leaf(brume_gpu_pose pose, uint index) {
    brume_bvh_leaf leaf = pose.rest_leaves.at[index];
    uvec4 first = pose.triangles.at[leaf.first_triangle];
    uvec4 second = pose.triangles.at[leaf.second_triangle];
    uint turn = leaf.rotations & 3u;
    leaf.a = pose.positions.at[first[turn]];
    leaf.b = pose.positions.at[first[(turn + 1u) % 3u]];
    leaf.c = pose.positions.at[first[(turn + 2u) % 3u]];
    leaf.d = pose.positions.at[second[((leaf.rotations >> 2) + 2u) % 3u]];
    pose.leaves.at[index] = leaf;
    vec3 low = min(min(leaf.a, leaf.b), min(leaf.c, leaf.d));
    vec3 high = max(max(leaf.a, leaf.b), max(leaf.c, leaf.d));
    vec3 margin = BRUME_BVH_LEAF_MARGIN * largest(high - low) + FLOAT_EPSILON * max(-low, high);
    return box(low - margin, high + margin);
}

void quantize(inout brume_bvh_node node, box whole, box slots[BRUME_BVH_WIDTH]) {
    const float spare_steps = (255.0 - BRUME_BVH_SPAN_STEPS) / 2.0;
    vec3 rounding = abs(whole.low) * FLOAT_EPSILON + 1e-20;
    node.origin =
        whole.low - ((whole.high - whole.low) * (spare_steps / BRUME_BVH_SPAN_STEPS) + rounding);
    vec3 exact_step = (whole.high - node.origin) / (BRUME_BVH_SPAN_STEPS + spare_steps);
    node.step = (floatBitsToUint(exact_step) | 0xffu) + 1u + (node.step & 0xffu);
    vec3 steps_per_unit = 1.0 / uintBitsToFloat(node.step);
    node.planes = uvec4[3](uvec4(0), uvec4(0), uvec4(0));
    for (uint slot = 0u; slot < BRUME_BVH_WIDTH; slot++) {
        vec3 low = (slots[slot].low - node.origin) * steps_per_unit - BRUME_BVH_MARGIN_STEPS;
        vec3 high =
            (slots[slot].high - node.origin) * steps_per_unit + BRUME_BVH_MARGIN_STEPS + 1.0;
        uvec2 shares = slot < 4u ? uvec2(1u << 8u * slot, 0) : uvec2(0, 1u << 8u * (slot - 4u));
        [[unroll]] for (int axis = 0; axis < 3; axis++) node.planes[axis] +=
            uvec4(shares * uint(clamp(low[axis], 0.0, 255.0)),
                  shares * uint(clamp(high[axis], 0.0, 255.0)));
    }
}

void main() {
    brume_gpu_pose pose;
    uint index;
    if (!find_work(pose, index))
        return;
    brume_bvh_node node = pose.rest_nodes.at[index];
    box whole = box(vec3(FAR_AWAY), vec3(-FAR_AWAY)), slots[BRUME_BVH_WIDTH];
    uint child = node.first_node, leaf = node.first_leaf;
    for (uint slot = 0u; slot < BRUME_BVH_WIDTH; slot++) {
        box bounds = box(vec3(FAR_AWAY), vec3(-FAR_AWAY));
        if ((node.step.x & (1u << slot)) != 0u) {
            bounds = box(pose.node_bounds.at[2u * child], pose.node_bounds.at[2u * child + 1u]);
            child++;
        } else if ((node.step.y & (1u << slot)) != 0u) {
            bounds = refit_leaf(pose, leaf++);
        }
        slots[slot] = bounds;
        whole = box(min(whole.low, bounds.low), max(whole.high, bounds.high));
    }
    quantize(node, whole, slots);
    pose.nodes.at[index] = node;
    pose.node_bounds.at[2u * index] = whole.low;
    pose.node_bounds.at[2u * index + 1u] = whole.high;
}
