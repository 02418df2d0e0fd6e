#version 460
/* Traces a list of paths through the surfaces. Smoke and fog only shadow their lights. */
#include "gpu/dispatch.glsl"

#include "render/light/dimming.glsl"
#include "render/path/list.glsl"
#include "render/path/path.glsl"
#include "render/probes/probes.glsl"

float travelled_m;
uint step_count;
bool is_last_vertex;

float passed_by_media(connection link) {
    return link.light == BRUME_NONE ? 1.0
                                    : passed_by_shadowing_media(link.light, link.origin,
                                                                link.direction, link.distance_m);
}

connection reach_light(scatterer at, light_sample light) {
    return connect(at, light);
}

void go_on(inout brume_path_state path, scatterer at) {
    scatter(path, at);
}

bool bends(inout connection link) {
    return false;
}

void record_first_hit(ray_hit hit, float width_m) {
    uint index = thread_index(), flags = paths.at[index].flags & ~BRUME_PATH_RESULTS;
    if ((flags & BRUME_PATH_IS_RELIT) != 0u &&
        abs(hit.distance - paths.at[index].distance_m) > 0.01 * hit.distance)
        paths.at[index].weight = 0.0;
    paths.at[index].distance_m = hit.distance;
    bool is_hit = hit.instance != BRUME_NONE;
    if (is_hit)
        flags |= material_flags_of(hit) |
                 (instance_has(hit.instance, BRUME_TRANSFORM_MOVABLE) ? 0u : BRUME_PATH_HIT_STILL);
    paths.at[index].flags = flags;
    paths.at[index].tint = pack_rgbe(
        is_hit && (flags & BRUME_PATH_IS_SHARP) != 0u ? tint_of(cross_hit(hit, width_m)) : vec3(1));
}

/* Past its first hit, a path may take all that is left from the probes. */
void end_in_probes(brume_path_state path, scatterer at) {
    if (path.scatterings < 2u || path.scatterings >= tracing.most_scatterings ||
        at.specular_chance > 0.5)
        return;
    probe_light light = read_probes(lift_towards_probes(at.point), at.point.normal, at.point.normal,
                                    next_pair(), WISH_FOR_TAIL);
    if (!light.is_known)
        return;
    lobe_albedos albedos = albedos_of(at.material, dot(at.point.normal, at.point.to_eye));
    found_nits += path.weight * (albedos.diffuse + albedos.specular) * light.matte;
    is_last_vertex = true;
}

bool end_segment(inout brume_path_state path, ray_hit hit, out scatterer at) {
    hit.distance = hit.instance == BRUME_NONE ? FAR_AWAY : hit.distance;
    travelled_m += hit.distance;
    float width_m = footprint_after(path.scattered_at, travelled_m, path.spread);
    if (step_count == 0u)
        record_first_hit(hit, width_m);
    bool scatters = meet_scene(path, hit, width_m, at);
    if (WITH(PROBES) && scatters)
        end_in_probes(path, at);
    return scatters;
}

void main() {
    uint index = thread_index();
    if (!is_listed(index))
        return;
    brume_path start = paths.at[index];

    ivec2 pixel = ivec2(start.pixel & 0xffffu, start.pixel >> 16);
    bool is_relit = (start.flags & BRUME_PATH_IS_RELIT) != 0u;
    uint full_count =
        subgroupAdd(uint(!is_relit && ((start.flags & BRUME_PATH_IS_PROBE) == 0u || WITH(PROBES))));
    if (subgroupElect())
        atomicAdd(counters.at[0].full_paths, full_count);
    begin_sequence(hash(start.pixel + hash(frame.seed + list_seed)) + uint(is_relit),
                   frame.sample_index);
    brume_path_state path = brume_path_state(start.origin, start.direction, vec3(1), start.origin,
                                             start.density, start.spread, 1u);
    uint most_steps = is_relit ? 1u : tracing.most_scatterings + BRUME_MOST_PASSED_LAYERS;
    vec3 tail = vec3(0);
    travelled_m = 0.0;
    is_last_vertex = false;
    for (step_count = 0u; step_count < most_steps && is_alive(path) && !is_last_vertex;
         step_count++) {
        advance_path(path, reach_before_sea(path.origin, path.direction), pixel);
        if (step_count == 0u) {
            paths.at[index].found = pack_rgbe(found_nits);
            paths.at[index].lit = pack_rgbe(sampled_nits);
        } else {
            tail += found_nits + sampled_nits;
        }
    }
    if (!is_relit)
        paths.at[index].tail = pack_rgbe(tail);
}
