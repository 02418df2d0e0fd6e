/* A ray against one node and one leaf of a hierarchy. */
#ifndef BRUME_INTERSECT_GLSL
#define BRUME_INTERSECT_GLSL

#include "format/bvh_layout.h"
#include "render/shared/math.glsl"

/* A ray in the space of the level that it is in. Distances stay those of relative space. */
struct local_ray {
    vec3 origin, direction, reciprocal;
    uint octant; /* bit n is set if it runs down axis n */
};

local_ray make_local_ray(vec3 origin, vec3 direction) {
    vec3 reciprocal = safe_reciprocal(direction);
    uvec3 signs = floatBitsToUint(reciprocal) >> 31;
    return local_ray(origin, direction, reciprocal, signs.x | signs.y << 1 | signs.z << 2);
}

/* Converting integers to floats is slow on GPUs, so bytes go straight into the mantissas of half
 * floats, which then hold PLANE_BIAS more. */
const float PLANE_BIAS = 1024.0;

vec4 biased_planes(uint bytes) {
    vec2 even = unpackHalf2x16((bytes & 0x00ff00ffu) | 0x64006400u);
    vec2 odd = unpackHalf2x16(((bytes >> 8) & 0x00ff00ffu) | 0x64006400u);
    return vec4(even.x, odd.x, even.y, odd.y);
}

/* As integers, positive floats keep their order and negative ones stay below zero. */
ivec4 plane_distances(uint bytes, float per_step, float start) {
    return floatBitsToInt(fma(biased_planes(bytes), vec4(per_step), vec4(start)));
}

uint hit_four(uvec3 near_planes, uvec3 far_planes, vec3 per_step, vec3 start, float reach) {
    ivec4 enter = max(max(plane_distances(near_planes.x, per_step.x, start.x),
                          plane_distances(near_planes.y, per_step.y, start.y)),
                      max(plane_distances(near_planes.z, per_step.z, start.z), 0));
    ivec4 leave =
        min(min(plane_distances(far_planes.x, per_step.x, start.x),
                plane_distances(far_planes.y, per_step.y, start.y)),
            min(plane_distances(far_planes.z, per_step.z, start.z), floatBitsToInt(reach)));
    uvec4 bits = mix(uvec4(0), uvec4(1, 2, 4, 8), lessThanEqual(enter, leave));
    return bits.x | bits.y | bits.z | bits.w;
}

/* A bit for each slot whose box the ray meets. Empty slots may be among them. */
uint hit_slots(brume_bvh_node node, local_ray ray, float reach) {
    vec3 per_step = uintBitsToFloat(node.step) * ray.reciprocal;
    vec3 start = (node.origin - ray.origin) * ray.reciprocal - PLANE_BIAS * per_step;
    uvec4 x = ray.reciprocal.x < 0.0 ? node.planes[0].zwxy : node.planes[0];
    uvec4 y = ray.reciprocal.y < 0.0 ? node.planes[1].zwxy : node.planes[1];
    uvec4 z = ray.reciprocal.z < 0.0 ? node.planes[2].zwxy : node.planes[2];
    return hit_four(uvec3(x.x, y.x, z.x), uvec3(x.z, y.z, z.z), per_step, start, reach) |
           hit_four(uvec3(x.y, y.y, z.y), uvec3(x.w, y.w, z.w), per_step, start, reach) << 4;
}

/* Moves bit n to n ^ octant, so that lower bits are nearer. */
uint order_by_octant(uint slots, uint octant) {
    slots = (octant & 1u) != 0u ? (slots & 0x55u) << 1 | (slots & 0xaau) >> 1 : slots;
    slots = (octant & 2u) != 0u ? (slots & 0x33u) << 2 | (slots & 0xccu) >> 2 : slots;
    return (octant & 4u) != 0u ? (slots & 0x0fu) << 4 | slots >> 4 : slots;
}

/* Two axes across the ray, of any length. */
mat2x3 axes_across(vec3 direction) {
    vec3 first = abs(direction.x) > abs(direction.z) ? vec3(-direction.y, direction.x, 0)
                                                     : vec3(0, -direction.z, direction.y);
    first *= inversesqrt(dot(first, first));
    return mat2x3(first, cross(direction, first));
}

/* A corner lands in the same place for every triangle that shares it, and an edge's side is exactly
 * opposite for its two triangles, so no ray slips between them. After Woop, Benthin and Wald,
 * "Watertight Ray/Triangle Intersection", 2013. */
vec2 project_corner(vec3 offset, mat2x3 axes) {
    precise vec2 corner =
        vec2(fma(offset.x, axes[0].x, fma(offset.y, axes[0].y, offset.z * axes[0].z)),
             fma(offset.x, axes[1].x, fma(offset.y, axes[1].y, offset.z * axes[1].z)));
    return corner;
}

float side_of_edge(vec2 from, vec2 to) {
    precise float side = from.x * to.y - from.y * to.x;
    return side;
}

/* The unnormalised weights of (a, b, c) and of (b, a, d). */
mat2x3 leaf_weights(brume_bvh_leaf leaf, local_ray ray) {
    mat2x3 axes = axes_across(ray.direction);
    vec2 a = project_corner(leaf.a - ray.origin, axes);
    vec2 b = project_corner(leaf.b - ray.origin, axes);
    vec2 c = project_corner(leaf.c - ray.origin, axes);
    vec2 d = project_corner(leaf.d - ray.origin, axes);
    float shared_side = side_of_edge(a, b);
    return mat2x3(side_of_edge(b, c), side_of_edge(c, a), shared_side, side_of_edge(a, d),
                  side_of_edge(d, b), -shared_side);
}

bool is_inside(vec3 weights) {
    float low = smallest(weights), high = largest(weights);
    return (low >= 0.0) != (high <= 0.0);
}

/* By the plane, which stays exact on a floor however large it is. */
float distance_to_triangle(vec3 a, vec3 b, vec3 apex, local_ray ray) {
    vec3 normal = cross(b - a, apex - a);
    return dot(normal, a - ray.origin) / dot(normal, ray.direction);
}

#endif
