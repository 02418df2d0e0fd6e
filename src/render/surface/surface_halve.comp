#version 460
/* Takes the surface of one in each 2x2 pixels. */
#include "gpu/dispatch.glsl"

#include "render/surface/surface.glsl"

uniform halve_block {
    ivec2 taken_px; /* in the quad */
};
uniform writeonly image2D new_depth, new_motion;
uniform writeonly uimage2D new_shape, new_material;

void main() {
    ivec2 texel = thread_pixel(), wanted = 2 * texel + taken_px, pixel = inside_picture(wanted);
    if (!is_in_picture(2 * texel))
        return;
    imageStore(new_depth, texel, vec4(pixel == wanted ? load_surface_depth(pixel) : FAR_AWAY));
    imageStore(new_motion, texel, 0.5 * texelFetch(surface_motion, pixel, 0));
    imageStore(new_shape, texel, texelFetch(surface_shape, pixel, 0));
    imageStore(new_material, texel, texelFetch(surface_materials, pixel, 0));
}
