#version 460
/* Puts the water in the surface images and the visibility buffer, so that media end on it. */
#include "gpu/dispatch.glsl"

#include "render/water/optics.glsl"

uniform merge_block {
    brume_uvec2_output visibility;
};
uniform sampler2D water_motion;
uniform writeonly image2D new_depth, new_motion;
uniform writeonly uimage2D new_shape, new_material;

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    water_pixel found = load_water(pixel);
    if (found.depth_m >= FAR_AWAY)
        return;
    surface_material material = water_material(found.roughness);
    material.base_color = mix(deep_reflectance(medium_of(found.shoreline, found.bubbles).albedo),
                              water.foam_color, found.foam);
    float nearness = max(nearness_from_depth(frame.camera, found.depth_m), 1e-37);
    visibility.at[index_of_pixel(pixel)] = uvec2(BRUME_NONE, floatBitsToUint(nearness));
    imageStore(new_depth, pixel, vec4(found.depth_m));
    imageStore(new_shape, pixel, pack_shape(water_point(pixel, found)));
    imageStore(new_material, pixel, pack_material(material, false));
    imageStore(new_motion, pixel, texelFetch(water_motion, pixel, 0));
}
