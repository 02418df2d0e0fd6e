#version 460
/* Marches each texel of each sun's map, and gathers the moments of what absorbs its light. */
#include "gpu/dispatch.glsl"

#include "render/volume/march.glsl"
#include "render/volume/moments.glsl"

uniform maps_block {
    brume_volume_shadow_buffer volume_shadows;
};
uniform writeonly image2DArray new_totals, new_moments;

/* No light gets deeper, and leaving the rest out keeps the moments on the part that matters. */
const float OPAQUE_DEPTH = 24.0;

float total, depth_per_m;
vec4 moments;

void add_medium(uint volume, float extinction_per_m) {}

bool take_step(float distance_m, float step_m, float extinction_per_m) {
    float absorbed = min(extinction_per_m * step_m, OPAQUE_DEPTH - total);
    total += absorbed;
    moments += absorbed * powers_of(distance_m * depth_per_m);
    return total < 0.999 * OPAQUE_DEPTH;
}

void main() {
    ivec3 texel = ivec3(thread_pixel(), gl_WorkGroupID.z), size = imageSize(new_totals);
    if (any(greaterThanEqual(texel, size)))
        return;
    brume_matrix matrix = volume_shadows.at[texel.z].relative_from_map;
    vec3 along = transform_vector(matrix, vec3(0, 0, 1));
    float half_depth_m = length(along);
    total = 0.0;
    depth_per_m = 1.0 / half_depth_m;
    moments = vec4(0);
    march_volumes(
        march_ray(transform_point(matrix, vec3((vec2(texel.xy) + 0.5) / vec2(size.xy), 0)),
                  along * depth_per_m, -half_depth_m, half_depth_m,
                  blue_noise(texel.xy, NOISE_VOLUME_SHADOW)));
    imageStore(new_totals, texel, vec4(total));
    imageStore(new_moments, texel,
               encode_moments(total > 0.0 ? moments / total : vec4(0, 1.0 / 3.0, 0, 0.2)));
}
