/* Reading the lights' shadow maps of the volumes. */
#ifndef BRUME_VOLUME_SHADOWS_GLSL
#define BRUME_VOLUME_SHADOWS_GLSL

#include "render/light/light_layout.h"
#include "render/volume/map_layout.h"
#include "render/volume/moments.glsl"

uniform volume_shadows_block {
    brume_volume_map_buffer volume_maps;
};
uniform sampler2D shadow_totals; /* the optical depth right through */
uniform sampler2D shadow_moments;

/* `distance_m` is that from a lamp. */
float read_volume_map(brume_volume_map map, vec3 position, float distance_m) {
    vec3 point = transform_point(map.map_from_relative, position);
    vec2 place = point.xy;
    if (map.projection == BRUME_MAP_ORTHOGRAPHIC)
        distance_m = point.z;
    else
        place = map.projection == BRUME_MAP_PERSPECTIVE ? place / max(point.z, 1e-20)
                                                        : octahedron_from(point);
    if (distance_m <= map.near_m || max(abs(place.x), abs(place.y)) > 1.001)
        return 0.0;
    /* Texels beside a map hold anything, so the filter must not touch them even by rounding. */
    vec2 uv = clamp(place, -0.9999, 0.9999) * map.atlas_from_place.xy + map.atlas_from_place.zw;
    float total = textureLod(shadow_totals, uv, 0.0).r;
    if (total < 1e-3 || distance_m >= map.far_m)
        return total;
    vec4 moments = decode_moments(textureLod(shadow_moments, uv, 0.0));
    return unsoften(soften(total) *
                    share_before(moments, warp_between(map.near_m, map.far_m, distance_m)));
}

/* Between a light and a point. Volumes that lie far apart have maps of their own, which add. */
float volume_optical_depth(brume_gpu_light light, vec3 position, float distance_m) {
    float total = 0.0;
    for (uint i = 0u; i < light.volume_map_count; i++)
        total += read_volume_map(volume_maps.at[light.first_volume_map + i], position, distance_m);
    return total;
}

#endif
