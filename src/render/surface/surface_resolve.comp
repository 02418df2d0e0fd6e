#version 460
/* Finds each pixel's point on its triangle analytically, and evaluates the surface there. */
#include "gpu/dispatch.glsl"

#include "render/surface/evaluate.glsl"

uniform resolve_block {
    brume_uvec2_buffer visibility;
};
uniform writeonly image2D new_depth, new_motion, emission;
uniform writeonly uimage2D new_shape, new_material;

void store_sky(ivec2 pixel) {
    vec3 direction = ray_through(frame.camera, pixel).direction;
    imageStore(new_depth, pixel, vec4(FAR_AWAY));
    imageStore(new_shape, pixel, uvec4(0));
    imageStore(new_material, pixel, uvec4(0));
    imageStore(new_motion, pixel, vec4(motion_towards(pixel, vec4(direction, 0)), 0, 0));
    imageStore(emission, pixel, vec4(0));
}

/* Adding the point's own movement keeps a still surface exactly as still as the camera says. */
vec2 surface_motion(ivec2 pixel, scene_triangle triangle, mat3 shape, vec3 weights, vec3 position) {
    position += offset_between(frame.previous_camera.position, frame.camera.position);
    if (instances.at[triangle.instance].moved_revision > frame.previous_revision) {
        brume_matrix matrix =
            relative_from_mesh(previous_transforms.at[triangle.instance], frame.camera.position);
        mat3 previous = triangle_shape(triangle, matrix, true);
        position += (previous - shape) * vec3(1, weights.yz);
    }
    return motion_towards(pixel, vec4(position, 1));
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    uvec2 fragment = visibility.at[index_of_pixel(pixel)];
    if (fragment.y == 0u) {
        store_sky(pixel);
        return;
    }
    pixel_crossing at =
        cross_named_triangle(fragment.x, frame.camera, pixel, frame.texture_footprint_px);
    surface_point point = locate_point(at, pixel);
    vec2 motion =
        surface_motion(pixel, at.triangle, at.shape, at.crossing.point.weights, point.position);
    imageStore(new_depth, pixel, vec4(point.depth_m));
    imageStore(new_motion, pixel, vec4(motion, 0, 0));

    surface_material material;
    vec3 nits = evaluate_surface(at, frame.texture_taps, point, material);
    uint instance = at.triangle.instance;
    float alpha = instance_has(instance, BRUME_INSTANCE_IS_MATTE) ? 0.0 : 1.0;
    imageStore(new_shape, pixel, pack_shape(point));
    imageStore(new_material, pixel,
               pack_material(material, instance_has(instance, BRUME_INSTANCE_IS_CATCHER)));
    imageStore(emission, pixel, vec4(storable(nits * pre_exposure()), alpha));
}
