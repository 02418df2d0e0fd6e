#version 460
/* Marches each texel of each light's maps, and gathers the moments of what absorbs its light. */
#include "gpu/dispatch.glsl"

#include "render/volume/map_layout.h"
#include "render/volume/march.glsl"
#include "render/volume/moments.glsl"

uniform maps_block {
    brume_volume_map_buffer volume_maps;
    brume_volume_map_view_buffer views;
    uint map_count;
};
uniform writeonly image2D new_totals, new_moments;

/* Not even scattered light gets deeper. */
const float OPAQUE_DEPTH = 40.0;

vec2 range_m;
float total, softened;
vec4 moments;

void add_medium(uint volume, float value, float extinction_per_m) {}

float take_step(float distance_m, float step_m, float extinction_per_m) {
    total = min(total + extinction_per_m * step_m, OPAQUE_DEPTH);
    float weight = soften(total) - softened;
    softened += weight;
    moments += weight * powers_of(warp_between(range_m.x, range_m.y, distance_m));
    return total < OPAQUE_DEPTH ? clamp(0.25 * total, 1.0, 4.0) : 0.0;
}

uint find_map() {
    uint low = 0u, high = map_count;
    while (high - low > 1u) {
        uint middle = (low + high) / 2u;
        if (views.at[middle].first_group <= group_index())
            low = middle;
        else
            high = middle;
    }
    return low;
}

march_ray ray_of_texel(uint map, uvec2 texel) {
    brume_volume_map_view view = views.at[map];
    uint projection = volume_maps.at[map].projection;
    vec2 place = 2.0 * vec2(texel) / float(view.side - 1u) - 1.0;
    vec3 origin = projection == BRUME_MAP_ORTHOGRAPHIC ? vec3(place, 0) : vec3(0);
    vec3 direction = projection == BRUME_MAP_OCTAHEDRAL ? direction_from_octahedron(place)
                                                        : vec3(place - origin.xy, 1);
    return march_ray(transform_point(view.relative_from_map, origin),
                     normalize(transform_vector(view.relative_from_map, direction)), range_m.x,
                     range_m.y, view.step_voxels, blue_noise(ivec2(texel), NOISE_VOLUME_SHADOW),
                     0.5);
}

void main() {
    uint map = find_map(), across = views.at[map].side / BRUME_GROUP_SIDE,
         square = group_index() - views.at[map].first_group;
    if (square >= across * across)
        return;
    uvec2 texel = uvec2(square % across, square / across) * BRUME_GROUP_SIDE + pixel_in_group();
    range_m = vec2(volume_maps.at[map].near_m, volume_maps.at[map].far_m);
    total = softened = 0.0;
    moments = vec4(0);
    march_volumes(views.at[map].first_entry, views.at[map].entry_count, ray_of_texel(map, texel));
    ivec2 at = ivec2(views.at[map].corner_px + texel);
    imageStore(new_totals, at, vec4(total));
    imageStore(new_moments, at,
               encode_moments(softened > 0.0 ? moments / softened : vec4(0, 1.0 / 3.0, 0, 0.2)));
}
