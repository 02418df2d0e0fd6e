#version 460
/* Temporal anti-aliasing. */
#include "gpu/dispatch.glsl"

#include "render/post/temporal.glsl"

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    vec4 fresh = texelFetch(color, pixel, 0);
    store_blended(
        pixel, blend_with_past(pixel, vec2(pixel) + 0.5, choose_motion(pixel), fresh, 1.0, fresh));
}
