#version 460
/* For each texel of each sun's map: the depth at which a surface first blocks its light. */
#include "gpu/dispatch.glsl"

#include "render/rays/rays.glsl"
#include "render/volume/shadows.glsl"

uniform writeonly image2DArray new_blockers;

void main() {
    ivec3 texel = ivec3(thread_pixel(), gl_WorkGroupID.z), size = imageSize(new_blockers);
    if (any(greaterThanEqual(texel, size)))
        return;
    brume_matrix matrix = volume_shadows.at[texel.z].relative_from_map;
    vec3 along = transform_vector(matrix, vec3(0, 0, 1));
    /* The camera's far plane is a bound on how far anything is from it. */
    float start = -1.0 - 2.0 * frame.camera.far_m / length(along);
    vec3 origin = transform_point(matrix, vec3((vec2(texel.xy) + 0.5) / vec2(size.xy), start));
    ray_hit hit = trace_closest(scene_ray(origin, along, 1.0 - start, texel.xy));
    imageStore(new_blockers, texel, vec4(hit.instance == BRUME_NONE ? 2.0 : start + hit.distance));
}
