#version 460
/* A group blends one probe's new paths into its radiance and depth, and convolves its irradiance.
 */
#include "gpu/dispatch.glsl"

#include "render/probes/update.glsl"
#include "render/sky/sky.glsl"

/* After 8 frames, 4% of the old light is left, however often the probe was traced in them. */
const float FADING_FRAMES = 2.5;
/* In spacings. No point that a probe serves is farther than the diagonal of a cell. */
const float DEEPEST = 2.5;

shared vec3 directions[BRUME_PROBE_TEXELS];
shared vec4 lights[BRUME_PROBE_TEXELS]; /* times the texel's solid angle, which is the fourth */

/* One ray that happens on a bulb would light up a whole cell, so none may far outshine the others
 * and the display's white too. */
vec3 tame_ray(brume_path path) {
    vec3 nits = unpack_rgbe(path.found) + reflected_along(path);
    lights[gl_LocalInvocationIndex].x = largest(nits);
    barrier();
    float sum = 0.0, peak = 0.0;
    for (uint other = 0u; other < BRUME_PROBE_TEXELS; other++) {
        sum += lights[other].x;
        peak = max(peak, lights[other].x);
    }
    barrier();
    float limit = max(0.25 * (sum - peak), 2.0 / exposure.at[0].display_per_nit);
    return nits * min(limit / max(largest(nits), 1e-30), 1.0);
}

vec2 depth_moments(float distance_m, probe_place probe) {
    float depth = min(distance_m / probe_grids.cascades[probe.cascade].spacing_m, DEEPEST);
    return vec2(depth, depth * depth);
}

/* One ray shows no doubt, though it may have slipped past a wall that fills most of its texel. So
 * a new probe leans towards the shortest ray of the texels around. */
vec2 first_depths(uint first, uint lane, probe_place probe) {
    ivec2 own = ivec2(lane % BRUME_PROBE_SIDE, lane / BRUME_PROBE_SIDE);
    float own_m = paths.at[first + lane].distance_m, shortest_m = own_m;
    for (int i = 1; i < 9; i += 2) {
        uvec2 other = uvec2(clamp(own + ivec2(i % 3, i / 3) - 1, 0, int(BRUME_PROBE_SIDE) - 1));
        shortest_m =
            min(shortest_m, paths.at[first + other.y * BRUME_PROBE_SIDE + other.x].distance_m);
    }
    return mix(depth_moments(own_m, probe), depth_moments(shortest_m, probe), 0.6);
}

brume_probe_texel blend_texel(brume_probe_texel texel, uint first, uint lane, probe_place probe) {
    brume_path path = paths.at[first + lane];
    bool is_sky = path.distance_m >= FAR_AWAY;
    vec3 nits = tame_ray(path);
    vec4 light = is_sky ? vec4(0, 0, 0, 1) : vec4(nits, 0);
    vec2 depths;
    if (age_of(probe) == BRUME_NONE) {
        depths = first_depths(first, lane, probe);
    } else {
        float kept = exp(-float(age_of(probe)) / FADING_FRAMES);
        light = mix(light, vec4(unpack_rgbe(texel.radiance), texel.sky_share), kept);
        depths = mix(depth_moments(path.distance_m, probe), unpackHalf2x16(texel.depths),
                     max(kept, 0.7));
    }
    return brume_probe_texel(pack_rgbe(light.rgb), light.a, 0u, packHalf2x16(depths));
}

void main() {
    uint first = group_index() * BRUME_PROBE_TEXELS, lane = gl_LocalInvocationIndex;
    if (!is_listed(first) || (paths.at[first].flags & BRUME_PATH_IS_PROBE) == 0u)
        return;
    probe_place probe = place_of_probe(paths.at[first].pixel / BRUME_PROBE_TEXELS);
    uint slot = probe_slot(probe.cascade, probe.place), index = slot * BRUME_PROBE_TEXELS + lane;
    brume_probe_texel texel = blend_texel(probe_texels.at[index], first, lane, probe);

    vec3 point = point_of_texel(lane, vec2(0.5)), direction = normalize(point);
    directions[lane] = direction;
    lights[lane] =
        vec4(unpack_rgbe(texel.radiance) + texel.sky_share * sky_on_gloss(direction, 0.4), 1) /
        pow(length(point), 3.0);
    barrier();
    vec4 all_round = vec4(0), facing = vec4(0);
    for (uint other = 0u; other < BRUME_PROBE_TEXELS; other++) {
        all_round += lights[other];
        facing += lights[other] * saturate(dot(direction, directions[other]));
    }
    texel.matte = pack_rgbe(facing.rgb / facing.a);
    probe_texels.at[index] = texel;
    if (lane == 0u)
        probes.at[slot] = brume_probe(probe_key(probe.cascade, probe.place), probe_grids.tick,
                                      pack_rgbe(all_round.rgb / all_round.a));
}
