/* Reading the fog's light. */
#include "render/fog/fog.glsl"

uniform scattered_block {
    brume_vec4_buffer fog_sums;
};

DEFINE_FROXEL_READER(read_fog_sums, fog_sums)

/* The light of the fog before a depth, and its weight. Only their ratio is used; how much of a
 * pixel is fog is known exactly, which keeps the edges of boxes, glass and surfaces sharp. */
vec4 fog_sums_before(ivec2 pixel, float depth_m) {
    return read_fog_sums(
        vec3((vec2(pixel) + 0.5) / float(froxels.tile_px) - 0.5, slice_at(froxels, depth_m) - 1.0));
}
