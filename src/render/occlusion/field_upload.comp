#version 460
/* Moves a field's bricks into the atlas. A thread has two samples. */
#include "gpu/dispatch.glsl"

#include "render/occlusion/fields.glsl"

uniform upload_block {
    brume_uint_buffer samples;
    uint first_brick, brick_count;
};
uniform writeonly image3D atlas;

void main() {
    const uint side = BRUME_FIELD_BRICK_SIDE;
    uint first = 2u * thread_index(), brick = first / (side * side * side);
    if (brick >= brick_count)
        return;
    ivec3 texel = ivec3(corner_in_atlas(first_brick + brick) +
                        uvec3(first, first / side, first / (side * side)) % side);
    vec2 pair = unpackHalf2x16(samples.at[thread_index()]);
    imageStore(atlas, texel, vec4(pair.x));
    imageStore(atlas, texel + ivec3(1, 0, 0), vec4(pair.y));
}
