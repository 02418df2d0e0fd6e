#version 460
/* Each listed pixel samples its lobe. A few list a full path; the others trace to the first hit.
 * All of them sample emitters and the sky, which the passes for direct light leave out. */
#include "gpu/dispatch.glsl"

#include "render/indirect/lobe.glsl"
#include "render/indirect/path_chance.glsl"
#include "render/path/emitters.glsl"
#include "render/path/hit.glsl"
#include "render/path/list.glsl"
#include "render/path/sky_sampling.glsl"

struct sampled_ray {
    vec3 origin, direction, weight;
    float density, spread;
};

bool samples_sources() {
    return (VARIANT & (BRUME_WITH_EMITTERS | BRUME_WITH_SKY_TABLE)) != 0u;
}

connection sample_sources(ivec2 pixel, first_lobe lobe) {
    if (!samples_sources())
        return NO_CONNECTION;
    begin_sequence(hash(seed_of_pixel(pixel) ^ hash(~frame.seed)), frame.sample_index);
    vec2 picks = vec2(blue_noise(pixel, NOISE_CASCADE), next_pair().x), random = next_pair();
    connection link =
        either_of(connect(lobe.at, sample_emitters(lobe.at.point.position, picks, random)),
                  connect(lobe.at, sample_sky(next_pair(), random)), next_pair().x);
    link = thin_out(link, 1.0, next_pair().x);
    link.nits /= lobe.albedo;
    return link;
}

uint list_path(ivec2 pixel, first_lobe lobe, sampled_ray ray) {
    float chance = chance_of_path(lobe.rank);
    if (lot_of(pixel) >= chance)
        return BRUME_NONE;
    return append_path(brume_path(ray.origin, ray.density, ray.direction, ray.spread,
                                  seed_of_pixel(pixel), lobe.flags, 1.0 / chance, 0.0, 0u, 0u, 0u,
                                  0u));
}

vec3 meet_first_hit(sampled_ray ray, ray_hit hit, inout brume_first_ray record) {
    record.distance_m = hit.instance == BRUME_NONE ? FAR_AWAY : hit.distance;
    if (hit.instance == BRUME_NONE)
        return find_sky(ray.direction, ray.density);
    record.flags |= material_flags_of(hit);
    if ((record.flags & BRUME_PATH_IS_SHARP) != 0u)
        record.tint = pack_rgbe(
            tint_of(cross_hit(hit, footprint_after(ray.origin, hit.distance, ray.spread))));
    vec3 nits = find_emission(hit.instance, hit.triangle, hit.weights, ray.origin, ray.density);
    return largest(nits) > 0.0 ? nits * weight_of_stop(coverage_of_hit(
                                            load_triangle(hit.instance, hit.triangle), hit.weights))
                               : nits;
}

vec3 trace_both(ivec2 pixel, connection link, sampled_ray ray, bool wants_hit,
                inout brume_first_ray record) {
    vec3 light = vec3(0);
    if (samples_sources() && largest(link.nits) > 0.0)
        light = link.nits *
                trace_shadow(scene_ray(link.origin, link.direction, link.distance_m, pixel));
    if (wants_hit)
        light += ray.weight *
                 meet_first_hit(
                     ray,
                     trace_closest(scene_ray(ray.origin, ray.direction,
                                             reach_before_sea(ray.origin, ray.direction), pixel)),
                     record);
    return light;
}

void main() {
    ivec2 pixel;
    first_lobe lobe;
    if (!find_traced_pixel(pixel) || !choose_lobe(pixel, lobe))
        return;
    sampled_ray ray;
    ray.direction = sample_scattering(lobe.at, blue_noise_pair(pixel, NOISE_BOUNCE), ray.spread);
    vec4 scattered = evaluate_scattering(lobe.at, ray.direction);
    ray.origin = leave_surface(lobe.at.point, ray.direction);
    ray.density = scattered.a;
    ray.weight = scattered.a > 0.0 ? scattered.rgb / (scattered.a * lobe.albedo) : vec3(0);

    brume_first_ray record = brume_first_ray(
        0u, pack_rgbe(ray.weight), pack_rgbe(vec3(1)), pack_direction(ray.direction), FAR_AWAY,
        list_path(pixel, lobe, ray), packHalf2x16(vec2(ray.spread, lobe.chance)),
        lobe.flags | BRUME_RAY_HAS_SURFACE | lobe.rank << BRUME_RAY_RANK_SHIFT);
    record.light = pack_rgbe(trace_both(pixel, sample_sources(pixel, lobe), ray,
                                        record.path == BRUME_NONE && scattered.a > 0.0, record));
    first_rays.at[index_of_pixel(pixel)] = record;
}
