/* Lighting a point in full is dear, and most lamps that reach it hardly show. So in frames that are
 * blended over time, one random lamp stands for all the faint ones. The mean stays right, and the
 * noise under what they add together. */
#ifndef BRUME_LOTTERY_GLSL
#define BRUME_LOTTERY_GLSL

#include "render/light/clusters.glsl"
#include "render/light/lamp.glsl"
#include "render/path/random.glsl"

/* About how many nits a lux gives: matte * cosine + peaked / (base - dot(axis, to_light))^2. */
struct rough_response {
    vec3 normal; /* 0 if it takes light from all sides */
    float matte, peaked, base;
    vec3 axis;
    float least_gap; /* of that difference */
};

/* Schlick's phase function, and some light that has scattered before. `weight` is the albedo times
 * how much its noise would show. */
rough_response response_of_medium(float weight, float anisotropy, vec3 direction) {
    float lean = (1.55 - 0.55 * anisotropy * anisotropy) * anisotropy;
    float scale = weight / (4.0 * PI);
    return rough_response(vec3(0), 0.2 * scale, (1.0 - lean * lean) * scale, 1.0, lean * direction,
                          1e-4);
}

struct light_lottery {
    light_cursor cursor;
    vec3 position;
    rough_response response;
    vec2 random; /* for a fire's lamps, and for the faint ones */
    uint winner; /* its bit in the cursor's mask */
    float winner_factor;
    float room_nits; /* that faint lamps may still add */
};

light_lottery begin_lottery(light_cursor cursor, vec3 position, rough_response response,
                            vec2 random) {
    return light_lottery(cursor, position, response, random, 0u, 1.0,
                         frame.faint_light / exposure.at[0].display_per_nit);
}

/* It is 0 only where the lamp gives nothing. */
float estimate_nits(brume_gpu_light lamp, vec3 position, rough_response response) {
    vec3 offset = lamp.position_relative - position;
    float size_m =
        lamp.radius + (WITH(SHAPED_LAMPS) ? lamp.half_size_m.x + lamp.half_size_m.y : 0.0);
    float squared = max(dot(offset, offset), 1e-20), per_m = inversesqrt(squared),
          spread = size_m * per_m;
    float lux = largest(lamp.intensity) *
                lamp_falloff(lamp, -per_m * dot(lamp.direction, offset), squared) /
                max(squared, size_m * size_m);
    float cosine = response.normal != vec3(0)
                       ? saturate(per_m * dot(response.normal, offset) + 2.5 * spread)
                       : 1.0;
    float gap = max(response.base - per_m * dot(response.axis, offset) - spread * spread,
                    response.least_gap);
    return lux * (response.matte * cosine + (cosine > 0.0 ? response.peaked / (gap * gap) : 0.0));
}

/* Leaves the bright lamps in the cursor's mask, and one of the faint. */
void draw_lots(inout light_lottery lottery) {
    float total = 0.0, winner_nits = 0.0;
    lottery.winner = 0u;
    for (uint rest = lottery.cursor.mask; rest != 0u; rest &= rest - 1u) {
        uint bit = rest & -rest, light = light_of_bit(lottery.cursor, rest);
        float factor = choose_sibling(light, lottery.position, lottery.random.x);
        brume_gpu_light lamp = lights.at[light];
        float nits = factor * estimate_nits(lamp, lottery.position, lottery.response);
        /* Fog looks for a beam elsewhere than at its point. */
        if (total + nits > lottery.room_nits ||
            (lottery.cursor.use == BRUME_USE_FOG && lamp.cone_scale > 0.0))
            continue;
        lottery.cursor.mask ^= bit;
        if (prefer(nits, total, lottery.random.y)) {
            lottery.winner = bit;
            winner_nits = nits;
        }
    }
    lottery.room_nits -= total;
    lottery.cursor.mask |= lottery.winner;
    lottery.winner_factor = total / max(winner_nits, 1e-30);
}

/* As next_light, with a factor on the light, which may be 0. With `in_step`, the subgroup's threads
 * must be in one tile. Where no lots are drawn, they then join the masks of their slices and read
 * each light together; one that cannot reach a thread gives it nothing. */
bool draw_light(inout light_lottery lottery, bool in_step, out uint light, out float factor) {
    factor = 1.0;
    if (!next_unsorted(lottery.cursor, light)) {
        bool draws = frame.faint_light > 0.0;
        while (load_mask(lottery.cursor, in_step && !draws))
            if (draws)
                draw_lots(lottery);
        uint mask = lottery.cursor.mask;
        if (!take_from_mask(lottery.cursor, light))
            return false;
        factor = (mask & -mask) == lottery.winner ? lottery.winner_factor : 1.0;
    }
    factor *= choose_sibling(light, lottery.position, lottery.random.x);
    return true;
}

#endif
