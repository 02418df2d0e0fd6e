/* Reading the fog's light. */
#include "render/fog/fog.glsl"

uniform scattered_block {
    brume_vec4_buffer fog_sums;
};

DEFINE_FROXEL_READER(read_fog_sums, fog_sums)

/* The mean nits of the fog before a depth. The grid gives only this; how much of a pixel is fog is
 * known exactly, which keeps the edges of boxes, glass and surfaces sharp. */
vec3 mean_fog_light(ivec2 pixel, float depth_m) {
    vec4 sums = read_fog_sums(
        vec3((vec2(pixel) + 0.5) / float(froxels.tile_px) - 0.5, slice_at(froxels, depth_m) - 1.0));
    return sums.rgb / max(sums.a, 1e-30);
}
