/* The sky as paths see it. Only a picture is sampled; other skies are smooth enough to be hit. */
#ifndef BRUME_SKY_SAMPLING_GLSL
#define BRUME_SKY_SAMPLING_GLSL

#include "render/path/sources.glsl"
#include "render/shared/frame.glsl"
#include "render/sky/sky.glsl"

const uvec2 SKY_TABLE_SIZE = uvec2(BRUME_SKY_TABLE_WIDTH, BRUME_SKY_TABLE_HEIGHT);

/* How far a ray may go before the sea ends it. */
float reach_before_sea(vec3 origin, vec3 direction) {
    float height_m = origin.y - sky.sea_level_relative;
    return sky.has_sea != 0u && height_m > 0.0 && direction.y < -1e-6 ? height_m / -direction.y
                                                                      : FAR_AWAY;
}

vec3 sea_light_from(vec3 direction) {
    float mirrored = mix(0.02, 0.6, schlick_weight(-direction.y));
    return mix(sky.sea_albedo * sky_on_matte(vec3(0, 1, 0)),
               sky_on_gloss(direction * vec3(1, -1, 1), 0.3), mirrored);
}

/* A sun that was found in the picture is a light, so its glare is read from a map that lacks it. */
vec3 sky_light_from(vec3 direction) {
    const float cos_glare = 0.995;
    if (sky.lights_scene == 0u)
        return vec3(0);
    if (sky.has_sea != 0u && direction.y < 0.0)
        return sea_light_from(direction);
    return WITH(SKY_TABLE) && dot(direction, to_sky_sun) > cos_glare ? sky_on_gloss(direction, 0.0)
                                                                     : sky_towards(direction);
}

float density_in_cell(uint cell, vec3 direction) {
    return sky_cells.at[cell].density / (2.0 * PI * PI * max(length(direction.xz), 1e-6));
}

float sky_density(vec3 direction) {
    uvec2 cell = min(uvec2(fract(sky_uv(direction)) * vec2(SKY_TABLE_SIZE)), SKY_TABLE_SIZE - 1u);
    return density_in_cell(cell.y * SKY_TABLE_SIZE.x + cell.x, direction);
}

/* What a ray that was scattered with that density gets of it. */
vec3 find_sky(vec3 direction, float density) {
    return sky_light_from(direction) *
           (WITH(SKY_TABLE) ? share_of_strategy(density, sky_density(direction)) : 1.0);
}

light_sample sample_sky(vec2 picks, vec2 random) {
    if (!WITH(SKY_TABLE))
        return NO_LIGHT;
    uint cell = uint(picks.x * float(SKY_TABLE_SIZE.x * SKY_TABLE_SIZE.y));
    cell = picks.y < sky_cells.at[cell].kept_share ? cell : sky_cells.at[cell].alias;
    vec2 uv =
        (vec2(cell % SKY_TABLE_SIZE.x, cell / SKY_TABLE_SIZE.x) + random) / vec2(SKY_TABLE_SIZE);
    vec3 direction = sky_direction(uv - vec2(sky.rotation_turns, 0));
    float density = density_in_cell(cell, direction);
    return light_sample(direction, FAR_AWAY, sky_light_from(direction) / density, density,
                        BRUME_NONE);
}

#endif
