/* Sampling one of the suns, and one of the lamps. Rays never hit them. */
#ifndef BRUME_LIGHT_SAMPLING_GLSL
#define BRUME_LIGHT_SAMPLING_GLSL

#include "render/light/lamp.glsl"
#include "render/path/sources.glsl"

bool serves(uint light, scatterer at) {
    return light_has(light, 1u << at.use) && shines_on(light, at.point.id);
}

/* Above 0 wherever any part of a light with that spread is over the horizon. */
float facing_share(scatterer at, vec3 to_light, float spread) {
    return is_medium(at) ? 1.0 : saturate(dot(at.point.normal, to_light) + spread);
}

vec3 sample_round_light(vec3 to_center, float tangent, vec2 random) {
    return normalize(basis_around(to_center) * vec3(tangent * sample_disc(random), 1));
}

light_sample sample_suns(scatterer at, float pick, vec2 random) {
    uint chosen = BRUME_NONE;
    float total = 0.0, chosen_weight = 0.0;
    for (uint index = 0u; index < light_counts.suns; index++) {
        float weight = largest(lights.at[index].intensity) * float(serves(index, at)) *
                       facing_share(at, -lights.at[index].direction, lights.at[index].radius);
        if (prefer(weight, total, pick)) {
            chosen = index;
            chosen_weight = weight;
        }
    }
    if (chosen == BRUME_NONE)
        return NO_LIGHT;
    brume_gpu_light sun = lights.at[chosen];
    return light_sample(sample_round_light(-sun.direction, sun.radius, random), FAR_AWAY,
                        sun.intensity * (total / chosen_weight), FAR_AWAY, chosen);
}

float estimate_lamp(uint index, scatterer at) {
    brume_gpu_light lamp = lights.at[index];
    vec3 offset = lamp.position_relative - at.point.position;
    float size_m =
        lamp.radius + (is_rectangle_or_tube(lamp.flags) ? length(lamp.half_size_m) : 0.0);
    float squared = max(dot(offset, offset), 1e-20), per_m = inversesqrt(squared);
    float ahead = -per_m * dot(lamp.direction, offset);
    bool is_behind =
        WITH(SHAPED_LAMPS) && (lamp.flags & BRUME_LIGHT_IS_RECTANGLE) != 0u && ahead <= 0.0;
    if (is_behind || !serves(index, at))
        return 0.0;
    return largest(lamp.intensity) * lamp_falloff(lamp, ahead, squared) *
           facing_share(at, offset * per_m, size_m * per_m) / max(squared, size_m * size_m);
}

/* The lamp is taken as a sphere at one place on it. */
light_sample sample_lamp(uint index, vec3 position, vec2 random) {
    brume_gpu_light lamp = lights.at[index];
    vec3 offset = lamp.position_relative - position;
    float center_m = max(length(offset), 1e-10);
    vec3 lux = lamp.intensity *
               lamp_falloff(lamp, -dot(lamp.direction, offset) / center_m, center_m * center_m);
    if (WITH(SHAPED_LAMPS) && lamp.projector != BRUME_NONE)
        lux *= projected_tint(lamp, -offset / center_m, 0.0);
    if (is_rectangle_or_tube(lamp.flags))
        offset = offset_to_place(lamp, offset, 2.0 * random - 1.0);
    vec3 direction = normalize_or(offset, vec3(0, 1, 0));
    if (WITH(SHAPED_LAMPS) && (lamp.flags & BRUME_LIGHT_IS_RECTANGLE) != 0u)
        lux *= saturate(-dot(lamp.direction, direction));
    float distance_m = max(length(offset), max(lamp.radius, 1e-10));
    return light_sample(
        sample_round_light(direction, lamp.radius / distance_m, fract(61.0 * random.yx)),
        distance_m - lamp.radius, lux / (distance_m * distance_m), FAR_AWAY, index);
}

/* The tree narrows them down to a few, which are then weighed one by one. */
light_sample sample_lamps(scatterer at, vec2 picks, vec2 random) {
    float chance, total = 0.0, chosen_weight = 0.0;
    uvec2 leaf = walk_tree(lamp_tree, lamp_nodes, at.point.position, BRUME_NONE, picks.x, chance);
    uint chosen = BRUME_NONE;
    for (uint place = leaf.x; place < leaf.y; place++) {
        uint index = lamp_order.at[place];
        float weight = estimate_lamp(index, at);
        if (prefer(weight, total, picks.y)) {
            chosen = index;
            chosen_weight = weight;
        }
    }
    if (chosen == BRUME_NONE)
        return NO_LIGHT;
    light_sample light = sample_lamp(chosen, at.point.position, random);
    light.lux *= total / (chosen_weight * chance);
    return light;
}

#endif
