/* Closest-hit and any-hit rays through the scene, in relative space. Both sides of a triangle stop
 * them. Some drivers compile each call anew and slowly, so keep them few. */
#ifndef BRUME_RAYS_GLSL
#define BRUME_RAYS_GLSL

#include "render/rays/rays_layout.h"
#include "render/scene/coverage.glsl"

struct scene_ray {
    vec3 origin, direction;
    float reach; /* in lengths of `direction`, as is a hit's distance */
    ivec2 pixel; /* whose noise decides on see-through surfaces */
};

struct ray_hit {
    float distance;          /* the ray's reach if it hit nothing */
    uint instance, triangle; /* BRUME_NONE if it hit nothing */
    vec3 weights;
};

/* What an any-hit ray has left after the see-through surfaces that it has crossed. */
vec3 passed_share;
uvec4 crossed_keys; /* the latest of them, since a cut triangle lies in several leaves */

/* Rays of one pixel that may cross the same surface need different values. */
uint crossing_seed = 0u;
/* While it is set, closest-hit rays meet only what the camera draws as see-through layers. */
bool seeks_layers = false;

/* How often a closest-hit ray gets through. Its tracer makes up for what passes besides: a tint, or
 * for the camera, all that depends on the angle. */
float chance_to_pass(surface_coverage coverage) {
    return seeks_layers ? 1.0 - coverage.alpha : smallest(passed_light(coverage, 1.0));
}

/* A see-through surface dims an any-hit ray, and stops a closest-hit ray by chance. */
bool is_stopped(ray_hit hit, ivec2 pixel, const bool any_hit) {
    scene_triangle triangle = load_triangle(hit.instance, hit.triangle);
    if (!has_holes(triangle.material))
        return !seeks_layers;
    uint key = hash(hit.triangle + hash(hit.instance));
    if (any(equal(crossed_keys, uvec4(key))))
        return false;
    crossed_keys = uvec4(key, crossed_keys.xyz);
    surface_coverage coverage =
        coverage_at(triangle, triangle_point(hit.weights, vec3(0), vec3(0)));
    if (!any_hit)
        return !(seeks_layers && is_opaque(coverage)) &&
               strided_noise(pixel, key + crossing_seed, 0x9e3779b9u + (key >> 8)) >=
                   chance_to_pass(coverage);
    passed_share *= passed_light(coverage, 1.0);
    return largest(passed_share) < BRUME_OPAQUE_BELOW;
}

/* Either defines find_hit. */
#ifdef RAY_QUERIES
#include "render/rays/queries.glsl"
#else
#include "render/rays/traversal.glsl"
#endif

ray_hit traverse(scene_ray ray, const bool any_hit) {
    passed_share = vec3(1);
    crossed_keys = uvec4(0);
    return find_hit(ray, any_hit);
}

ray_hit trace_closest(scene_ray ray) {
    return traverse(ray, false);
}

/* The share of light that gets through. */
vec3 trace_shadow(scene_ray ray) {
    bool blocked = traverse(ray, true).instance != BRUME_NONE;
    return blocked ? vec3(0) : passed_share;
}

#endif
