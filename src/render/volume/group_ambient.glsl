/* The light around each volume, for one group of pixels. A run of 16 threads takes one point in a
 * volume that the group sees, and each of them reads one of its eight probes, forwards or
 * backwards. */
#ifndef BRUME_GROUP_AMBIENT_GLSL
#define BRUME_GROUP_AMBIENT_GLSL

#include "render/probes/ambient.glsl"
#include "render/volume/media.glsl"
#include "render/volume/volumes.glsl"

/* Volumes whose numbers are equal modulo this share a point. */
const uint AMBIENT_RUNS = 4u, AMBIENT_RUN_THREADS = 16u;

shared uint ambient_claims[AMBIENT_RUNS]; /* a volume plus one, or 0 */
shared vec4 ambient_taps[GROUP_SIZE];
shared vec3 ambient_of_runs[AMBIENT_RUNS];

/* The mean of the first and the last points that the pixels have in this run's volumes, and the
 * anisotropy there. A random point would show as blocks, since smoke keeps little history. */
vec4 find_ambient_point(ivec2 pixel, uint stratum_count) {
    uint lane = gl_LocalInvocationIndex, run = lane / AMBIENT_RUN_THREADS;
    if (lane < AMBIENT_RUNS)
        ambient_claims[lane] = 0u;
    barrier();
    uvec2 runs = uvec2(BRUME_NONE);
    vec2 per_m = vec2(0);
    for (int end = 0; end < 2 && stratum_count > 0u; end++) {
        uint stratum = uint(end) * (stratum_count - 1u),
             volume = load_point_pair(pixel, stratum).volumes.x;
        runs[end] = volume % AMBIENT_RUNS;
        per_m[end] = 1.0 / max(load_point_depth(pixel, stratum), 1e-9);
        atomicMax(ambient_claims[runs[end]], volume + 1u);
    }
    [[unroll]] for (uint i = 0u; i < AMBIENT_RUNS; i++) {
        vec2 offers = vec2(equal(runs, uvec2(i)));
        vec4 sums = subgroupAdd(
            vec4((offers.x + offers.y) * vec3(vec2(pixel) + 0.5, 1), dot(offers, per_m)));
        if (subgroupElect())
            ambient_taps[gl_SubgroupID * AMBIENT_RUNS + i] = sums;
    }
    barrier();
    vec4 sums = vec4(1e-20);
    for (uint i = 0u; i < gl_NumSubgroups; i++)
        sums += ambient_taps[i * AMBIENT_RUNS + run];
    barrier();
    camera_ray ray = ray_at(frame.camera, sums.xy / sums.z);
    vec3 lobes = volumes.at[max(ambient_claims[run], 1u) - 1u].lobes;
    return vec4(ray.origin + sums.z / sums.w * ray.direction, mix(lobes.x, lobes.y, lobes.z));
}

/* Weighted light, and its weight. The two directions stand for the phase function's two halves,
 * around the probe's mean. */
vec4 tap_ambient(probe_cell cell, vec4 point) {
    uint lane = gl_LocalInvocationIndex, slot;
    float weight = weigh_probe(cell, lane % 8u, slot), side = (lane & 8u) != 0u ? -1.0 : 1.0;
    if (weight <= 0.0)
        return vec4(0);
    vec3 direction = side * (frame.camera.orthographic != 0u ? frame.camera.forward : point.xyz);
    vec3 matte = unpack_rgbe(
        probe_texels
            .at[probe_texel(slot, direction,
                            fract(float(lane % 8u) * vec2(0.125, 0.375) + 0.0625) - 0.5)]
            .matte);
    return weight *
           vec4(unpack_rgbe(probes.at[slot].mean) + side * lean_of_phase(point.w) * matte, 1);
}

/* Every thread of the group must call it, and gets the sum over its run. */
vec4 sum_over_run(vec4 tap) {
    uint lane = gl_LocalInvocationIndex, first = lane - lane % AMBIENT_RUN_THREADS;
    /* Every subgroup has at least four threads. */
    tap += subgroupShuffleXor(tap, 1u);
    ambient_taps[lane] = tap + subgroupShuffleXor(tap, 2u);
    barrier();
    vec4 sum = vec4(0);
    [[unroll]] for (uint i = 0u; i < AMBIENT_RUN_THREADS; i += 4u) sum += ambient_taps[first + i];
    barrier();
    return sum;
}

/* Without probes, each thread traces one cone through the global field. */
void gather_open_sky(ivec2 pixel, uint stratum_count) {
    uint lane = gl_LocalInvocationIndex, run = lane / AMBIENT_RUN_THREADS;
    vec3 position = find_ambient_point(pixel, stratum_count).xyz;
    vec2 random = spread_evenly(lane % AMBIENT_RUN_THREADS, AMBIENT_RUN_THREADS,
                                blue_noise_pair(ivec2(0), NOISE_PROBE));
    vec4 sums = sum_over_run(ambient_claims[run] != 0u ? weigh_cone_in_medium(position, random).xyxy
                                                       : vec4(1));
    if (lane % AMBIENT_RUN_THREADS == 0u)
        ambient_of_runs[run] = open_sky_in_medium() * (sums.x / sums.y);
    barrier();
}

void gather_probes(ivec2 pixel, uint stratum_count) {
    uint lane = gl_LocalInvocationIndex, run = lane / AMBIENT_RUN_THREADS;
    vec4 point = find_ambient_point(pixel, stratum_count), total = vec4(0);
    bool is_in_range = false;
    for (uint cascade = 0u; cascade < BRUME_PROBE_CASCADES; cascade++) {
        probe_cell cell;
        bool is_read = ambient_claims[run] != 0u && total.a < ENOUGH_PROBE_WEIGHT &&
                       find_probe_cell(cascade, point.xyz, cell);
        if (is_read && lane % AMBIENT_RUN_THREADS == 0u)
            wish_for(cell, WISH_TO_SEE);
        is_in_range = is_in_range || is_read;
        total +=
            sum_over_run(is_read ? say_of_cascade(total.a) * tap_ambient(cell, point) : vec4(0));
    }
    if (lane % AMBIENT_RUN_THREADS == 0u)
        ambient_of_runs[run] = is_in_range && probe_grids.is_guessing == 0u
                                   ? max(total.rgb, 0.0) / max(total.a, LEAST_PROBE_WEIGHT)
                                   : open_sky_in_medium();
    barrier();
}

/* Every thread of the group must call it. */
void gather_ambient(ivec2 pixel, uint stratum_count) {
    if (WITH(PROBES))
        gather_probes(pixel, stratum_count);
    else if (WITH(OCCLUSION))
        gather_open_sky(pixel, stratum_count);
}

/* A volume that no pixel offered takes the light of one that was. */
vec3 ambient_around(uint volume) {
    if (!WITH(PROBES) && !WITH(OCCLUSION))
        return open_sky_in_medium();
    for (uint i = 1u; i < AMBIENT_RUNS && ambient_claims[volume % AMBIENT_RUNS] == 0u; i++)
        volume++;
    return ambient_of_runs[volume % AMBIENT_RUNS];
}

#endif
