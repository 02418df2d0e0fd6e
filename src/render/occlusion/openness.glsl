/* How much of the sky reaches media, water and see-through surfaces, by the global field alone. */
#ifndef BRUME_OPENNESS_GLSL
#define BRUME_OPENNESS_GLSL

#include "render/occlusion/global.glsl"
#include "render/shared/frame.glsl"
#include "render/sky/sky.glsl"

float open_share_towards(cone_start start, vec3 direction) {
    float from_m = 1.5 * voxel_m_of(clipmap_at(start.position, 0.0));
    float fade = saturate(8.0 * (1.0 - largest(abs(start.position)) / global_radius_m()));
    return mix(1.0, trace_global_field(start, direction, from_m, 1.0), fade);
}

/* One cone's part of the sky's light that gets to a point in a medium, and of that which would. */
vec2 weigh_cone_in_medium(vec3 position, vec2 random) {
    float height = 1.0 - 2.0 * random.x;
    vec3 direction = vec3(sample_disc(vec2(1.0 - height * height, random.y)), height).xzy;
    /* Smoke and fog run on into walls, where no cone should start. */
    cone_start start = start_in_global_field(position, normalize_or(-position, direction));
    return (luminance(sky_on_matte(direction)) + 1e-20) *
           vec2(open_share_towards(start, direction), 1);
}

float openness_of_medium(vec3 position, vec2 random) {
    uint count = frame.faint_light > 0.0 ? 3u : 8u;
    vec2 sums = vec2(0);
    [[dont_unroll]] for (uint i = 0u; i < count; i++) sums +=
        weigh_cone_in_medium(position, spread_evenly(i, count, random));
    return sums.x / sums.y;
}

float openness_of_surface(vec3 position, vec3 normal, vec2 random) {
    uint count = frame.faint_light > 0.0 ? 2u : 5u;
    cone_start start = start_in_global_field(position, normal);
    mat3 basis = basis_around(normal);
    float sum = 0.0;
    [[dont_unroll]] for (uint i = 0u; i < count; i++) sum +=
        open_share_towards(start, basis * aim_cone(spread_evenly(i, count, random)));
    return sum / float(count);
}

#endif
