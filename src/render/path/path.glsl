/* One step of a path: a segment, the light that is sampled where it ends, and the next direction.
 * Both kinds of finding a source are weighed by multiple importance sampling. */
#ifndef BRUME_PATH_GLSL
#define BRUME_PATH_GLSL

#include "render/path/emitters.glsl"
#include "render/path/hit.glsl"
#include "render/path/light_sampling.glsl"
#include "render/path/path_layout.h"
#include "render/path/sky_sampling.glsl"

uniform path_block {
    brume_path_settings tracing;
};

/* What a step adds, after the path's weight: at the segment's end, and from the lights sampled
 * there. */
vec3 found_nits, sampled_nits;

/* The shader that includes this defines these. The first follows a segment to its end, with the
 * help of meet_scene, and is true if the path scatters there. */
bool end_segment(inout brume_path_state path, ray_hit hit, out scatterer at);
/* With the help of connect, and of scatter. */
connection reach_light(scatterer at, light_sample light);
void go_on(inout brume_path_state path, scatterer at);
/* True if it has changed a link that nothing blocks into its next stretch. */
bool bends(inout connection link);
float passed_by_media(connection link);

bool is_alive(brume_path_state path) {
    return largest(path.weight) > 0.0;
}

/* Goes on through a see-through surface with the light that the ray's own chance left out. */
bool passes_through(inout brume_path_state path, surface_point point, surface_coverage coverage) {
    float free = chance_to_pass(coverage),
          cosine = seeks_layers ? dot(point.normal, point.to_eye) : 1.0;
    vec3 rest = max(passed_light(coverage, cosine) - free, 0.0) / max(1.0 - free, 1e-6);
    float chance = min(largest(rest), 0.75);
    if (next_pair().x >= chance) {
        path.weight /= 1.0 - chance;
        return false;
    }
    path.weight *= rest / chance;
    path.origin = point.position - point.geometric_normal * point.error_m;
    return true;
}

/* The camera does not draw the back of a single-sided layer. */
bool is_culled(pixel_crossing at, vec3 direction) {
    return (materials.at[at.triangle.material].flags & BRUME_MATERIAL_DOUBLE_SIDED) == 0u &&
           (dot(at.crossing.normal, direction) > 0.0) !=
               is_mirrored(instances.at[at.triangle.instance].transform);
}

/* Ends a segment in the sky, or on a surface whose textures are averaged over `width_m`. */
bool meet_scene(inout brume_path_state path, ray_hit hit, float width_m, out scatterer at) {
    if (hit.instance == BRUME_NONE) {
        found_nits += path.weight * find_sky(path.direction, path.density);
        path.weight = vec3(0);
        return false;
    }
    pixel_crossing crossed = cross_hit(hit, width_m);
    surface_point point = locate_hit(crossed, path.direction);
    surface_material material;
    vec3 emission_texel = evaluate_crossing(crossed, 1u, point, material);
    surface_coverage coverage = coverage_of_hit(crossed.triangle, hit.weights);
    if (seeks_layers && is_culled(crossed, path.direction)) {
        path.origin = point.position - point.geometric_normal * point.error_m;
        return false;
    }
    found_nits += path.weight * weight_of_stop(coverage) *
                  (seeks_layers ? show_to_camera(crossed, emission_texel, material)
                                : find_emission(hit.instance, hit.triangle, hit.weights,
                                                path.scattered_at, path.density));
    if (WITH(HOLES) && coverage.glass > 0.0 && passes_through(path, point, coverage))
        return false;
    path.weight *= material.unlit ? 0.0 : weight_of_stop(coverage);
    material.transmission = coverage.transmission;
    /* A mirror seen by a wide lobe would turn every small light into fireflies. */
    material.roughness = max(material.roughness, tracing.most_added_roughness * sqrt(path.spread));
    at = surface_scatterer(point, material);
    return true;
}

/* Near and distant sources get a ray each, or a sun outside would starve the lamps of a room. */
void sample_sources(scatterer at, vec3 weight, out connection distant, out connection near) {
    vec2 picks = next_pair(), random = next_pair(), choices = next_pair();
    distant = either_of(reach_light(at, sample_suns(at, picks.y, random)),
                        reach_light(at, sample_sky(picks, random)), choices.x);
    near = either_of(reach_light(at, sample_lamps(at, picks, random)),
                     reach_light(at, sample_emitters(at.point.position, picks, random)), choices.y);
    distant.nits *= weight;
    near.nits *= weight;
    if (frame.faint_light > 0.0) {
        /* The cache averages many paths. */
        const float tolerance = 2.0;
        vec2 lots = next_pair();
        distant = thin_out(distant, tolerance, lots.x);
        near = thin_out(near, tolerance, lots.y);
    }
}

/* Paths that have grown dim play Russian roulette. */
void scatter(inout brume_path_state path, scatterer at) {
    float spread;
    path.direction = sample_scattering(at, next_pair(), spread);
    vec4 scattered = evaluate_scattering(at, path.direction);
    path.weight *= scattered.a > 0.0 ? scattered.rgb / scattered.a : vec3(0);
    path.density = scattered.a;
    path.spread = max(path.spread, spread);
    path.scattered_at = at.point.position;
    path.origin = leave_surface(at.point, path.direction);
    path.scatterings++;

    float survival = path.scatterings > 2u ? saturate(4.0 * largest(path.weight)) : 1.0;
    bool is_futile = path.scatterings == tracing.most_scatterings && tracing.rays_find_light == 0u;
    path.weight = next_pair().x < survival && !is_futile ? path.weight / survival : vec3(0);
}

scene_ray shadow_ray_of(connection link, ivec2 pixel) {
    bool pierces = link.light != BRUME_NONE && light_has(link.light, BRUME_LIGHT_PIERCES_SURFACES);
    return scene_ray(link.origin, link.direction, pierces ? 0.0 : link.distance_m, pixel);
}

/* The segment and its shadow rays go round one loop, so that the traversal is compiled once. */
void advance_path(inout brume_path_state path, float reach_m, ivec2 pixel) {
    found_nits = sampled_nits = vec3(0);
    scene_ray ray = scene_ray(path.origin, path.direction, reach_m, pixel);
    connection link = NO_CONNECTION, waiting = NO_CONNECTION;
    [[dont_unroll]] for (bool is_shadow = false;; is_shadow = true) {
        crossing_seed = sequence_seed;
        ray_hit hit = traverse(ray, is_shadow);
        scatterer at;
        if (is_shadow) {
            link.nits *= hit.instance == BRUME_NONE ? passed_share : vec3(0);
            if (largest(link.nits) > 0.0 && !bends(link)) {
                sampled_nits += link.nits * passed_by_media(link);
                link.nits = vec3(0);
            }
        } else if (end_segment(path, hit, at)) {
            if (path.scatterings < tracing.most_scatterings && is_alive(path)) {
                sample_sources(at, path.weight, link, waiting);
                go_on(path, at);
            } else {
                path.weight = vec3(0);
            }
        }
        seeks_layers = false;
        if (!(largest(link.nits) > 0.0)) {
            link = waiting;
            waiting.nits = vec3(0);
        }
        if (!(largest(link.nits) > 0.0))
            return;
        ray = shadow_ray_of(link, pixel);
    }
}

#endif
