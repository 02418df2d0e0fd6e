#version 460
/* The media image of a frame with no volumes. */
#include "gpu/dispatch.glsl"

uniform writeonly image2D new_media;

void main() {
    if (thread_index() == 0u)
        imageStore(new_media, ivec2(0), vec4(1, 0, 0, 0));
}
