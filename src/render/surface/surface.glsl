/* Reading the surface that a pixel shows. */
#ifndef BRUME_SURFACE_GLSL
#define BRUME_SURFACE_GLSL

#include "render/shared/frame.glsl"
#include "render/surface/packing.glsl"

uniform sampler2D surface_depth; /* planar; FAR_AWAY where there is no surface */
uniform sampler2D surface_motion;
uniform usampler2D surface_shape, surface_materials;

float load_surface_depth(ivec2 pixel) {
    return texelFetch(surface_depth, pixel, 0).r;
}

/* The pixel or a diagonal neighbour, whichever shows the nearest surface. */
ivec2 nearest_around(ivec2 pixel) {
    ivec2 nearest = pixel;
    float least_depth = load_surface_depth(pixel);
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 neighbour = inside_picture(pixel + 2 * ivec2(i & 1, i >> 1) - 1);
        float depth = load_surface_depth(neighbour);
        nearest = depth < least_depth ? neighbour : nearest;
        least_depth = min(depth, least_depth);
    }
    return nearest;
}

bool load_surface_point(ivec2 pixel, out surface_point point) {
    camera_ray ray = ray_through(frame.camera, pixel);
    point.depth_m = load_surface_depth(pixel);
    point.position = ray.origin + point.depth_m * ray.direction;
    point.to_eye = -normalize(ray.direction);
    unpack_shape(texelFetch(surface_shape, pixel, 0), point);
    return point.depth_m < FAR_AWAY;
}

surface_material load_surface_material(ivec2 pixel) {
    return unpack_material(texelFetch(surface_materials, pixel, 0));
}

bool is_shadow_catcher(ivec2 pixel) {
    return (texelFetch(surface_materials, pixel, 0).z & PACKED_CATCHER) != 0u;
}

#endif
