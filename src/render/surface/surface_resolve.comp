#version 460
/* Finds each pixel's point on its triangle analytically, and evaluates the surface there. */
#include "gpu/dispatch.glsl"

#include "render/shared/frame.glsl"
#include "render/surface/material.glsl"
#include "render/surface/normals.glsl"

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

/* Bounds the rounding, along the normal, both here and in a ray's test of the same triangle. */
float position_error(mat3 shape, brume_matrix matrix, vec3 position, vec3 normal) {
    vec3 magnitudes = abs(shape[0]) + abs(shape[1]) + abs(shape[2]) + abs(translation_of(matrix));
    return 1e-6 * (dot(abs(normal), magnitudes) + 2.0 * largest(abs(position)));
}

void find_normals(scene_triangle triangle, brume_matrix matrix, mat3 shape,
                  triangle_crossing crossing, vec2 normal_texel, inout surface_point point) {
    brume_vertex_buffer vertices = geometries.at[triangle.geometry].vertices;
    brume_vertex a = vertices.at[triangle.vertices.x], b = vertices.at[triangle.vertices.y];
    brume_vertex c = vertices.at[triangle.vertices.z];
    float handedness = instances.at[triangle.instance].transform.mirrored != 0u ? -1.0 : 1.0;
    brume_matrix turn = without_scale(matrix);
    vec3 front = handedness * crossing.normal, weights = crossing.point.weights;
    mat3 normals = mat3(corner_normal(a.normal, turn, handedness, front),
                        corner_normal(b.normal, turn, handedness, front),
                        corner_normal(c.normal, turn, handedness, front));
    vec3 normal = normalize_or(normals * weights, front);

    if ((materials.at[triangle.material].used_slots & (1u << BRUME_SLOT_NORMAL)) != 0u) {
        brume_texture_use use = materials.at[triangle.material].textures[BRUME_SLOT_NORMAL];
        uvec3 bits = uvec3(a.tangent, b.tangent, c.tangent);
        mat2x3 tangents = any(equal(bits, uvec3(BRUME_NO_DIRECTION)))
                              ? tangents_from_uvs(shape, transformed_uvs(use, triangle), normal)
                              : tangents_from_vertices(bits, weights, turn, handedness, normal);
        normal = apply_normal_map(normal, tangents, normal_texel,
                                  materials.at[triangle.material].normal_scale);
    }
    float side = dot(front, point.to_eye) < 0.0 ? -1.0 : 1.0;
    point.geometric_normal = side * front;
    point.normal = face_eye(side * normal, point.geometric_normal, point.to_eye);
    point.bulge_m = smooth_bulge(shape, side * normals, weights, point.geometric_normal);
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
    scene_triangle triangle = load_named_triangle(fragment.x);
    brume_matrix matrix =
        relative_from_mesh(instances.at[triangle.instance].transform, frame.camera.position);
    mat3 shape = triangle_shape(triangle, matrix, false);
    triangle_crossing crossing = cross_triangle(shape, frame.camera, pixel);
    crossing.point.along_x *= frame.texture_footprint_px;
    crossing.point.along_y *= frame.texture_footprint_px;
    vec3 weights = crossing.point.weights;

    camera_ray ray = ray_through(frame.camera, pixel);
    surface_point point;
    point.position = ray.origin + crossing.depth_m * ray.direction;
    point.to_eye = -normalize(ray.direction);
    point.error_m = position_error(shape, matrix, point.position, crossing.normal);
    point.id = instances.at[triangle.instance].id;
    imageStore(new_depth, pixel, vec4(crossing.depth_m));
    imageStore(new_motion, pixel,
               vec4(surface_motion(pixel, triangle, shape, weights, point.position), 0, 0));

    material_texels texels = sample_slots(triangle, crossing.point, frame.texture_taps);
    surface_material material =
        evaluate_material(triangle.material, texels, triangle_color(triangle, weights).rgb);
    vec3 nits = material.unlit ? material.base_color * unlit_white_nits()
                               : materials.at[triangle.material].emission_nits * texels.emission;
    imageStore(new_material, pixel, pack_material(material));
    imageStore(emission, pixel, vec4(storable(nits * pre_exposure()), 1));

    find_normals(triangle, matrix, shape, crossing, texels.normal, point);
    imageStore(new_shape, pixel, pack_shape(point));
}
