/* A ray through Brume's own two levels of hierarchies. It is a part of rays.glsl. */
#include "render/rays/intersect.glsl"

uniform rays_block {
    brume_bvh_node_buffer top_nodes;
    brume_ray_instance_buffer top_leaves;
    vec3 eye_top;
};

const uint RAY_STACK_SIZE = 32u, MOST_PUSHES_A_STEP = 3u;

/* The children of one node that are still to be visited, all nodes or all leaves. x is the first
 * child. y holds the pending ones in byte 0, and in byte 1 the slots that hold such children. */
#define child_set uvec2
const uint SET_OF_LEAVES = 1u << 16;

bool is_pending(child_set children) {
    return (children.y & 0xffu) != 0u;
}

uint take_child(inout child_set children, uint octant) {
    uint slot = uint(findLSB(children.y)) ^ octant;
    children.y &= children.y - 1u;
    return children.x + uint(bitCount(bitfieldExtract(children.y, 8, int(slot))));
}

vec3 unrotate(vec3 weights, uint turn) {
    return turn == 0u ? weights : turn == 1u ? weights.zxy : weights.yzx;
}

void hit_leaf(brume_bvh_leaf leaf, local_ray ray, uint instance, ivec2 pixel, const bool any_hit,
              inout ray_hit hit) {
    mat2x3 both = leaf_weights(leaf, ray);
    uint inside = uint(is_inside(both[0])) | uint(is_inside(both[1]) && leaf.d != leaf.a) << 1;
    /* A ray exactly through their shared edge must not be dimmed by both. */
    if (WITH(HOLES) && inside == 3u && both[0].z == 0.0)
        inside = 1u;
    for (; inside != 0u; inside &= inside - 1u) {
        bool first = (inside & 1u) != 0u;
        float distance = distance_to_triangle(leaf.a, leaf.b, first ? leaf.c : leaf.d, ray);
        if (!(distance > 0.0 && distance < hit.distance))
            continue;
        vec3 weights =
            first ? unrotate(both[0], leaf.rotations & 3u) : unrotate(both[1], leaf.rotations >> 2);
        ray_hit found = ray_hit(distance, bitfieldExtract(instance, 0, int(BRUME_RAY_HOLES_SHIFT)),
                                first ? leaf.first_triangle : leaf.second_triangle,
                                weights / dot(weights, vec3(1)));
        if (WITH(HOLES) && (instance >> BRUME_RAY_HOLES_SHIFT + leaf.part % 8u & 1u) != 0u
                ? is_stopped(found, pixel, any_hit)
                : !seeks_layers)
            hit = found;
    }
}

local_ray enter_instance(brume_ray_instance leaf, scene_ray ray) {
    brume_gpu_position position =
        brume_gpu_position(translation_of(leaf.mesh_from_world), leaf.translation_low);
    vec3 offset = ray.origin - offset_between(frame.camera.position, position);
    return make_local_ray(transform_vector(leaf.mesh_from_world, offset),
                          transform_vector(leaf.mesh_from_world, ray.direction));
}

/* Where this thread's traversal is. */
const child_set ROOT_SET = child_set(0, 1), EMPTY_SET = child_set(0);
child_set ray_stack[RAY_STACK_SIZE], next_nodes, next_leaves;
uint stack_depth;
uint entered_instance, entered_depth; /* BRUME_NONE in the top level */
local_ray level_ray;
brume_bvh_node_buffer level_nodes;
brume_bvh_leaf_buffer level_leaves;

void push_if_pending(child_set children) {
    if (is_pending(children))
        ray_stack[stack_depth++] = children;
}

void return_to_top(scene_ray ray) {
    level_ray = make_local_ray(ray.origin + eye_top, ray.direction);
    entered_instance = entered_depth = BRUME_NONE;
    level_nodes = top_nodes;
}

ray_hit begin_traversal(scene_ray ray) {
    return_to_top(ray);
    level_leaves = brume_bvh_leaf_buffer(0ul);
    next_nodes = ROOT_SET;
    next_leaves = EMPTY_SET;
    stack_depth = 0u;
    return ray_hit(ray.reach, BRUME_NONE, BRUME_NONE, vec3(0));
}

void visit_node(float reach) {
    brume_bvh_node node = level_nodes.at[take_child(next_nodes, level_ray.octant)];
    push_if_pending(next_nodes);
    uint slots = hit_slots(node, level_ray, reach);
    uvec2 kinds = node.step.xy & 0xffu;
    next_nodes = child_set(node.first_node,
                           order_by_octant(slots & kinds.x, level_ray.octant) | kinds.x << 8);
    next_leaves = child_set(node.first_leaf, (slots & kinds.y) | kinds.y << 8 | SET_OF_LEAVES);
}

void visit_instance(scene_ray ray) {
    brume_ray_instance leaf = top_leaves.at[take_child(next_leaves, 0u)];
    push_if_pending(next_nodes);
    push_if_pending(next_leaves);
    level_ray = enter_instance(leaf, ray);
    entered_instance = leaf.instance;
    entered_depth = stack_depth;
    level_nodes = leaf.nodes;
    level_leaves = leaf.leaves;
    next_nodes = ROOT_SET;
    next_leaves = EMPTY_SET;
}

void pop_children(scene_ray ray) {
    if (stack_depth == entered_depth)
        return_to_top(ray);
    child_set next = ray_stack[--stack_depth];
    next_nodes = next.y < SET_OF_LEAVES ? next : EMPTY_SET;
    next_leaves = next.y < SET_OF_LEAVES ? EMPTY_SET : next;
}

/* One step serves both levels, so that threads in either share its node test. False at the end. */
bool advance_traversal(scene_ray ray, const bool any_hit, inout ray_hit hit) {
    if (is_pending(next_nodes))
        visit_node(hit.distance);
    if (entered_instance != BRUME_NONE) {
        while (is_pending(next_leaves))
            hit_leaf(level_leaves.at[take_child(next_leaves, 0u)], level_ray, entered_instance,
                     ray.pixel, any_hit, hit);
    } else if (is_pending(next_leaves)) {
        visit_instance(ray);
    }
    if (!is_pending(next_nodes) && stack_depth > 0u)
        pop_children(ray);
    bool overflows = stack_depth + MOST_PUSHES_A_STEP > RAY_STACK_SIZE;
    if (overflows)
        atomicAdd(counters.at[0].ray_stack_overflows, 1u);
    return (is_pending(next_nodes) || is_pending(next_leaves)) && !overflows &&
           !(any_hit && hit.instance != BRUME_NONE);
}

ray_hit find_hit(scene_ray ray, const bool any_hit) {
    ray_hit hit = begin_traversal(ray);
    for (bool goes_on = true; goes_on;)
        goes_on = advance_traversal(ray, any_hit, hit);
    return hit;
}
