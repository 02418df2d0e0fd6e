#version 460
/* Traces a list of rays, for the closest hit or for any. */
#include "gpu/dispatch.glsl"

#include "render/rays/rays.glsl"

uniform list_block {
    brume_vec3_buffer rays;  /* an origin and a direction each */
    brume_uvec4_output hits; /* the distance's bits, the instance, the triangle, two weights */
    uint ray_count, any_hit;
};

void main() {
    uint index = thread_index();
    if (index >= ray_count)
        return;
    scene_ray ray = scene_ray(rays.at[2u * index], rays.at[2u * index + 1u], FAR_AWAY, ivec2(0));
    ray_hit hit = traverse(ray, any_hit != 0u);
    hits.at[index] = uvec4(floatBitsToUint(hit.distance), hit.instance, hit.triangle,
                           packUnorm2x16(hit.weights.yz));
}
